import dataclasses
import datetime
import os
import shutil
import subprocess
import sys

import pytest
from support.made_up_secrets import SECRETS
from support.workspace import Workspace, candidate

from superlearn.memory.editing import editing
from superlearn.memory.gate import admit
from superlearn.pages.errors import SuperlearnError
from superlearn.summarizer.run import summarize

RULE, CENTS = "Always use pnpm, never yarn.", "Always store money as integer cents."


@pytest.mark.parametrize("pattern", ["learn-state.json", "local/*", "local/contexts/*", "session-state/*"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"\xff\x00{" * 999], ids=["torn", "noise"]
)
def test_damaged_derived_files_cost_no_lesson(workspace, pattern, damage):
    session = workspace.session()
    session.say(RULE)
    workspace.learned()
    for path in filter(lambda path: path.is_file(), list(workspace.store.glob(pattern))):
        path.write_bytes(damage(path.read_bytes()))
    session.say(CENTS)
    assert len(workspace.learned()) == 2
    assert session.about_to_run("yarn add a").decision == "deny"


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(workspace):
    workspace.admit(candidate(CENTS, "rule"))
    workspace.session().say(RULE)
    limited = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *workspace.command_line("summarize")]
    run = subprocess.run(limited, capture_output=True, text=True)
    assert run.returncode == 1
    assert ".superharness" in run.stderr and "Traceback" not in run.stderr
    assert len(workspace.learned()) == 2


def test_a_clock_that_jumps_back_loses_nothing(workspace):
    session = workspace.session()
    past = dataclasses.replace(workspace.project, now=lambda: datetime.datetime(2001, 1, 1).astimezone())
    for prompt in (RULE, CENTS):
        session.say(prompt)
        summarize(past)
    assert len(workspace.learned()) == len(list(workspace.store.glob("trace.archive/processed-*"))) == 2


@pytest.mark.parametrize("forgotten", [False, True])
def test_what_a_clock_that_ran_ahead_wrote_does_not_outrank_the_user(workspace, forgotten):
    later = datetime.datetime.now().astimezone() + datetime.timedelta(days=400)
    with editing(dataclasses.replace(workspace.project, now=lambda: later), "test") as memory:
        admit(memory, candidate(RULE, "rule", date=later.date(), topic="pnpm"))
        if forgotten:
            memory.remove("pnpm")
    said = RULE if forgotten else "Always use yarn, never pnpm."
    workspace.admit(candidate(said, "rule", ts=workspace.project.timestamp()))
    assert [page.action for page in workspace.pages().values() if page.status == "active"] == [said]


def test_a_rule_that_cannot_be_recorded_is_not_lost_in_silence(workspace):
    (workspace.project.make() / "trace.jsonl").mkdir()
    assert "could not be recorded" in workspace.session().say(RULE).message


def test_a_full_shelf_refuses_one_more_and_keeps_the_rest(workspace, monkeypatch):
    for module in ("pages.shelves", "memory.editing"):
        monkeypatch.setattr(f"superlearn.{module}.SHELF_LIMIT", 1)
    workspace.admit(candidate(RULE, "rule"))
    assert "is full" in workspace.cli("learn", CENTS, exit_code=1).stderr
    assert len(workspace.pages()) == 1


def test_an_imported_page_loses_its_secrets(workspace):
    text, secret = SECRETS["github"]
    page = workspace.write_page("deploy", f"Deploy with {text}.", folder=workspace.path)
    workspace.cli("import", page)
    assert secret not in workspace.pages()["deploy"].path.read_text()


def test_a_moved_project_keeps_its_pages(workspace, home):
    workspace.admit(candidate(RULE, "rule"))
    moved = Workspace(workspace.path.rename(home / "moved"))
    moved.index()
    assert "pnpm" in moved.session().start().context


def test_a_project_deleted_mid_edit_is_named_and_not_revived(workspace):
    with pytest.raises(SuperlearnError, match="app"), editing(workspace.project, "test") as memory:
        admit(memory, candidate(RULE, "rule"))
        shutil.rmtree(workspace.path)
    assert not workspace.path.exists()


def test_state_from_a_newer_release_is_refused_and_kept(workspace):
    workspace.admit(candidate(RULE, "rule"))
    state = workspace.store / "local/state.sqlite"
    data = state.read_bytes()
    state.write_bytes(newer := data[:60] + (99).to_bytes(4) + data[64:])
    assert "newer superlearn" in workspace.cli("index", exit_code=1).stderr
    assert state.read_bytes() == newer


@pytest.mark.parametrize("line", ["<<: 3", "size: !!int many", "due: 2026-02-30"])
def test_an_odd_header_does_not_hold_up_a_merge(workspace, line):
    page = workspace.write(workspace.shelf / "cents.md", f"---\nconfidence: 0.5\n{line}\n---\n## Action\n{CENTS}\n")
    workspace.admit(candidate(CENTS))
    assert workspace.pages()["cents"].confidence == 0.7
    assert line.rpartition(" ")[2] in page.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8_is_refused_by_name(workspace, home):
    workspace.write_page(os.fsdecode(b"caf\xe9"), CENTS)
    workspace.write_page("fine", RULE)
    assert "not valid UTF-8" in workspace.json("index")["broken"][0]
    assert "not valid UTF-8" in Workspace.create(home / os.fsdecode(b"caf\xe9")).cli("list", exit_code=1).stderr
