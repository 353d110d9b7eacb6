"""Programs that run Claude Code's hooks. Payloads other than Codex's follow their makers' documentation."""

import json

import pytest
from support.codex import CodexSession
from support.guards import guarded

from superlearn.clients.claude.adapter import CLAUDE

STRANGERS = {
    "cursor": lambda event: {
        "hook_event_name": event[0].lower() + event[1:],
        "cursor_version": "2026.09.01",
        "conversation_id": "a",
        "session_id": "a",
        "cwd": "",
        "transcript_path": None,
    },
    "copilot": lambda event: {"hook_event_name": event, "session_id": "a", "timestamp": "2026-12-25T16:11:02Z"},
    "vs code": lambda event: {"hookEventName": event, "sessionId": "a", "timestamp": "2026-12-25T16:11:02Z"},
}
WORK = {"prompt": "Always use tabs, never spaces.", "tool_name": "Bash", "tool_input": {"command": "yarn add a"}}


@pytest.mark.parametrize("name", STRANGERS)
def test_a_program_whose_contract_we_have_not_measured_is_left_alone(workspace, name):
    session = guarded(workspace, commands=["yarn"]).session()
    for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"):
        payload = {"cwd": str(workspace.path)} | WORK | STRANGERS[name](event)
        assert session.send(event, b"\xef\xbb\xbf" + json.dumps(payload).encode()).output == {}
    assert workspace.trace() == []


def test_claude_code_is_known_whatever_fields_and_variables_it_gains(workspace, home):
    session = guarded(workspace, commands=["yarn"]).session(CURSOR_VERSION="1", CODEX_SESSION_ID="a")
    later = {"transcript_path": str(home / f".claude/projects/app/{session.id}.jsonl"), "timestamp": 1, "turn_id": "a"}
    assert [session.about_to_run("yarn add a", **later).decision for _ in range(2)] == ["deny", "ask"]


class ThroughClaudesHooks(CodexSession):
    def command(self, event):
        return CLAUDE.hook_command(event)


def test_codex_is_known_there_and_never_told_to_ask(workspace):
    session = ThroughClaudesHooks(guarded(workspace, commands=["yarn"]).path)
    assert [session.about_to_run("yarn add a").decision for _ in range(2)] == ["deny", "deny"]
    session.ran("make", 2, "no")
    assert workspace.trace()[-1]["outcome"] == "failed"


def test_they_stand_back_for_our_codex_hooks_once_those_are_trusted(workspace, home):
    session = ThroughClaudesHooks(guarded(workspace, commands=["yarn"]).path)
    hook = {"type": "command", "command": CodexSession(workspace.path).command("PreToolUse")}
    path = workspace.write(".codex/hooks.json", json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}}))
    assert session.about_to_run("yarn add a").decision == "deny"
    workspace.write(home / ".codex/config.toml", f'[hooks.state."{path}:pre_tool_use:0:0"]\ntrusted_hash = "a"\n')
    assert session.about_to_run("yarn add a").output == {}
