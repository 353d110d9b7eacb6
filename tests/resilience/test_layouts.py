"""The ways in which people really keep a repository."""

import os
import shutil
import time

import pytest
from support.workspace import DATA, Workspace, candidate, wait_until

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.hooks import freshness
from superlearn.memory.backup import copies_folder
from superlearn.pages.project import Project
from superlearn.upkeep.forget import forget
from superlearn.upkeep.teach import stated_rules, teach

RULE, CENTS, TABS = "Always use pnpm, never yarn.", "Always store money as integer cents.", "Use tabs."


def actions(workspace):
    return {page["action"] for page in workspace.json("list")}


def is_guarded(session):
    return bool(session.about_to_run("yarn add zod").decision)


@pytest.fixture(params=["bare", "bare beside its worktrees", "separate"])
def checkouts(request, workspace, home):
    """Two checkouts of one repository."""
    top, one = home / "shop", Workspace(home / "shop/one")
    top.mkdir()
    if request.param == "separate":
        workspace.git("clone", "-q", f"--separate-git-dir={top / 'shop.git'}", ".", str(one.path))
    else:
        name = "shop.git" if request.param == "bare" else ".bare"
        workspace.git("clone", "-q", "--bare", ".", str(top / name))
        if name == ".bare":
            (top / ".git").write_text("gitdir: ./.bare\n")
        Workspace(top / name).git("worktree", "add", "-q", str(one.path))
    return one, one.worktree("two")


def test_worktrees_share_one_store(checkouts):
    one, two = checkouts
    one.cli("learn", RULE)
    two.cli("learn", CENTS)
    assert actions(one) == actions(two) == {RULE, CENTS}
    assert is_guarded(two.session())
    assert one.git("status", "--porcelain") == two.git("status", "--porcelain") == ""


def test_the_stores_that_worktrees_had_are_united(checkouts, home):
    one, two = checkouts
    for each, rules in ((one, (RULE, "Sign commits.")), (two, (RULE, CENTS, TABS))):
        own = Project(Store(str(each.path)))
        teach(own, [rule for text in rules for rule in stated_rules(own, text)], lambda conflict: "separate")
    two.write(".superharness/config.toml", 'extractor = "offline"\ndaily_tokens = 5\n')
    one.write(".superharness/config.toml", "daily_tokens = 9\n")
    forget(own, ["use-tabs"])
    session = two.session()
    session.say("Never push to main.")
    assert is_guarded(session)

    one.cli("summarize", "--wait")
    assert actions(one) == actions(two) == {RULE, CENTS, "Sign commits.", "Never push to main."}
    assert len(one.pages()["use-pnpm-never-yarn"].evidence) == 2
    assert is_guarded(session) and not (two.path / ".superharness").exists()
    assert "by hand" not in "".join(path.read_text() for path in one.store.glob("local/changes/*"))
    assert one.json("config")["daily_tokens"] == 5
    assert one.cli("forget", "use-tabs").stdout == "use-tabs is already forgotten.\n"
    assert one.json("restore")["restored"] == []
    assert len(list(home.glob(".superlearn/projects/*/learnings/use-pnpm*"))) == 1


def test_a_worktree_whose_pages_git_tracks_keeps_them(checkouts):
    _, two = checkouts
    two.write(".superharness/spec/learnings/tabs.md", TABS)
    two.git("add", ".")
    two.git("commit", "-qm", "Add a page")
    assert actions(two) == {TABS} and two.git("status", "--porcelain") == ""


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_the_branch_of_a_reftable_repository(workspace, hashes):
    """The tables were written by git 2.56: on main with many refs, then on a new branch."""
    tables = shutil.copytree(DATA / "reftable" / hashes, workspace.path / ".git/reftable")
    workspace.write(".git/HEAD", "ref: refs/heads/.invalid\n")
    workspace.session().ran("make")
    assert workspace.trace()[0]["branch"] == "release/größe"
    oldest = (tables / "tables.list").read_text().split()[0]
    (tables / "tables.list").write_text(oldest)
    assert workspace.project.store.branch() == "main"
    (tables / oldest).write_bytes((tables / oldest).read_bytes()[:40])
    assert workspace.project.store.branch() == ""


def test_a_repository_of_another_owner_stays_clean_and_untrusted(workspace, monkeypatch):
    workspace.write(".superharness/trace.jsonl", "")
    workspace.git("add", ".")
    workspace.git("commit", "-qm", "Add a trace")
    with monkeypatch.context() as patch:
        patch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
        assert workspace.git("rev-parse", "HEAD", check=False) == ""
        workspace.cli("install")
        assert workspace.project.tracked_records == [".superharness/trace.jsonl"]
    assert workspace.git("status", "--porcelain") == ""


