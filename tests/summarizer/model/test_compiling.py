"""The compile step, with a scripted model. What it writes is proved by code before it stops anything."""

import json

import pytest
from support.guards import decision, objection
from support.past import PastSession
from support.recalling import recalled
from support.stub_claude import check, lesson

from superlearn.live.base.text import digest

RULE = "Never merge pull requests."
MERGE = check(
    [{"run": ["gh pr merge"]}, {"run": ["gh api"], "text": ["/merge"]}, {"tool": ["mcp__*merge*"]}],
    breaks=["gh pr merge 3"],
    spares=["gh pr view 3"],
)


def compiled(workspace, stub, rule, answer):
    stub.compiles({rule: answer})
    workspace.cli("learn", rule)
    [page] = workspace.learned()
    return page


@pytest.mark.parametrize(
    ("rule", "written", "step"),
    [
        (RULE, MERGE, "gh api repos/a/b/pulls/3/merge -X PUT"),
        (
            "Always run make test before every commit.",
            check(
                {"run": ["git commit"]},
                first=[{"run": ["make test"]}],
                breaks=["git commit"],
                spares=["make test; git commit"],
            ),
            "git commit -am x",
        ),
        (
            "Never run `DROP TABLE`.",
            check({"text": ["drop table"]}, breaks=["mysql -e 'DROP TABLE a'"], spares=["psql"]),
            "psql -c 'DROP TABLE carts'",
        ),
        (
            "Never push or open a pull request without my permission.",
            check({"run": ["git push", "gh pr create"]}, asked=["push"], breaks=["git push"], spares=["git pull"]),
            "gh pr create --fill",
        ),
        (
            "Never use --no-verify when committing.",
            check({"run": ["git commit --no-verify"]}, breaks=["git commit -n"], spares=["git commit"]),
            "git commit -nm x",
        ),
        ("Never run builds.", check({"run": ["* build"]}, breaks=["go build"], spares=["ls build"]), "npm run build"),
        (
            "No em dashes.",
            check({"text": ["—"]}, breaks=["git commit -m 'a — b'"], spares=["git commit -m a-b"]),
            "echo 'a — b' > a.md",
        ),
    ],
)
def test_a_proved_check_goes_into_the_page_and_stops_the_step(workspace, stub, rule, written, step):
    page = compiled(workspace, stub, rule, {"checks": [written]})
    assert len(page.checks) == 1 and "breaks" not in page.path.read_text()
    assert decision(workspace, step) == "deny"


def test_a_page_is_compiled_once_by_its_own_model_and_its_cues_recall_it(workspace, stub):
    workspace.write("package.json", '{"scripts": {"ship": "gh pr merge"}}')
    compiled(
        workspace,
        stub,
        RULE,
        {"checks": [MERGE], "cues": ["land", "squash", "approved", "land branch"], "requests": ["land it"]},
    )
    for path in workspace.store.glob("local/cache-*"):
        path.unlink()
    workspace.learned()
    [call] = stub.compile_calls
    assert call["arguments"][call["arguments"].index("--model") + 1] == "sonnet"
    assert json.loads(call["stdin"])["project"]["scripts"] == ["package.json: ship = gh pr merge"]
    assert recalled(workspace, "prompt", "it's approved, land it") == ["never-merge-pull-requests"]
    assert objection(workspace, "mcp__github__merge_pull_request")
    assert workspace.json("status")["spend"]["today"]["calls"] == 1
    shown = workspace.cli("guard", "never-merge-pull-requests").stdout
    assert all(
        part in shown
        for part in ("would run `gh pr merge`", "stops: run gh pr merge 3", "spares: run gh pr view", "backtest")
    )


