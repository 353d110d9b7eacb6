import itertools
import os
import shutil
import sys

import pytest
from support.reviews import ARCHIVE, FLAGS, MONEY, log, proposals, resolution, row, rows, snapshot, stored, text_of
from support.workspace import DATA

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
KILLED = 9


def start(work):
    if child := os.fork():
        return child
    status = 1
    try:
        work()
        status = 0
    finally:
        os._exit(status)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def run_until_write(workspace, arguments, step, to=""):
    """Dies, with no clean-up, just before the write with this number. Only an append or a rename shows to a reader."""
    steps = itertools.count()

    def watch(event, details):
        writes = event in ("os.rename", "os.remove") or (event == "open" and details[2] & os.O_APPEND)
        if writes and to in str(details) and next(steps) == step:
            os._exit(KILLED)

    return status_of(start(lambda: (sys.addaudithook(watch), workspace.cli(*arguments))))


def check_every_kill(workspace, home, *arguments):
    def outcome():
        files = snapshot(workspace.path)
        return {
            name: data for name, data in files.items() if not name.startswith(".superh") or name.endswith("pnpm.md")
        }

    saved = shutil.copytree(home, home.parent / "saved", ignore=shutil.ignore_patterns("*.sample"))
    workspace.cli(*arguments)
    expected = outcome()
    for step in itertools.count():
        for folder in home.iterdir():
            shutil.rmtree(folder)
        shutil.copytree(saved, home, dirs_exist_ok=True)
        if (status := run_until_write(workspace, arguments, step)) != KILLED:
            break
        workspace.cli(*arguments)
        assert outcome() == expected, f"killed at write {step}"
    assert status == 0 and step >= 3


@pytest.mark.parametrize("verb", ["--accept", "--reject"])
def test_a_decision_killed_at_any_write_ends_the_same(workspace, home, verb):
    log(workspace, *rows(3), row(1, "raw-sql"), resolution(2, category="raw-sql"), row(1, "long-method"))
    check_every_kill(workspace, home, "propose", verb, MONEY)


def test_a_promotion_killed_at_any_write_ends_the_same(workspace, home):
    workspace.write_page("pnpm", "Use pnpm, not npm.", confidence=0.9, evidence=3)
    workspace.index()
    check_every_kill(workspace, home, "propose", "--accept", proposals(workspace)[0]["cluster_id"])


def test_an_import_killed_at_any_write_ends_the_same(workspace, home):
    check_every_kill(workspace, home, "finding", "import", DATA / "findings" / "bandit.sarif")


def test_findings_added_during_archiving_are_each_kept_once(workspace):
    def add(writer):
        for number in range(15):
            workspace.cli("finding", "add", *FLAGS, "--covered-by", "Q1", "--message", f"{writer} {number}")

    writers = [start(lambda name=name: add(name)) for name in "ab"]
    for _ in range(15):
        workspace.cli("propose", "--apply")
    assert [status_of(child) for child in writers] == [0, 0]
    workspace.cli("propose", "--apply")
    messages = [entry["message"] for entry in stored(workspace, ARCHIVE)]
    assert sorted(messages) == sorted(f"{writer} {number}" for writer in "ab" for number in range(15))


def test_a_plan_that_came_with_a_clone_is_not_carried_out(workspace, home):
    log(workspace, *rows(3))
    assert run_until_write(workspace, ("propose", "--accept", MONEY), 0, to="rules/float-money.md") == KILLED
    assert list(workspace.store.glob("local/decision-*.json"))
    (home / ".superlearn" / "token").unlink()
    workspace.cli("propose", "--apply")
    assert not text_of(workspace, ".claude/rules/float-money.md")
