"""Each writer is killed at every file operation in turn, then run again."""

import itertools
import json
import os
import shutil
import sys

import pytest
from support.guards import decision
from support.stub_claude import StubClaude, check
from support.workspace import candidate

from superlearn.clients.choice import choose_model
from superlearn.model.calling import call_for_some
from superlearn.model.consent import mark_told

KILLED = 9
CENTS, PNPM = "Store money as integer cents.", "Use pnpm, not npm."

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def changes_a_file(event, arguments):
    if event == "open":
        return isinstance(arguments[0], str) and bool(arguments[2] & os.O_CREAT)
    return event in ("os.rename", "os.remove", "os.rmdir", "os.truncate")


def finishes_a_write(event, arguments):
    """Fewer steps, for a command that reaches its files through code that the others try in full."""
    return event == "os.rename" and not os.path.basename(arguments[1]).startswith(("parsed-", "built-", "root"))


def was_killed_at(step, workspace, arguments, counts):
    """Runs the command in a fork that dies, with no clean-up, just before its `step`th file operation."""
    child = os.fork()
    if child == 0:
        try:
            steps = itertools.count(1)
            sys.addaudithook(lambda *event: counts(*event) and next(steps) == step and os._exit(KILLED))
            workspace.cli(*arguments)
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == KILLED


def after_each_kill(workspace, home, start, arguments, counts=changes_a_file):
    """Yields each step at which the command was killed, every time from the files in `start`."""
    for step in itertools.count(1):
        for folder in (workspace.store, home / ".superlearn"):
            shutil.rmtree(folder)
            shutil.copytree(start / folder.relative_to(home), folder)
        if not was_killed_at(step, workspace, arguments, counts):
            break
        yield step
        assert not (workspace.store / "local/journal.json").exists()
    assert step > (10 if counts is changes_a_file else 5)


@pytest.fixture(autouse=True)
def _no_syncing(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # a kill doesn't need it, and it is slow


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
def test_a_killed_run_repeated_gives_the_same_pages(workspace, home, tmp_path, arguments):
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
    for step in after_each_kill(workspace, home, tmp_path / "start", arguments):
        workspace.cli(*arguments, exit_code=(0, 1) if arguments[0] == "forget" else 0)
        assert pages_of(workspace) == expected, f"killed at operation {step}"


def test_a_killed_undo_happens_whole_or_not_at_all(workspace, home, tmp_path):
    workspace.admit(candidate("Use npm.", "rule", topic="npm"))
    expected = pages_of(workspace)
    workspace.cli("learn", PNPM, "--on-conflict", "supersede")
    before = pages_of(workspace)
    shutil.copytree(home, tmp_path / "start")
    for step in after_each_kill(workspace, home, tmp_path / "start", ["undo"], finishes_a_write):
        workspace.index()
        if pages_of(workspace) == before:
            workspace.cli("undo")
        assert pages_of(workspace) == expected, f"killed at operation {step}"
        assert [each["topic"] for each in workspace.json("undo", "--dry-run")] == ["npm"]


@pytest.fixture
def model(workspace, home, monkeypatch):
    """It compiles the one page there is."""
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    monkeypatch.setenv("PATH", f"{home / 'bin'}{os.pathsep}{os.defpath}")
    stub = StubClaude(home / "bin")
    stub.compiles({"merging": {"checks": [check({"run": ["gh pr merge"]}, ["gh pr merge 3"], ["gh pr view"])]}})
    mark_told(workspace.project, choose_model(workspace.project))
    workspace.cli("config", "set", "--user", "daily_dollars", "5")  # a call that was cut off counts at its dearest
    workspace.admit(candidate("Leave the merging to me.", "rule", topic="merging"))
    return stub


def test_a_killed_compile_repeated_gives_the_same_checks(workspace, home, tmp_path, model):
    shutil.copytree(home, tmp_path / "start")
    workspace.learned()
    expected = pages_of(workspace)
    for step in after_each_kill(workspace, home, tmp_path / "start", ["summarize", "--wait"], finishes_a_write):
        workspace.learned()
        assert (pages_of(workspace), decision(workspace, "gh pr merge")) == (expected, "deny"), f"killed at {step}"
        assert [each["outcome"] for each in workspace.json("undo", "--dry-run")] == ["removed"]


@pytest.mark.parametrize("change", ["undo", "reword"])
def test_checks_that_arrive_after_their_wording_has_gone_stop_nothing(workspace, model, monkeypatch, change):
    def change_meanwhile(*arguments):
        answer, path = call_for_some(*arguments), workspace.shelf / "merging.md"
        if change == "undo":
            workspace.cli("undo")
        else:
            path.write_text(path.read_text().replace("Leave the merging to me.", "Merge once CI is green."))
        return answer

    monkeypatch.setattr("superlearn.summarizer.compiling.run.call_for_some", change_meanwhile)
    assert [page.checks for page in workspace.learned()] == ([] if change == "undo" else [[]])
    assert model.compile_calls and decision(workspace, "gh pr merge") is None
