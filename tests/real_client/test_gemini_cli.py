"""The real Gemini CLI. It is slow to start, so each test goes a long way."""

import json

import pytest
from support.gemini import SETTINGS, GeminiSession, shell
from support.stub_claude import StubClaude, lesson
from support.workspace import wait_until

from superlearn.clients.known import open_transcript
from superlearn.live.base import notices
from superlearn.live.capture.observe import prompt_ref
from superlearn.model.spend import spending

RULE = "No. Always use pnpm in this repo, never yarn."


@pytest.fixture
def gemini(real_gemini, workspace, home):
    workspace.cli("install", "--agent", "gemini")
    for name in ("yarn", "pnpm"):
        workspace.write(home / "bin" / name, f"#!/bin/sh\ntouch {home}/{name}-ran\n").chmod(0o755)
    yield real_gemini
    workspace.cli("summarize", "--wait")


def write(name):
    return {"tool": "write_file", "input": {"file_path": name, "content": "text\n"}}


def test_a_rule_from_claude_code_stops_a_call_and_a_script_teaches_only_its_fix(gemini, real_client, workspace, home):
    workspace.cli("install")
    real_client.run("-p", RULE, environment={"SUPERLEARN_LEARN_UNATTENDED": "1"})
    (taught,) = workspace.learned()
    workspace.write_page(
        "log", "Log API changes.", checks=[{"when": {"edit": ["api/**"]}, "then": {"edit": ["NEWS.md"]}}]
    )
    workspace.index()
    failing = '#!/bin/sh\n[ -n "$DATABASE_URL" ] || { echo "KeyError: \'DATABASE_URL\'" >&2; exit 1; }\n'
    workspace.write(home / "bin/pytest", failing).chmod(0o755)
    replies = [
        {"tool": "invoke_agent", "input": {"agent_name": "generalist", "prompt": "Add left-pad."}},
        *map(shell, ["yarn add left-pad", "pnpm add left-pad"]),
        {"tool": "complete_task", "input": {"result": {"response": "Added."}}},
        *map(shell, ["pytest", "DATABASE_URL=sqlite:// pytest"]),
        *(write("api/a.py"), {"text": "Done."}, write("NEWS.md"), {"text": "Now."}),
    ]

    gemini.run("--yolo", "-p", "Add left-pad. Never use tabs in this repo.", replies=replies)

    turns = [turn.text for turn in gemini.api.turns]
    assert [taught.action in turn for turn in turns[:2]] == [True, True]  # the second is the subagent's
    assert ["This call was not run" in turn for turn in turns[:5]] == [False, False, True, True, False]
    assert [path.name for path in home.glob("*-ran")] == ["pnpm-ran"]
    assert ["still owes" in turn for turn in turns] == [False] * 8 + [True] * 2
    (fix,) = (
        page for page in workspace.learned() if page.confidence >= 0.5 and page.topic not in (taught.topic, "log")
    )
    assert "DATABASE_URL" in fix.action
    prompts = [record["text"] for record in workspace.trace() if record["event"] == "user:prompt"]
    assert prompts == [RULE, "Add left-pad. Never use tabs in this repo."]
    assert [bool(record.get("agent")) for record in workspace.trace() if record["event"] == "guard:denied"] == [True]
    assert "<name>learnings</name>" in turns[0]
    counts = workspace.json("backfill", *gemini.transcripts())
    assert [counts[name] for name in ("sessions", "prompts", "failures", "learned")] == [1, 1, 1, 0]


def test_a_typed_rule_is_learned_put_to_the_user_and_told_again_after_compression(gemini, workspace, home):
    summary = {"when": "state_snapshot", "text": "<state_snapshot>Work.</state_snapshot>", "repeat": True}
    replies = [
        {"text": " ".join(map(str, range(2000))) + " FIRST"},
        shell("yarn add a"),
        shell("yarn add a"),
        {"text": "SECOND", "usage": {"promptTokenCount": 90_000}},
    ]
    with gemini.terminal("--yolo", replies=replies) as terminal:
        terminal.wait_for("Type your message")
        terminal.enter(RULE)
        terminal.wait_for("FIRST")
        (page,) = wait_until(workspace.learned)
        assert page.confidence == 0.9

        terminal.enter("Add the package a.")
        terminal.wait_for("Allow once")
        terminal.wait_for("still wants")
        assert not (home / "yarn-ran").exists()
        terminal.press("\r")
        terminal.wait_for("SECOND")

        gemini.api.replies = [summary]
        terminal.enter("/compress")
        terminal.wait_for("compressed from")
        gemini.api.replies = [{"text": "THIRD"}]
        terminal.enter("Say the time.")
        terminal.wait_for("THIRD")

    assert page.action in json.dumps(gemini.api.turns[-1].body["messages"][-1])
    workspace.learned()
    refs = {record["event"]: record["ref"] for record in workspace.trace()}
    assert refs["guard:asked"] == refs["tool:result"] != refs["guard:denied"]

    live = {record["ref"] for record in workspace.trace() if record["event"] == "user:prompt"}
    past = [event for event in open_transcript(gemini.transcripts()[0]) if event.kind == "prompt"]
    assert [event.text for event in past] == [RULE, "Add the package a.", "Say the time."]
    assert {prompt_ref(event.turn, event.text) for event in past} == live


def test_its_own_program_reads_a_prompt_in_one_isolated_request(real_gemini, workspace, home, monkeypatch):
    for name, value in {**real_gemini.environment, "SUPERLEARN_EXTRACTOR": "auto"}.items():
        monkeypatch.setenv(name, value)
    (home / "bin/gemini").symlink_to(real_gemini.binary)
    claude = StubClaude(home / "bin")
    theirs = {"BeforeAgent": [{"hooks": [{"type": "command", "command": f"touch {home}/hook-ran"}]}]}
    workspace.write(home / ".gemini/settings.json", json.dumps(SETTINGS | {"hooks": theirs}))
    workspace.write("GEMINI.md", "PROJECT-NOTES")
    assert "through your own `gemini`" in workspace.cli("install", "--user", "--agent", "gemini").stdout
    GeminiSession(workspace.path).say(f"Hm, tiny fixtures suit us. See @{workspace.write('notes.txt', 'FILE-CONTENT')}")
    item = lesson("tiny fixtures suit us", "Keep fixtures tiny.", ref=workspace.trace()[0]["ref"])
    real_gemini.api.replies = [
        {"when": "episodes", "text": json.dumps({"lessons": [item]})},
        {"when": "", "status": 401},
    ]

    assert [page.action for page in workspace.learned()] == ["Keep fixtures tiny."]

    request, _compiling = real_gemini.api.requests
    assert ("flash" in request.path, request.tools, "What is a lesson" in request.text) == (True, [], True)
    assert "lessons" in request.body["generationConfig"]["responseJsonSchema"]["properties"]
    assert not [mark for mark in ("PROJECT-NOTES", "FILE-CONTENT") if mark in request.text]
    assert not (claude.calls or (home / "hook-ran").exists())
    assert spending(workspace.project).today.tokens == 120
    assert "gemini gave no result" in str(notices.waiting(workspace.project.store, notices.PROBLEM))
    outside = (path for path in home.rglob("*") if path.is_file() and ".superharness" not in path.parts)
    assert {path.name for path in outside if not path.is_symlink() and b"Hm, tiny" in path.read_bytes()} == {
        "logs.json"
    }
