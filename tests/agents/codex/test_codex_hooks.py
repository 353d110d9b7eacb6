import json

import pytest
from support.codex import CodexSession, patch
from support.guards import checked, guarded
from support.workspace import DATA, candidate

from superlearn.live.clients import codex

RULE = "No. Always use pnpm in this repo, never yarn."
TESTS_FIRST = {"when": {"run": ["git commit"]}, "first": {"run": ["pytest"]}}


@pytest.fixture
def session(workspace):
    return CodexSession(workspace.path)


def records(workspace, event):
    return [record for record in workspace.trace() if record["event"] == event]


def outcomes(workspace):
    return [record["outcome"] for record in records(workspace, "tool:result")]


def test_recorded_payloads_are_read(workspace):
    kinds = {name: kind for kind, name in codex.EVENTS.items()}
    payloads = {path.stem: json.loads(path.read_text()) for path in (DATA / "codex/payloads").iterdir()}
    events = {
        name: codex.event_from(kinds[payload["hook_event_name"]], payload)
        for name, payload in payloads.items()
        if payload["hook_event_name"] in kinds
    }
    assert all(event.session for event in events.values())
    files = events["PreToolUse.apply_patch"].calls[0].files
    assert [(file.path, file.text, file.old_text) for file in files] == [
        ("notes.txt", "hello", ""),
        ("src/app.py", "x = 2", "x = 1"),
    ]
    assert events["PreToolUse.spawn_agent"].calls[0].starts_agent == events["SubagentStart"].agent_type
    assert events["PostToolUse.Bash-in-subagent"].agent and events["Stop.hook-active"].was_held


def test_a_typed_rule_is_learned_and_denies_until_the_user_orders_the_call(workspace, session):
    session.say(RULE)
    assert [page.confidence for page in workspace.learned()] == [0.9]
    later = CodexSession(workspace.path)
    assert "pnpm" in later.start().context and "pnpm" in later.start("compact").context
    later.say("Is yarn add faster?")
    replies = [later.about_to_run("yarn add a") for _ in range(2)]
    assert [reply.decision for reply in replies] == ["deny", "deny"]
    assert "ask the user" in replies[1].reason and set(replies[1].output) <= {"hookSpecificOutput", "systemMessage"}
    later.say("Run yarn add a.")
    assert later.about_to_run("yarn add a").decision is None


@pytest.mark.parametrize("how", [{"trigger": "exec"}, {"has_transcript": False}], ids=["resumed", "ephemeral"])
def test_a_prompt_that_may_be_a_scripts_stays_tentative(workspace, how):
    CodexSession(workspace.path, **how).say(RULE)
    assert [record["unattended"] for record in records(workspace, "user:prompt")] == [True]
    assert [page for page in workspace.learned() if page.confidence > 0.3] == []


def test_what_the_client_or_we_wrote_is_not_recorded(workspace, session):
    session.say("Generate a file named AGENTS.md that serves as a contributor guide for this repository.\nNever pad.")
    session.say("[superlearn] Before you finish, this turn still owes what the user has asked for: always test.")
    session.say("$learnings forget the rule on pnpm")
    session.say("$user is null here")
    assert [record["text"] for record in records(workspace, "user:prompt")] == ["$user is null here"]


def test_a_failure_is_found_in_the_transcript_behind_long_lines(workspace, session):
    failed = session.record_command("make test", 2, "it went wrong")
    imitation = f'"type":"CommandExecution","id":"{failed}","exit_code":0'
    for _ in range(3):
        session.record_command("cat log", 0, imitation + "x" * 78_000)
    session.ran("make test", id=failed)
    session.ran("make check")
    session.ran("make serve", -1)
    assert outcomes(workspace) == ["failed", "ok", "unfinished"]
    assert records(workspace, "tool:result")[0]["error"] == "it went wrong"


def test_with_no_transcript_a_plain_error_still_counts_as_one(workspace):
    session = CodexSession(checked(workspace, TESTS_FIRST).path, has_transcript=False)
    session.ran("pytest", output="/bin/bash: line 1: pytest: command not found\n")
    assert session.about_to_run("git commit").decision == "deny"
    session.ran("pytest", output="3 passed\n")
    assert session.about_to_run("git commit").decision is None


def test_an_order_waives_an_obligation_only_in_answer_to_its_denial(workspace, session):
    checked(workspace, TESTS_FIRST)
    decisions = []
    for prompt in ("Commit this.", "What is left to do?", "Commit it anyway.", "Commit this too."):
        session.say(prompt)
        decisions.append([session.about_to_run("git commit").decision for _ in range(2)])
    assert decisions == [["deny"] * 2, ["deny"] * 2, [None] * 2, ["deny"] * 2]


@pytest.mark.parametrize(
    ("lines", "decision"),
    [
        (["*** Update File: gen/a.py", "@@", "-a", "+b"], "deny"),
        (["*** Delete File: gen/a.py"], "deny"),
        (["*** Update File: b.py", "*** Move to: gen/b.py", "@@", "-a", "+b"], "deny"),
        (["*** Update File: b.py", "@@", "-a", "+breakpoint()"], "deny"),
        (["*** Update File: b.py", "@@", " breakpoint()", "-breakpoint()", "+b"], None),
        (["*** Update File: b.md", "@@", " *** Add File: gen/a.py", "+*** Add File: gen/b.py"], None),
    ],
)
def test_each_file_of_a_patch_is_checked_also_in_the_shell(workspace, session, lines, decision):
    checked(workspace, {"when": {"edit": ["gen/**"]}}, {"when": {"text": ["breakpoint()"]}})
    lines = ["*** Add File: notes.txt", "+hello", *lines]
    assert session.about_to_patch(*lines).decision == decision
    assert session.about_to_run(f"apply_patch <<'EOF'\n{patch(*lines)}EOF\nls").decision == decision


def test_a_turn_is_held_for_any_file_of_a_patch(workspace, session):
    checked(workspace, {"when": {"create": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}})
    lines = ["*** Add File: notes.txt", "+hello", "*** Add File: api/a.py", "+a"]
    session.say("Add an endpoint.")
    session.about_to_patch(*lines)
    session.patched(*lines)
    reply = session.stop()
    assert "CHANGELOG.md" in reply.held and "hookSpecificOutput" not in reply.output
    assert not session.fire("Stop", stop_hook_active=True).held


def test_a_command_in_another_folder_stays_with_the_sessions_project(workspace, session, home):
    guarded(workspace, commands=["yarn"])
    assert session.about_to_run("yarn add a", cwd=str(home)).decision == "deny"


def test_a_subagent_gets_the_page_for_its_task(workspace, session):
    action = "Give every database migration a down step."
    workspace.admit(candidate(action, "fix", trigger="Writing a database migration."))
    session.say("Carry on.")
    session.tool("PreToolUse", "collaborationspawn_agent", {"message": "Write a database migration for orders."})
    assert action in session.fire("SubagentStart", turn_id="its own", agent_id="a", agent_type="default").context


def test_context_is_measured_in_bytes():
    assert codex.fits("a" * 9000) and not codex.fits("語" * 4000)


def test_fields_of_the_wrong_type_and_a_torn_transcript_are_no_error(workspace, session):
    workspace.write(session.transcript, b'\xff{"type":"task_started"\n"type":"CommandExecution","id":"a"')
    for event in codex.EVENTS.values():
        session.fire(event, prompt="Hello.", tool_name="Bash", tool_input=[], tool_response=1, tool_use_id="a")
    assert outcomes(workspace) == ["ok"] and not (workspace.store / "local/errors.log").exists()
