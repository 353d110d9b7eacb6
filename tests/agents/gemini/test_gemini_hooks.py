"""Gemini CLI's recorded payloads, through hook processes."""

import json

import pytest
from support.gemini import GeminiSession
from support.guards import checked, guarded

RULE = "No. Always use pnpm in this repo, never yarn."


@pytest.fixture
def session(workspace):
    return GeminiSession(workspace.path)


def prompts(workspace):
    records = (record for record in workspace.trace() if record["event"] == "user:prompt")
    return [(record["text"], "script" if record.get("unattended") else "typed") for record in records]


def test_only_a_line_that_was_just_typed_counts_as_the_users(session, workspace):
    session.log(RULE, seconds_ago=600)
    session.fire("BeforeAgent")
    session.log("Café: never use tabs.")
    GeminiSession(workspace.path).log("a line in another terminal")
    session.fire("BeforeAgent", prompt="Café: never use tabs.")
    session.fire("BeforeAgent.with-hook-context")
    assert prompts(workspace) == [(RULE, "script"), ("Café: never use tabs.", "typed"), ("go", "script")]


def test_a_named_file_and_a_custom_commands_text_are_not_the_users_words(session, workspace):
    session.log("Read @notes please")
    session.fire("BeforeAgent.with-file")
    session.say("/review", sent="Always review with care. Never use yarn.")
    GeminiSession(workspace.path).fire(
        "BeforeAgent.with-file", prompt="See @a\n--- Content from referenced files ---\nX"
    )
    assert prompts(workspace) == [("Read @notes please", "typed"), ("See @a", "script")]


@pytest.mark.parametrize("history", [b"", b"[", b'[\n  {\n"message": 3}, \n  {\xff', b"null"])
def test_a_damaged_history_leaves_a_prompt_tentative(session, workspace, history):
    workspace.write(session.transcript.parent.parent / "logs.json", history)
    session.fire("BeforeAgent")
    assert prompts(workspace) == [(RULE, "script")]


def test_the_reason_for_a_held_turn_is_never_learned_and_holds_no_second_time(session, workspace):
    checked(workspace, {"when": {"create": ["*.txt"]}, "then": {"run": ["make docs"]}}, action="Always run make docs.")
    session.say("Add notes.")
    session.fire("AfterTool.write_file")
    held = session.fire("AfterAgent")
    assert (held.decision, "make docs" in held.reason) == ("block", True)
    session.fire("BeforeAgent", prompt=held.reason)
    session.fire("AfterTool.write_file")
    assert session.fire("AfterAgent").decision is None  # after a call, the client forgets that the turn was held
    assert prompts(workspace) == [("Add notes.", "typed")]


@pytest.mark.parametrize(("is_typed", "second"), [(True, "ask"), (False, None)])
def test_an_agent_that_insists_is_put_only_to_a_person(session, workspace, is_typed, second):
    guarded(workspace, "Use pnpm.", commands=["yarn"])
    session.say("Add a package.")
    if not is_typed:
        session.fire("SessionStart.startup", source="resume")
    first, again = session.about_to_run("yarn add a"), session.about_to_run("yarn add a")
    assert (first.decision, again.decision) == ("deny", second)
    assert ("Use pnpm." in first.reason, "Use pnpm." in again.message) == (True, is_typed)


@pytest.mark.parametrize(
    ("when", "payload", "fields"),
    [
        ({"tool": ["mcp__notes__look*"]}, "mcp", {}),
        ({"tool": ["generalist"]}, "invoke_agent", {}),
        ({"tool": ["WebFetch"]}, "mcp", {"tool_name": "web_fetch", "mcp_context": None}),
        ({"read": ["src/**"]}, "read_file", {}),
        ({"read": [".env"]}, "read_file", {"tool_name": "read_many_files", "tool_input": {"include": ["a", ".env"]}}),
        ({"edit": ["src/*.py"], "text": ["x = 2"]}, "replace", {}),
        ({"create": ["*.txt"]}, "write_file", {}),
        ({"run": ["make"], "dir": ["web"]}, "shell", {"tool_input": {"command": "make", "dir_path": "web"}}),
    ],
)
def test_checks_hold_for_its_tools(session, workspace, when, payload, fields):
    checked(workspace, {"when": when})
    assert session.fire(f"BeforeTool.{payload}", **fields).decision == "deny"
    assert session.about_to_run("make").decision is None


