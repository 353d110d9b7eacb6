from support.guards import decision, guarded


def test_guards_are_listed_with_what_they_stop(workspace):
    assert workspace.json("guard") == []
    workspace.write_page("plain", "Write short functions.")
    guarded(workspace, "Use pnpm, not yarn.", commands=["yarn"], only={"dir": ["web"]})
    assert workspace.cli("guard").stdout == "rule\tremind\t0\t0\tStops a call that would run `yarn` (only in web).\n"
    guarded(workspace, "No lodash and no console.log.", text=["import lodash", "console.log"])
    assert "write `import lodash` or write `console.log`" in workspace.cli("guard").stdout


def test_a_failed_backtest_is_explained(workspace):
    guarded(workspace, "Use `git switch` to change branches.", commands=["git"])
    shown = workspace.cli("guard", "rule").stdout
    assert shown.startswith("rule: off")
    assert "matches the fix: git switch" in shown


def test_a_mode_takes_effect_at_once(workspace):
    workspace.write_page("use-pnpm", "Use pnpm, not yarn.")
    for mode, expected in (("remind", ["deny", "ask"]), ("block", ["deny", "deny"]), ("off", [None, None])):
        assert workspace.json("guard", "use-pnpm", mode)["mode"] == workspace.pages()["use-pnpm"].guard == mode
        assert [decision(workspace, "yarn", session=mode) for _ in range(2)] == expected


def test_a_team_page_is_left_as_git_has_it(workspace):
    page = workspace.write_page("rule", "No yarn.", folder=workspace.store / "team", avoid={"commands": ["yarn"]})
    before = page.read_bytes()
    workspace.index()
    assert decision(workspace, "yarn") == "deny"
    workspace.cli("guard", "rule", "off")
    assert decision(workspace, "yarn") is None
    assert page.read_bytes() == before


def test_wrong_use_is_named(workspace):
    workspace.write_page("plain", "Write short functions.")
    assert "names nothing to stop" in workspace.cli("guard", "plain", "block", exit_code=1).stderr
    assert "missing" in workspace.cli("guard", "missing", exit_code=1).stderr
    assert "loud" in workspace.cli("guard", "plain", "loud", exit_code=2).stderr
    workspace.write(workspace.shelf / "torn.md", "---\navoid: [\n---\n")
    assert "torn.md" in workspace.cli("guard", "torn", exit_code=1).stderr
