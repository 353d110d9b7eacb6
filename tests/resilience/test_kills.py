"""Each writer is killed at every file operation in turn, then run again."""

import itertools
import json
import os
import shutil
import sys

import pytest
from support.workspace import candidate

KILLED = 9
CENTS, PNPM = "Store money as integer cents.", "Use pnpm, not npm."

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def changes_a_file(event, arguments):
    if event == "open":
        return isinstance(arguments[0], str) and bool(arguments[2] & os.O_CREAT)
    return event in ("os.rename", "os.remove", "os.rmdir", "os.truncate")


def was_killed_at(step, workspace, arguments):
    """Runs the command in a fork that dies, with no clean-up, just before its `step`th file operation."""
    child = os.fork()
    if child == 0:
        try:
            steps = itertools.count(1)
            sys.addaudithook(lambda *event: changes_a_file(*event) and next(steps) == step and os._exit(KILLED))
            workspace.cli(*arguments)
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == KILLED


def pages_of(workspace):
    return {path.name: path.read_text() for path in workspace.shelf.glob("*.md")}


def prompts(*texts):
    record = {"event": "user:prompt", "session": "a"}
    lines = (
        record | {"ts": f"2099-01-01T08:00:0{n}Z", "ref": f"{n:016x}", "text": text} for n, text in enumerate(texts)
    )
    return "".join(json.dumps(line) + "\n" for line in lines)


@pytest.mark.parametrize(
    "arguments",
    [
        ("summarize",),
        ("learn", PNPM, "--on-conflict", "supersede"),
        ("forget", "npm", "cents"),
        ("import", "learnings.jsonl"),
        ("index",),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_killed_run_repeated_gives_the_same_pages(workspace, home, tmp_path, monkeypatch, arguments):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # a kill doesn't need it, and it is slow
    workspace.admit(candidate("Use npm.", "rule", topic="npm"), candidate(CENTS, topic="cents"))
    workspace.write(
        "learnings.jsonl", "\n".join(json.dumps({"insight": text}) for text in (CENTS, "Indent with tabs."))
    )
    rules = workspace.write("CLAUDE.md", "- Never edit `vendor/`.\n")
    if arguments[0] == "index":
        workspace.cli("import", rules)
        rules.write_text("- Never run `terraform apply`.\n")
    if arguments[0] == "summarize":
        workspace.write(".superharness/trace.jsonl", prompts(f"Always {PNPM.lower()}", f"Always {CENTS.lower()}"))
    shutil.copytree(home, tmp_path / "start")
    before = pages_of(workspace)
    workspace.cli(*arguments)
    expected = pages_of(workspace)
    assert expected != before
    for step in itertools.count(1):
        for folder in (workspace.store, home / ".superlearn"):
            shutil.rmtree(folder)
            shutil.copytree(tmp_path / "start" / folder.relative_to(home), folder)
        if not was_killed_at(step, workspace, arguments):
            break
        workspace.cli(*arguments, exit_code=(0, 1) if arguments[0] == "forget" else 0)
        assert pages_of(workspace) == expected, f"killed at operation {step}"
        assert not (workspace.store / "local/journal.json").exists()
    assert step > 10