@pytest.mark.parametrize(
    "poor",
    [
        check({"run": ["gh pr"]}, breaks=["gh pr merge 3"], spares=["gh pr view 3"]),
        check({"run": ["gh pr close"]}, breaks=["gh pr merge 3"], spares=["ls"]),
        check({"run": ["gh", "git"]}, breaks=["gh pr merge 3"], spares=["ls"]),
        check({"tool": ["*"]}, breaks=["gh pr merge 3"], spares=[]),
        check({"edit": ["*"]}, breaks=["touch a"], spares=["ls"]),
        check({"runs": ["gh pr merge"]}, breaks=["gh pr merge 3"], spares=["ls"]),
        "gh pr merge",
    ],
)
def test_a_poor_answer_is_sent_back_once_and_never_denies(workspace, stub, poor):
    page = compiled(workspace, stub, RULE, {"checks": [poor]})
    workspace.learned()
    assert ["feedback" in call["stdin"] for call in stub.compile_calls] == [False, True]
    assert not page.checks and not any(
        decision(workspace, line) for line in ("gh pr merge 3", "gh pr close", "git status", "touch a")
    )


def test_a_check_that_fires_on_ordinary_work_goes_back_with_the_calls_that_it_hit(workspace, stub):
    past = PastSession(workspace, 3).say("ok")
    for number in range(12):
        past.run(f"gh pr checks {number}").run("make")
    past.end()
    wide = check({"run": ["gh pr"]}, breaks=["gh pr merge 3"], spares=["gh issue list"])
    compiled(workspace, stub, RULE, [{"checks": [wide]}, {"checks": [MERGE]}])
    assert "gh pr checks 11" in stub.compile_calls[1]["stdin"]
    assert (decision(workspace, "gh pr merge 3"), decision(workspace, "gh pr checks 3")) == ("deny", None)


@pytest.mark.parametrize("folder", ["spec/learnings", "team"])
def test_a_persons_page_is_compiled_without_being_touched(workspace, stub, folder):
    stub.compiles({RULE: {"checks": [MERGE]}})
    path = workspace.write_page("rule", RULE, folder=workspace.store / folder)
    before = path.read_bytes()
    workspace.learned()
    assert (decision(workspace, "gh pr merge"), path.read_bytes()) == ("deny", before)


def test_a_persons_checks_are_never_replaced(workspace, stub):
    page = compiled(workspace, stub, RULE, {"checks": [MERGE]})
    page.path.write_text(
        page.path.read_text().replace("gh pr merge", "glab mr merge").replace("requests.\n", "requests, ever.\n")
    )
    stub.compiles({"ever": {"checks": [MERGE]}})
    workspace.learned()
    assert '"has_checks":true' in stub.compile_calls[-1]["stdin"]
    assert (decision(workspace, "glab mr merge"), decision(workspace, "gh pr merge")) == ("deny", None)


def test_checks_for_an_old_wording_stop_nothing_and_are_replaced(workspace, stub):
    page = compiled(workspace, stub, RULE, {"checks": [MERGE]})
    page.path.write_text(page.path.read_text().replace(f"## Action\n{RULE}", "## Action\nNever close issues."))
    workspace.index()
    assert decision(workspace, "gh pr merge") is None
    stub.compiles(
        {
            "close": {
                "checks": [check({"run": ["gh issue close"]}, breaks=["gh issue close 1"], spares=["gh issue list"])]
            }
        }
    )
    workspace.learned()
    assert (decision(workspace, "gh issue close 2"), decision(workspace, "gh pr merge")) == ("deny", None)


def test_a_fix_needs_no_model(workspace, stub):
    PastSession(workspace).run("pytest", "ModuleNotFoundError: No module named 'shop'").run("uv run pytest").end()
    assert len(workspace.learned()) == 1 and stub.compile_calls == []


def test_a_user_of_the_first_release_is_told_what_more_is_sent_before_it_is(workspace, untold_stub):
    told = workspace.project.make_home("model") / f"told-{digest('Claude through your own `claude` login')}"
    told.write_text("")
    workspace.write_page("rule", RULE)
    workspace.learned()
    assert untold_stub.compile_calls == []
    assert "file names" in workspace.session().start().message
    workspace.learned()
    assert len(untold_stub.compile_calls) == 1


def test_the_sessions_end_has_a_quiet_correction_read_and_the_next_session_starts_with_it(workspace, stub):
    said = "the spinner text reads better in sentence case"
    stub.answers(lesson(said, "Write spinner text in sentence case.", kind="correction"))
    PastSession(workspace).say(said).end()
    assert "sentence case" in workspace.session().start().context
    assert "sentence case" not in (workspace.shelf / "index.md").read_text()
