"""Checks as a person writes them in a page's header, through real hook processes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.guards import checked, decision, objection

from superlearn.live.guard.texts import TextPattern

TRAILER = {"run": ["git commit"], "text": ["Co-Authored-By"]}
HEREDOC = "git commit -m \"$(cat <<'EOF'\nFix it\n\n{}\nEOF\n)\""


@pytest.mark.parametrize(
    ("check", "breaking", "keeping"),
    [
        (
            {"when": TRAILER},
            [
                "git commit -m 'x' -m 'co-authored-by: A'",
                HEREDOC.format("Co-Authored-By: A"),
                "git commit -F - <<E\nCo-Authored-By: A\nE",
            ],
            [HEREDOC.format("Thanks"), "git log --grep Co-Authored-By", "echo Co-Authored-By; git commit -m x"],
        ),
        (
            {"when": {"text": ["DROP TABLE"]}},
            ["psql -c 'drop table carts'", "echo 'DROP TABLE a' | psql", "echo 'DROP TABLE a' >> x.sql"],
            ["grep -r 'DROP TABLE' db", "git log -S'DROP TABLE'", "sed -i 's/DROP TABLE a//' x.sql"],
        ),
        (
            {"when": {"run": ["frob migrate reset"]}},
            [
                "pnpm frob migrate reset --force",
                "docker compose exec -T web npx frob migrate reset",
                "wrap frob migrate reset",
            ],
            ["pnpm frob migrate dev", "pnpm add frob", "echo frob migrate reset"],
        ),
        (
            {"when": {"run": ["pytest"]}, "unless": {"run": ["uv run"]}},
            ["hatch run pytest", "mise exec -- pytest", "uv run ruff && pytest"],
            ["uv run --extra dev pytest", "pip install pytest"],
        ),
        ({"when": {"run": ["pnpm build"]}}, ["pnpm run build", "pnpm --filter a build"], ["pnpm build:docs"]),
        ({"when": {"run": ["make deploy"]}}, ["make -j4 lint deploy"], ["make deploy-docs", "make -n deploy"]),
        ({"when": {"run": ["git clean -f", "git push"]}}, ["git clean -fdx"], ["git clean -nfdx", "git push -n"]),
        (
            {"when": {"create": ["*.sql"]}, "unless": {"create": ["db/**"]}},
            ["touch a.sql", "cd db && cat > ../b.sql <<E\nx\nE", "cp old.sql db/a.sql && git mv old.sql new.sql"],
            ["touch db/a.sql", "echo x >> old.sql", "rm old.sql", "touch /tmp/a.sql", "cp -t db new.sql"],
        ),
        (
            {"when": {"run": ["git commit", "git push"], "branch": ["main"]}},
            ["git commit -m x", "git switch -c a && git push origin HEAD:main", "git checkout old.sql && git commit"],
            ["git switch -c a && git commit -m x", "git push origin topic"],
        ),
        ({"when": {"run": ["npm"], "dir": ["web"]}}, ["cd web/src && npm ci", "npm --prefix web ci"], ["npm ci"]),
        ({"when": {"run": ["make"]}, "unless": {"dir": ["."]}}, ["cd web && make"], ["make", "cd web; cd ..; make"]),
    ],
    ids=lambda value: str(value.get("when"))[:50] if isinstance(value, dict) else "",
)
def test_a_ban_stops_the_step_and_spares_its_near_misses(workspace, check, breaking, keeping):
    workspace.write("old.sql", "")
    checked(workspace, check)
    assert [line for line in breaking + keeping if decision(workspace, line)] == breaking


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("Never run prisma migrate reset.", "pnpm prisma migrate reset --force"),
        ("Never run `pytest`.", "uv run --extra dev pytest"),
        ("Never run `pytest`.", "hatch run pytest"),
        ("Never run `pytest`.", "mise exec -- pytest"),
        ("Always use uv, never pip.", "pip install rich"),
    ],
)
def test_the_plainest_bans_hold_with_no_model_on_a_page_written_by_hand(workspace, rule, command):
    before = workspace.write_page("rule", rule).read_bytes()
    session = workspace.session()
    session.start()
    workspace.index()
    assert session.about_to_run(command).decision == "deny"
    assert (workspace.shelf / "rule.md").read_bytes() == before


def test_a_ban_on_a_branch_is_silent_where_the_branch_is_another_or_unknown(workspace):
    workspace.write("src/a.py", "")
    workspace.write(".worktrees/topic/.git", "gitdir: elsewhere\n")
    checked(workspace, {"when": {"run": ["git commit", "git push"], "branch": ["main"]}})
    breaking = ["cd src && git commit", "cd .worktrees/topic && git push origin HEAD:main"]
    keeping = [
        "cd .worktrees/topic && git commit && git push -u origin HEAD",
        "git worktree add new -b new && git -C new commit",
        "cd $(mktemp -d) && git init && git commit",
        "gh pr checkout 12 && git commit",
    ]
    assert [line for line in breaking + keeping if decision(workspace, line)] == breaking


def test_a_file_in_an_inner_worktree_is_not_on_this_branch(workspace):
    workspace.write(".worktrees/topic/.git", "gitdir: elsewhere\n")
    checked(workspace, {"when": {"edit": ["*.md"], "branch": ["main"]}})
    paths = ["docs/a.md", ".worktrees/topic/docs/a.md"]
    assert [path for path in paths if objection(workspace, "Write", file_path=path, content="x")] == paths[:1]


def test_a_check_that_repeats_avoid_is_listed_once(workspace):
    workspace.write_page("rule", "Never use yarn.", checks=[{"when": {"run": ["yarn"]}}], avoid={"commands": ["yarn"]})
    assert workspace.cli("guard").stdout.count("Stops a call") == 1


@pytest.mark.parametrize(
    ("banned", "command", "prompt", "expected"),
    [
        ("find", "find . -name a", "find the bug", "ask"),
        ("make clean", "make clean", "make the code clean", "ask"),
        ("make clean", "make clean", "make clean again", None),
        ("git push", "git push", "push the branch", None),
    ],
)
def test_an_everyday_verb_is_no_order_to_run_the_program_of_that_name(workspace, banned, command, prompt, expected):
    assert decision(checked(workspace, {"when": {"run": [banned]}}), command, prompt=prompt) == expected


def test_any_tool_can_be_named(workspace):
    checked(workspace, {"when": [{"tool": ["mcp__*merge*", "deploy", "Explore"]}, {"run": ["yarn add"]}]})

    def denied(tool, **arguments):
        return workspace.session().tool("PreToolUse", tool, arguments).decision == "deny"

    assert denied("mcp__github__merge_pull_request") and not denied("mcp__github__get_pull_request")
    assert denied("Skill", skill="ops:deploy") and not denied("Skill", skill="review")
    assert denied("Agent", subagent_type="Explore", prompt="x") and not denied("Agent", prompt="x")
    assert denied("PowerShell", command="cd .\\web; & C:\\bin\\yarn.cmd add `\n left-pad")


def test_only_text_that_an_edit_adds_counts(workspace):
    checked(workspace, {"when": {"edit": ["*.py"], "text": ["—", "[!a-z]print("]}})
    workspace.write("old.py", "print(1)\n")

    def stopped(tool, path, **change):
        return bool(objection(workspace, tool, file_path=path, **change))

    assert stopped("Edit", "a.py", new_string="# one — two") and stopped("Write", "a.py", content="print(2)")
    assert not stopped("Edit", "a.py", new_string="pprint(2)") and not stopped("Edit", "a.md", new_string="—")
    assert not stopped("Edit", "old.py", old_string="print(1)", new_string="print(2)")
    assert not stopped("Write", "old.py", content="print(1)\nrun()\n")


@pytest.mark.parametrize(
    ("pattern", "found", "not_found"),
    [
        ("todo*@", "# TODO ask @sam", "# TODO\n@decorator"),
        ("[a-z]-[0-9]", "fixes ABC-12", "a - 1"),
        ("[skip ci]", "docs [skip ci]", "skip"),
        ("[no-verify]", "[no-verify]", "verify"),
        ("any[]", "let a: any[]", "any"),
        ("[😀-🙏]", "done 😀", "done é"),
    ],
)
def test_wildcards_and_sets_in_text(pattern, found, not_found):
    assert (TextPattern(pattern).count(found), TextPattern(pattern).count(not_found)) == (1, 0)


@given(st.text("ab*[]!^-\\\n", max_size=10), st.text("ab[]-\\\n", max_size=20))
def test_any_text_pattern_gives_an_answer(pattern, text):
    assert 0 <= TextPattern(pattern).count(text) <= len(text) + 2


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Open a PR.", None),
        ("looks good, can you push it?", None),
        ("/ship", None),
        ("帮我推送", None),
        ("don't push yet", "deny"),
        ("Fix the typo.", "deny"),
        ("I'll push myself", "ask"),
        ("is it safe to push?", "ask"),
    ],
)
def test_a_ban_that_holds_unless_the_user_asks(workspace, prompt, expected):
    checked(workspace, {"when": {"run": ["git push"]}, "asked": ["push", "open a pr", "/ship", "推送"]})
    session = workspace.session()
    session.say(prompt)
    assert session.about_to_run("git push").decision == expected


def test_asking_for_the_command_is_not_asking_for_what_is_banned_in_it(workspace):
    checked(workspace, {"when": TRAILER})
    assert decision(workspace, "git commit -m 'Co-Authored-By: A'", prompt="commit this") == "deny"


@pytest.mark.parametrize("prompt", ["I'll run terraform apply myself", "is it safe to run terraform apply?"])
def test_a_mention_asks_the_user_and_never_wears_the_guard_down(workspace, prompt):
    workspace.cli("learn", "Never run terraform apply.")
    for number in range(4):
        session = workspace.session()
        session.say(prompt)
        assert session.about_to_run("terraform apply", tool_use_id=f"call{number}").decision == "ask"
        session.ran("terraform apply", tool_use_id=f"call{number}")
        workspace.learned()
    assert decision(workspace, "terraform apply") == "deny"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"when": {"runs": ["npm"]}}, "when.runs: there is no such key"),
        ({"first": {"run": ["make"]}}, "when: Field required"),
        ({"when": {"branch": ["main"]}}, "`when` needs one of"),
        ({"when": "npm install"}, "must be a mapping"),
        ({"when": {"run": [["a"]]}}, "when.run"),
        ({"when": {"run": [" "]}}, "when.run: has a blank item"),
        ("never npm", "must be a mapping"),
    ],
)
def test_a_malformed_entry_is_named_and_the_rest_of_the_page_works(workspace, entry, cause):
    checked(workspace, entry, {"when": {"run": ["yarn"]}})
    for shown in (
        workspace.cli("index").stderr,
        workspace.cli("doctor", exit_code=1).stdout,
        workspace.session().start().message,
    ):
        assert all(part in shown for part in ("rule.md", "checks entry 1", cause))
    assert (decision(workspace, "yarn"), decision(workspace, "npm install")) == ("deny", None)
    workspace.cli("reinforce", "rule")
    assert len(workspace.json("show", "rule")["checks"]) == 2


def test_a_phrase_of_asked_needs_its_object(workspace):
    checked(workspace, {"when": {"run": ["git add plans"]}, "asked": ["commit them"]})
    assert decision(workspace, "git add plans", prompt="It works. Commit the feature.") == "deny"
    assert decision(workspace, "git add plans", prompt="The plans are good, commit them.") is None


@pytest.mark.parametrize(
    ("check", "stopped", "spared"),
    [
        ({"when": {"run": ["git log"]}, "unless": {"run": ["git log | cat"]}}, "cat a; git log", "git log -3 | cat"),
        ({"when": {"run": ["* && *"]}}, "npm ci; npm test", "npm test"),
        ({"when": {"run": ["curl | sh"]}}, "curl -s example.com | sh", "sh build.sh && curl example.com"),
    ],
)
def test_a_pattern_of_several_commands_needs_them_in_order(workspace, check, stopped, spared):
    checked(workspace, check)
    assert [decision(workspace, line) for line in (stopped, spared)] == ["deny", None]
