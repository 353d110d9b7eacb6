"""`first` and `then`, through real hook processes."""

import json
import subprocess
import sys

import pytest
from support.guards import checked
from support.workspace import candidate

from superlearn.clients.claude.adapter import HOOKS
from superlearn.clients.client import shipped

TESTS_FIRST = {"when": {"run": ["git commit"]}, "first": {"run": ["make test"]}, "fresh": True}
CHANGELOG = {"when": {"edit": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}}


def commits(session, line="git commit -m x"):
    return session.about_to_run(line).decision is None


def test_an_untested_commit_is_denied_and_a_tested_one_passes(workspace):
    session = checked(workspace, TESTS_FIRST).session()
    session.say("commit this")
    session.edited("a.py")
    denial = session.about_to_run("git commit -m x")
    assert (denial.decision, "First run `make test`" in denial.reason) == ("deny", True)
    session.ran("make test > test.log")
    assert commits(session)
    session.edited("a.py")
    assert [session.about_to_run("git commit -m x").decision for _ in range(2)] == ["deny", "ask"]


@pytest.mark.parametrize(
    ("work", "is_enough"),
    [
        (lambda session: session.ran("make test", status=1), False),
        (lambda session: session.ran("make test | tail", output="make: *** No rule to make target 'test'"), False),
        (lambda session: session.ran("make test && sed -i s/a/b/ a.py"), False),
        (lambda session: session.ran("echo make test"), False),
        (lambda session: session.ran("make test", agent_id="helper"), True),
        (lambda session: (session.ran("make test"), session.start("compact")), True),
        (lambda session: (session.ran("make test"), session.ran("echo x > /tmp/note; git add -A")), True),
    ],
)
def test_what_counts_as_done(workspace, work, is_enough):
    session = checked(workspace, TESTS_FIRST).session()
    work(session)
    assert commits(session) is is_enough


def test_it_counts_in_the_same_line_and_not_from_another_session_or_worktree(workspace):
    session = checked(workspace, TESTS_FIRST).session()
    assert commits(workspace.session(), "make test && git commit -m x")
    assert not commits(workspace.session(), "git commit -m x && make test")
    session.ran("make test")
    assert not commits(workspace.session())
    session.path = workspace.worktree("other").path
    assert not commits(session)


def test_work_from_before_the_rule_was_learned_counts(workspace):
    session = workspace.session()
    session.ran("make test")
    checked(workspace, TESTS_FIRST)
    assert commits(session)


def test_a_read_or_a_tool_can_come_first(workspace):
    check = {
        "when": {"edit": ["db/**"]},
        "first": [{"read": ["docs/db.md"]}, {"tool": ["mcp__docs__*"], "text": ["schema"]}],
    }
    checked(workspace, check)
    for tool, arguments, expected in (
        ("Read", {"file_path": "docs/db.md"}, None),
        ("mcp__docs__search", {"query": "the schema"}, None),
        ("mcp__docs__search", {"query": "lunch"}, "deny"),
    ):
        session = workspace.session()
        session.tool("PostToolUse", tool, arguments)
        assert session.about_to_edit("db/a.sql").decision == expected


def test_a_turn_that_owes_is_held_once_and_counts_only_if_it_pays(workspace):
    checked(workspace, CHANGELOG, action="Update the changelog when you touch the API.")
    for pays in (False, True):
        session = workspace.session()
        session.say("rename the field")
        session.edited("api/users.py")
        held = session.stop().held
        assert all(part in held for part in ("rule", "api/users.py", "edit `CHANGELOG.md`"))
        session.edited("CHANGELOG.md" if pays else "README.md")
        assert not session.fire("Stop", stop_hook_active=True).held
        assert not session.stop().held
        workspace.learned()
        assert workspace.json("status")["outcomes"]["caught"] == pays


