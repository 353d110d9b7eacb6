"""The copy of the pages under the user's home."""

import os
import shutil

import pytest
from support.workspace import Workspace, candidate, wait_until

from superlearn.memory.backup import copies_folder

RULE, CENTS = "Always use pnpm, never yarn.", "Always store money as integer cents."


@pytest.fixture
def clone(workspace, home):
    workspace.admit(candidate(RULE, "rule", topic="pnpm"))
    workspace.git("clone", "-q", ".", str(home / "clone"))
    return Workspace(home / "clone")


def test_a_clone_elsewhere_is_offered_the_pages_of_a_checkout_that_is_gone(workspace, clone):
    shutil.rmtree(workspace.path)
    wait_until(lambda: "superlearn restore" in clone.session().start().message)
    assert clone.json("restore")["restored"] == ["pnpm"]
    assert clone.pages()["pnpm"].action == RULE


def test_a_second_checkout_takes_nothing_from_the_first(clone):
    assert clone.json("restore")["restored"] == []


def test_another_repository_is_not_offered_them(workspace, clone):
    shutil.rmtree(workspace.path)
    clone.git("commit", "-q", "--amend", "--allow-empty", "-m", "Another start")
    assert clone.json("restore")["restored"] == []


@pytest.mark.parametrize("in_git", [True, False])
def test_forgetting_after_a_move_leaves_no_copy(workspace, home, in_git):
    if not in_git:
        shutil.rmtree(workspace.path / ".git")
    workspace.admit(candidate(RULE, "rule", topic="pnpm"), candidate(CENTS, "rule"))
    moved = Workspace(workspace.path.rename(home / "moved"))
    moved.cli("forget", "pnpm")
    assert [path for path in home.rglob("*") if path.is_file() and b"never yarn" in path.read_bytes()] == []
    assert moved.json("restore")["restored"] == []


def test_a_second_loss_does_not_overwrite_the_first(workspace):
    for action in (RULE, CENTS):
        workspace.admit(candidate(action, "rule", topic="rule"))
        shutil.rmtree(workspace.store)
    workspace.cli("restore")
    assert {page.action for page in workspace.pages().values()} == {RULE, CENTS}


def test_a_backup_that_cannot_be_written_holds_nothing_up_and_catches_up(workspace):
    obstacle = workspace.write(workspace.project.make_home() / "projects", "")
    workspace.admit(candidate(RULE, "rule"))
    workspace.admit(candidate(CENTS, "rule"))
    assert "spare copy" in workspace.session().start().message
    obstacle.unlink()
    workspace.index()
    assert len(list(copies_folder(workspace.project).iterdir())) == 2
    assert workspace.session().start().message == ""


def test_learn_backs_up_what_was_done_by_hand_without_listing_the_copies(workspace, monkeypatch):
    workspace.admit(candidate(RULE, "rule", topic="pnpm"), candidate(CENTS, "rule", topic="cents"))
    (workspace.shelf / "cents.md").unlink()
    workspace.write_page("pnpm", "Use bun.")
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda folder: listed.append(str(folder)) or scandir(folder))
    workspace.cli("learn", "Use tabs.")
    copies = copies_folder(workspace.project)
    assert listed and str(copies) not in listed
    assert {path.name: path.read_text() for path in copies.iterdir()} == {
        name: (workspace.shelf / name).read_text() for name in ("pnpm.md", "use-tabs.md")
    }
