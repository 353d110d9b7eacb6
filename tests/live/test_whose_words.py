"""Only what the user typed teaches, wherever they typed it."""

import json

import pytest
from support.workspace import DATA

RULE = "Always use pnpm in this repo, never npm."


def send(session, name, **changes):
    payload = json.loads((DATA / f"payloads/{name}.json").read_text()) | changes
    return session.fire(payload["hook_event_name"], **payload | {"cwd": str(session.path), "session_id": session.id})


def test_a_prompt_that_the_agent_scheduled_teaches_nothing_in_any_session(workspace):
    send(workspace.session(), "PostToolUse.CronCreate")
    send(workspace.session(), "UserPromptSubmit.scheduled")
    workspace.session().tool("PostToolUse", "ScheduleWakeup", {"delaySeconds": 60, "prompt": RULE})
    workspace.session().say(RULE)
    assert workspace.learned() == []


def test_a_message_from_another_agent_teaches_nothing(workspace):
    send(workspace.session(), "UserPromptSubmit.agent-message")
    assert workspace.learned() == []


@pytest.mark.parametrize("block", ["<context>\n{}\n</context>\n", 'ok <my-app-rules v="2">{}</my-app-rules> '])
def test_a_wrappers_block_is_not_the_user_but_the_words_beside_it_are(workspace, block):
    workspace.session().say(block.format("Never run make clean.") + RULE)
    assert [page.action for page in workspace.learned()] == [RULE]


@pytest.mark.parametrize("tool", ["ExitPlanMode", "mcp__db__query", "Agent"])
def test_words_typed_on_refusing_any_call_are_learned(workspace, tool):
    [call] = json.loads((DATA / "payloads/PostToolBatch.plan-feedback.json").read_text())["tool_calls"]
    send(workspace.session(), "PostToolBatch.plan-feedback", tool_calls=[call | {"tool_name": tool}])
    assert [page.action for page in workspace.learned()] == [RULE]


def test_an_answer_is_learned_if_it_was_typed_and_not_if_it_was_picked(workspace):
    question = {"question": "Which?", "options": [{"label": "Never use yarn."}, {"label": "npm"}]}
    for answer in ("Never use yarn.", RULE):
        response = {"questions": [question], "answers": {"Which?": answer}}
        workspace.session().tool("PostToolUse", "AskUserQuestion", {"questions": [question]}, tool_response=response)
    assert [page.action for page in workspace.learned()] == [RULE]
