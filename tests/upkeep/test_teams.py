import pytest
from support.workspace import Workspace, candidate

CENTS, PNPM = "Store money as integer cents.", "Use pnpm, not npm."


def commit(workspace):
    workspace.git("add", "-A")
    workspace.git("commit", "-qm", "Share")


@pytest.fixture
def clone(workspace, home):
    """A second person's clone of a project that has shared one page."""
    workspace.admit(candidate(PNPM, topic="pnpm"))
    workspace.cli("share", "pnpm")
    commit(workspace)
    workspace.git("clone", "-q", ".", str(home / "clone"))
    return Workspace(home / "clone")


def test_share_shows_git_one_file_without_quotes_and_commits_nothing(workspace):
    workspace.admit(candidate(CENTS, topic="cents"))
    assert "git add" in workspace.cli("share", "cents").stdout
    assert workspace.git("status", "--porcelain", "-uall") == "?? .superharness/team/cents.md\n"
    assert '"' not in (workspace.store / "team/cents.md").read_text()
    workspace.admit(candidate(CENTS))
    workspace.cli("share", "cents", "--with-quotes")
    text = (workspace.store / "team/cents.md").read_text()
    assert "evidence: 2" in text and text.count(f'"{CENTS}"') == 1
    assert len(workspace.json("list")) == 1


def test_share_writes_to_the_current_worktree(workspace):
    workspace.admit(candidate(CENTS, topic="cents"))
    other = workspace.worktree("feature")
    other.cli("share", "cents")
    assert other.git("status", "--porcelain", "-uall") == "?? .superharness/team/cents.md\n"
    assert workspace.git("status", "--porcelain") == ""


def test_strong_pages_are_suggested_but_not_one_machines_quirks(workspace):
    workspace.write_page("strong", CENTS, confidence=0.9)
    workspace.write_page("weak", PNPM)
    workspace.write_page("mine", "Use /opt/homebrew/bin/python3.", confidence=0.9)
    assert [page["topic"] for page in workspace.json("share")] == ["strong"]


def test_a_pulled_page_is_announced_once_and_guards(clone):
    clone.index()
    session = clone.session()
    assert "new from your team: pnpm" in session.start().message
    assert session.about_to_run("npm install").decision == "deny"
    clone.index()
    assert clone.session().start().message == ""


def test_contradicting_a_team_page_acts_for_this_user_until_shared(clone):
    (verdict,) = clone.admit(candidate("Use npm, not pnpm.", "rule"))
    assert clone.git("status", "--porcelain") == ""
    assert "to change it for all" in clone.session().start().message
    clone.cli("share", verdict.topic)
    assert "status: deprecated" in (clone.store / "team/pnpm.md").read_text()


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_clones_merge_to_both_sides_evidence(workspace, clone, style):
    for person in (workspace, clone):
        person.admit(candidate(PNPM))
        person.cli("share", "pnpm")
        commit(person)
    clone.git("-c", f"merge.conflictStyle={style}", "pull", "--no-rebase", check=False)
    page = clone.store / "team/pnpm.md"
    assert "<<<<<<<" in page.read_text()
    assert "<<<" not in clone.session().start().context
    assert clone.json("index")["repaired"] == [{"path": str(page), "to_choose": []}]
    assert "confidence: 0.85\nevidence: 3" in page.read_text() and "<<<" not in page.read_text()


def test_wording_that_both_changed_is_named_and_kept(workspace, clone):
    for person, version in ((workspace, "pnpm 9"), (clone, "pnpm 10")):
        page = person.store / "team/pnpm.md"
        page.write_text(page.read_text().replace("Use pnpm", f"Use {version}"))
        commit(person)
    clone.git("pull", "--no-rebase", check=False)
    assert "Choose its action" in clone.cli("index").stdout
    assert "pnpm 9" in page.read_text()
    assert (clone.pages()["pnpm"].action, clone.pages()["pnpm"].status) == ("Use pnpm 10, not npm.", "needs-review")


def test_sharing_a_quirk_of_one_machine_by_name_warns(workspace):
    workspace.write_page("socket", "The docker socket is at /Users/al/docker.sock.")
    assert "your machine" in workspace.cli("share", "socket").stdout


def test_index_keeps_naming_a_wording_that_nobody_chose(workspace):
    page = workspace.write_page("cents", "Store cents.")
    page.write_text(f"{page.read_text()}\n## The other branch's wording\naction: Store integers.\n")
    assert "cents.md still has" in workspace.cli("index").stdout


def test_the_sharer_hears_once_that_the_team_retired_their_page(workspace, clone):
    (verdict,) = clone.admit(candidate("Use npm, not pnpm.", "rule"))
    clone.cli("share", verdict.topic)
    commit(clone)
    assert "still wins" not in clone.session().start().message
    workspace.git("pull", "-q", str(clone.path))
    workspace.index()
    assert "your team retired pnpm, but your own copy still wins" in workspace.session().start().message
    workspace.index()
    assert workspace.session().start().message == ""