def test_a_stash_of_everything_comes_back_and_what_was_said_meanwhile_is_learned(workspace):
    session = workspace.session()
    session.say(RULE)
    workspace.learned()
    session.ran("make")
    workspace.git("stash", "-a")
    session.ran("git stash -a")
    session.say(CENTS)
    assert workspace.cli("list", "--json").stdout.strip() == "[]" and "restore" not in workspace.cli("list").output
    workspace.git("stash", "pop")
    assert {page.action for page in workspace.learned()} == {RULE, CENTS}
    assert workspace.json("restore")["restored"] == []


def test_an_empty_folder_can_still_be_cloned_into_and_keeps_its_lessons(workspace, home):
    new = Workspace(home / "new")
    new.path.mkdir()
    session = new.session()
    session.say(RULE)
    assert [page.action for page in new.learned()] == [RULE]
    new.git("clone", "-q", str(workspace.path), ".")
    session.ran("git clone")
    assert is_guarded(session)
    assert actions(new) == {RULE} and is_guarded(session)
    assert new.store == new.path / ".superharness" and not list(home.glob(".superlearn/projects/*/waiting"))


def test_a_rule_in_the_prompt_that_fills_an_empty_folder_is_learned_at_the_end_of_that_turn(home):
    new = Workspace(home / "new")
    new.path.mkdir()
    session = new.session()
    session.say(f"{RULE} Then set the app up.")
    new.write("package.json", "{}")
    session.edited("package.json")
    session.stop()
    wait_until(lambda: is_guarded(session))
    assert [page.path.parent for page in new.learned()] == [new.path / ".superharness/spec/learnings"]


def test_what_was_typed_in_an_abandoned_empty_folder_expires(workspace, home):
    (home / "new").mkdir()
    Workspace(home / "new").session().say("What time is it?")
    (stand_in,) = home.glob(".superlearn/projects/*/waiting")
    for path in (stand_in, *stand_in.iterdir()):
        os.utime(path, (0, 0))
    workspace.learned()
    assert not stand_in.exists()


@pytest.mark.parametrize("path", ["code/app", "container"])
def test_a_container_and_its_host_leave_each_other_their_guards(workspace, home, monkeypatch, path):
    """Each side sees the folder only at its own path."""
    workspace.cli("learn", f"{RULE} Always deploy through zanzibar.")
    session = workspace.session()
    inside = Workspace(workspace.path.rename(home / path))
    with monkeypatch.context() as patch:
        patch.setenv("SUPERLEARN_HOME", str(home / "container-home"))
        inside.cli("learn", CENTS)
        inside.cli("forget", "deploy-zanzibar")
    inside.path.rename(workspace.path)
    assert is_guarded(session)
    assert workspace.json("restore")["restored"] == []
    assert not [file for file in home.rglob("*") if file.is_file() and b"zanzibar" in file.read_bytes()]


@pytest.mark.parametrize("path", ["code/app", "elsewhere"])
def test_two_machines_with_one_home_leave_each_other_their_backups(workspace, home, monkeypatch, path):
    workspace.admit(candidate(RULE, "rule", topic="pnpm"))
    away = workspace.path.rename(home / "away")
    Workspace(away).git("clone", "-q", ".", str(home / path))
    other = Workspace(home / path)
    with monkeypatch.context() as patch:
        patch.setattr("superlearn.memory.backup._this_machine", lambda: "other")
        assert other.json("restore", "--discard")["discarded"] == ["pnpm"]
        other.cli("learn", CENTS)
        assert other.json("restore")["restored"] == []
        theirs = copies_folder(other.project)
    shutil.rmtree(other.path)
    away.rename(workspace.path)
    workspace.git("clean", "-fdxq")
    assert workspace.json("restore")["restored"] == ["pnpm"]
    assert len(list(theirs.iterdir())) == 1


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs a list of open files")
def test_a_starting_session_leaves_the_cache_closed_while_it_waits(workspace):
    workspace.cli("learn", RULE)
    workspace.write_page("tabs", TABS)
    store, held = workspace.project.store, []

    def instead_of_waiting(seconds):
        held.extend(os.path.realpath(f"/proc/self/fd/{name}") for name in os.listdir("/proc/self/fd"))
        monkeypatch.undo()
        workspace.index()

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(freshness, "_start_indexing", lambda store: True)
        monkeypatch.setattr(time, "sleep", instead_of_waiting)
        assert freshness.fresh_cache(store).card("tabs")
    assert held and store.cache not in held


def test_a_cache_that_a_hook_has_open_on_windows_is_replaced_a_moment_later(workspace, monkeypatch):
    replace, refusals = files.replace, [PermissionError(13, "Access is denied")]
    refusals[0].winerror = 5

    def on_windows(path, *arguments, **options):
        if "cache-" in path and refusals:
            raise refusals.pop()
        replace(path, *arguments, **options)

    monkeypatch.setattr(files, "replace", on_windows)
    workspace.cli("learn", RULE)
    assert not refusals and is_guarded(workspace.session())
