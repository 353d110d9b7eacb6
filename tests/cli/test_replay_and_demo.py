import json

import pytest
from support.workspace import DATA

from superlearn.clients.claude.adapter import HOOKS

PROMPT = {"hook_event_name": "UserPromptSubmit", "prompt": "No, use pnpm here, never npm."}
NPM = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "npm install zod"}}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_recorded_payload_replays_cleanly_and_leaves_nothing(workspace, home):
    workspace.write_page("use-pnpm", "Use pnpm, not npm.")
    files, before = sorted((DATA / "payloads").glob("*.json")), contents(home)
    results = workspace.json("replay", *files)
    assert [result["error"] for result in results] == [""] * len(files)
    assert {result["event"] for result in results if result["ran"]} == set(HOOKS)
    by_name = {file.stem: result for file, result in zip(files, results, strict=True)}
    assert by_name["PostToolUse.Edit"]["trace"][0]["target"] == "src/app.py"
    assert not by_name["CwdChanged"]["ran"]
    assert contents(home) == before


def test_replay_shows_input_answer_trace_and_time(workspace):
    workspace.cli("learn", "Always use pnpm, never npm.")
    shown = workspace.cli("replay", "-", stdin=json.dumps(NPM)).stdout
    assert all(part in shown for part in ("Bash npm install zod", "deny", "Always use pnpm", "guard:denied", " ms"))


def test_the_copy_judges_pages_by_the_real_files(workspace):
    workspace.write("api/schema.sql", "")
    workspace.write_page("schema", "Regenerate the client after changing it.", files=["api/schema.sql"], confidence=0.5)
    edit = {**NPM, "tool_name": "Edit", "tool_input": {"file_path": str(workspace.path / "api/schema.sql")}}
    payloads = json.dumps([{"hook_event_name": "SessionStart", "source": "startup"}, edit])
    assert "Regenerate" in workspace.json("replay", "-", stdin=payloads)[1]["context"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_write_uses_the_real_store(workspace, encoding):
    lines = f"{json.dumps(PROMPT)}\r\n\r\n{json.dumps({'hook_event_name': 'SessionEnd'})}\r\n"
    workspace.write("saved.jsonl", lines.encode(encoding))
    results = workspace.json("replay", "--write", "saved.jsonl")
    assert [record["event"] for record in results[1]["trace"]] == ["session:end"]
    assert "pnpm" in workspace.learned()[0].action


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no payload"), ("{", "not JSON"), (json.dumps(PROMPT) + "\n{}", ":2: is not a hook")]
)
def test_a_bad_file_is_named_and_nothing_runs(workspace, text, cause):
    workspace.write("bad.json", text)
    error = workspace.cli("replay", "--write", "bad.json", exit_code=1).stderr
    assert "bad.json" in error
    assert cause in error
    assert not workspace.store.exists()


def test_the_demo_learns_tells_and_stops_without_touching_the_home(workspace, home, monkeypatch):
    monkeypatch.setenv("SUPERLEARN_DISABLE", "1")
    before = contents(home)
    learned, told, repeated = workspace.cli("demo").stdout.split("\n\n2. ")[1].replace("\n4. ", "\n3. ").split("\n3. ")
    assert "uv run pytest" in learned
    assert "pnpm" in told
    assert "$ npm install zod\n  stopped" in repeated
    assert contents(home) == before