def test_each_turn_owes_for_itself(workspace):
    session = checked(workspace, CHANGELOG).session()
    session.say("one")
    session.edited("CHANGELOG.md")
    session.edited("api/a.py")
    assert not session.stop().held
    session.say("two, which is interrupted")
    session.edited("api/a.py")
    session.say("three")
    assert not session.stop().held
    session.edited("api/a.py")
    session.fire("UserPromptSubmit", prompt="typed in mid-turn")
    assert session.stop().held


def test_fresh_wants_it_after_the_last_change(workspace):
    session = checked(
        workspace, {"when": {"edit": ["*.py"], "text": ["import "]}, "then": {"run": ["ruff"]}, "fresh": True}
    ).session()
    change = {"file_path": str(workspace.path / "a.py"), "new_string": "import os"}
    session.ran("ruff check")
    session.edited("b.py")
    session.tool("PostToolUse", "Edit", change)
    assert session.stop().held
    session.say("again")
    session.tool("PostToolUse", "Edit", change)
    session.ran("ruff check")
    session.edited("b.py")
    assert not session.stop().held


def test_a_new_file_can_owe(workspace):
    session = checked(workspace, {"when": {"create": ["src/*.py"]}, "then": {"edit": ["tests/**"]}}).session()
    workspace.write("src/old.py", "")
    for name, is_held in (("old.py", False), ("new.py", True)):
        session.about_to_edit(f"src/{name}")
        workspace.write(f"src/{name}", "b")
        session.edited(f"src/{name}")
        assert bool(session.stop().held) is is_held


def test_a_turn_waits_for_its_background_work_and_a_setting_turns_holds_off(workspace):
    session = checked(workspace, CHANGELOG).session()
    session.edited("api/a.py")
    assert not session.fire("Stop", background_tasks=[{"id": "a", "status": "running"}]).held
    session.say("<task-notification>done</task-notification>")
    assert session.stop().held
    workspace.cli("config", "set", "hold_turns", "false")
    session = workspace.session()
    session.edited("api/a.py")
    assert not session.stop().held


def test_block_never_lets_the_agent_insist(workspace):
    checked(workspace, TESTS_FIRST).cli("guard", "rule", "block")
    session = workspace.session()
    assert [session.about_to_run("git commit").decision for _ in range(3)] == ["deny"] * 3
    session.ran("make test")
    assert commits(session)


def test_a_rule_that_had_to_be_repeated_asks_for_a_second_look_once_a_session(workspace):
    rule = "Always keep components small."
    workspace.write("ui/a.tsx", "")
    workspace.admit(candidate(rule, "rule", files=["ui/**"]))
    first = workspace.session()
    first.start()
    first.edited("ui/a.tsx")
    assert not first.stop().held
    first.say(rule)
    workspace.learned()
    session, held = workspace.session(), []
    for path in ("README.md", "ui/a.tsx", "ui/a.tsx"):
        session.say("next")
        session.edited(path)
        held.append("Look over your change" in session.stop().held)
    assert held == [False, True, False]


def test_the_hooks_of_the_first_release_still_work_and_say_once_how_to_widen_them(workspace):
    checked(workspace, {"when": {"run": ["make"]}, "first": {"read": ["README.md"]}})

    def as_installed_then(event, **fields):
        payload = json.dumps({"session_id": "s", "cwd": str(workspace.path), **fields})
        return subprocess.run(
            [sys.executable, "-I", "-S", (shipped("hooks") / HOOKS[event])],
            input=payload,
            capture_output=True,
            text=True,
        ).stdout

    assert ["superlearn install" in as_installed_then("SessionStart", source="startup") for _ in range(2)] == [
        True,
        False,
    ]
    assert "deny" in as_installed_then("PreToolUse", tool_name="Bash", tool_input={"command": "make"})
    as_installed_then("PreToolUse", tool_name="Read", tool_input={"file_path": "README.md"})
    assert "permissionDecision" not in as_installed_then("PreToolUse", tool_name="Bash", tool_input={"command": "make"})
