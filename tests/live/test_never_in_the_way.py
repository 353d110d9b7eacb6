import json
import os
import subprocess
import sys

import pytest
from support.workspace import DATA, candidate

from superlearn.clients.claude.adapter import CLAUDE, HOOKS
from superlearn.clients.client import shipped
from superlearn.pages.files import locked

BAD_INPUT = [b"", b"{", b"[]", b"\xff\x00", b'{"session_id": 3}', b"[" * 100_000, b'{"conversation_id": "a"}']
SLOW_MODULES = {"re", "json", "typing", "pathlib", "dataclasses", "datetime", "hashlib", "contextlib", "subprocess"}


@pytest.mark.parametrize("event", HOOKS)
def test_bad_input_is_met_with_silence(workspace, event):
    for stdin in BAD_INPUT:
        run = subprocess.run(
            [sys.executable, "-I", "-S", (shipped("hooks") / HOOKS[event])], input=stdin, capture_output=True
        )
        assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")


@pytest.mark.parametrize("event", HOOKS)
def test_fields_of_the_wrong_type_are_no_error(workspace, event):
    wrong = {"prompt": 1, "tool_name": "Bash", "tool_input": [], "tool_response": "x", "tool_calls": [1], "error": {}}
    workspace.session().fire(event, **wrong)
    assert not (workspace.store / "local/errors.log").exists()


@pytest.mark.parametrize("whole", [True, False])
def test_a_hook_answers_while_stdin_stays_open(workspace, whole):
    payload = json.dumps({"session_id": "a", "cwd": str(workspace.path), "prompt": "Add a test."}).encode()
    with subprocess.Popen(["sh", "-c", CLAUDE.hook_command("UserPromptSubmit")], stdin=subprocess.PIPE) as hook:
        hook.stdin.write(payload if whole else payload[:20])
        hook.stdin.flush()
        assert hook.wait(timeout=30) == 0
    assert len(workspace.trace()) == whole


def test_held_locks_hold_no_hook_up(workspace):
    session, local = workspace.session(), workspace.project.make("local")
    with locked(local / "trace.lock", 0), locked(local / "pages.lock", 0), locked(local / "summarizer.lock", 0):
        session.ran("make")
        session.stop()
    assert [record["event"] for record in workspace.trace()] == ["tool:result", "agent:stop"]


@pytest.mark.parametrize("event", ["Stop", "PreCompact", "SessionEnd"])
def test_endings_never_block_or_add_context(workspace, event):
    session = workspace.session()
    session.say("Always use pnpm, never yarn.")
    assert set(session.fire(event, stop_hook_active=True).output) <= {"systemMessage"}


def test_rules_and_guards_work_on_a_full_disk(workspace):
    workspace.admit(candidate("Use pnpm, never yarn.", "rule"))

    def fire(event, **fields):
        payload = json.dumps({"session_id": "a", "cwd": str(workspace.path), **fields}).encode()
        run = subprocess.run(
            ["sh", "-c", f"ulimit -f 0; {CLAUDE.hook_command(event)}"], input=payload, capture_output=True
        )
        assert (run.returncode, run.stderr) == (0, b"")
        return run.stdout

    assert b"pnpm" in fire("UserPromptSubmit", prompt="Add a test.")
    assert b'"ask"' in fire("PreToolUse", tool_name="Bash", tool_input={"command": "yarn add a"})


def test_a_hook_logs_its_own_errors_to_a_capped_file(workspace):
    (workspace.project.make() / "trace.jsonl").mkdir()
    log = workspace.write(".superharness/local/errors.log", "old\n" * 100_000)
    workspace.session().ran("make")
    assert "IsADirectoryError" in log.read_text()
    assert log.stat().st_size < 1 << 17


def test_a_pipe_in_place_of_a_file_holds_no_hook_up(workspace):
    for name in ("config.toml", "learn-state.json", "trace.jsonl"):
        os.mkfifo(workspace.project.make() / name)
    assert workspace.session().stop().output == {}


def test_huge_input_is_cut_before_it_is_stored(workspace):
    session = workspace.session()
    session.say("word " * 4_000_000)
    session.ran("make", 1, "error: line\n" * 1_700_000)
    assert {"user:prompt", "tool:result"} <= {record["event"] for record in workspace.trace()}
    assert (workspace.store / "trace.jsonl").stat().st_size < 20_000


@pytest.mark.parametrize(
    "name",
    [
        "SessionStart.startup",
        "UserPromptSubmit.mid-turn",
        "PreToolUse.Bash",
        "PostToolUse.Bash",
        "PostToolBatch",
        "Stop",
    ],
)
def test_the_usual_path_loads_nothing_slow(workspace, name):
    workspace.admit(candidate("Use pnpm, never yarn.", "rule"))
    payload = json.loads((DATA / f"payloads/{name}.json").read_text()) | {"cwd": str(workspace.path)}
    command = [sys.executable, "-I", "-S", "-X", "importtime", (shipped("hooks") / HOOKS[payload["hook_event_name"]])]
    run = subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in run.stderr.splitlines()[1:]}
    assert loaded - sys.stdlib_module_names == {"superlearn"}
    assert not loaded & SLOW_MODULES