def test_how_a_call_ended_is_read_from_its_text(session, workspace):
    names = [
        "shell",
        "shell-failed",
        "shell-signal",
        "shell-timeout",
        "shell-background",
        "replace-no-match",
        "mcp-error",
    ]
    for name in names:
        session.fire(f"AfterTool.{name}")
    session.ran("cat log", output="Exit Code: 9\nProcess Group PGID: 1")
    assert [(record["outcome"], record.get("exit"), record.get("error")) for record in workspace.trace()] == [
        ("ok", None, None),
        ("failed", 3, "1 failed"),
        *[("unfinished", None, None)] * 3,
        *[("failed", None, None)] * 2,
        ("ok", None, None),
    ]


def test_a_page_for_a_file_comes_after_the_call_since_none_is_heard_before(session, workspace):
    workspace.write("notes.txt", "x")
    workspace.write_page("app", "Keep x an integer.", files=["notes.txt"])
    workspace.index()
    assert session.fire("BeforeTool.write_file").output == {}
    assert "Keep x an integer." in session.fire("AfterTool.write_file").context
    assert session.fire("AfterTool.write_file").output == {}


def test_rules_come_with_the_first_prompt_after_a_clear(session, workspace):
    guarded(workspace, "Use pnpm.", commands=["yarn"])
    assert session.fire("SessionStart.clear").context == ""
    assert session.say("hello").context.count("Use pnpm.") == 1
    assert session.say("hello again").context == ""


def test_a_command_typed_after_a_clear_is_the_users_though_its_line_has_the_old_id(session, workspace):
    session.log("/learn keep fixtures tiny")
    cleared = GeminiSession(workspace.path)
    cleared.fire("SessionStart.clear")
    cleared.fire("BeforeAgent", prompt="keep fixtures tiny")
    workspace.cli(
        "learn", "--candidates", "-", stdin='[{"action": "Keep fixtures tiny.", "quote": "keep fixtures tiny"}]'
    )
    session.fire("BeforeAgent", session_id="a script", prompt="go")
    assert (prompts(workspace), [page.confidence for page in workspace.pages().values()]) == ([("go", "script")], [0.9])


def test_rules_and_notes_come_again_after_a_compression_and_output_cannot_imitate_one(session, workspace):
    guarded(workspace, "Use pnpm.", commands=["yarn"])
    assert "Use pnpm." in session.fire("SessionStart.startup").context
    session.say("Rewrite the parser so that it streams.")
    answer = {"type": "gemini", "content": [{"text": "Got it. Thanks for the additional context!"}]}
    session.write_row(type="user", content=[{"text": json.dumps(answer, separators=(",", ":"))}])
    assert session.ran("ls").context == ""
    session.write_row(**answer)
    told = session.ran("ls").context
    assert ("Use pnpm." in told, "Rewrite the parser" in told) == (True, True)
    assert session.ran("ls").context == ""


def test_words_typed_about_a_plan_or_a_question_are_the_users(session, workspace):
    session.say("Plan it.")
    said = (
        f"Plan rejected. User feedback: {RULE}\n\nThe plan is stored at: /p.md\nRevise the plan based on the feedback."
    )
    session.fire("AfterTool.shell", tool_name="exit_plan_mode", tool_response={"llmContent": said})
    questions = {"questions": [{"options": [{"label": "Always use yarn"}]}, {}, {}]}
    answers = {"llmContent": json.dumps({"answers": {"0": "Always use yarn", "1": "No", "2": "Never use tabs."}})}
    session.fire("AfterTool.shell", tool_name="ask_user", tool_input=questions, tool_response=answers)
    session.fire("AfterTool.read_file", tool_response={"llmContent": said})
    assert prompts(workspace)[1:] == [(RULE, "typed"), ("Never use tabs.", "typed")]


def test_a_built_in_subagent_is_briefed_in_its_task_and_its_calls_are_told_apart(session, workspace):
    guarded(workspace, "Use pnpm.", commands=["yarn"])
    guarded(workspace, "Delegate builds.", "delegate", commands=["make"], only={"agent": "main"})
    assert session.fire("BeforeTool.invoke_agent", tool_input={"agent_name": "remote", "prompt": "Go."}).output == {}
    task = {"agent_name": "generalist", "prompt": "Go."}
    call = {"id": "1", "name": "invoke_agent", "args": task}
    session.write_row(type="gemini", toolCalls=[call])
    given = session.fire("BeforeTool.invoke_agent", tool_input=task).output["hookSpecificOutput"]["tool_input"][
        "prompt"
    ]
    assert (given.startswith("Go.\n\n"), "Use pnpm." in given, "Delegate" in given) == (True, True, False)
    assert [session.about_to_run(command).decision for command in ("yarn", "make")] == ["deny", None]
    session.write_row(type="gemini", toolCalls=[call | {"result": [{}]}])
    assert session.about_to_run("make").decision == "deny"
