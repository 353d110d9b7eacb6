import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.reviews import accept_only, git_apply, snapshot

from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.promotion import promotion_lead
from superlearn.proposals.site import Site

lines = st.lists(st.sampled_from(["", "a", "b ", "-- c", "é", "\\ x", "\f"]), max_size=9)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.fixture
def promote(workspace):
    workspace.write_page("pnpm", "Use pnpm, not npm.")
    return "--promote", "pnpm", "--to"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    st.none() | lines,
    lines,
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["a.md", "a b/c d.md", 'q"é\\.md']),
)
def test_git_makes_the_same_bytes_from_every_patch(workspace, old, new, ending, encoding, name):
    path = workspace.write(name, ending.join(old or []).encode(encoding))
    if old is None:
        path.unlink()
    edit = Edit(ProjectFile.read(workspace.project, name), "\n".join([*new, "added"]))
    git_apply(workspace, edit.patch(), "--whitespace=nowarn")
    assert path.read_bytes() == edit.data
    assert ProjectFile.read(workspace.project, name).text == edit.text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encoding_line_endings_and_mode_are_kept(workspace, promote, encoding):
    path = workspace.write("notes.md", "# Café\r\nodd\none\r\nlast".encode(encoding))
    path.chmod(0o640)
    (proposal,) = workspace.json("propose", *promote, "notes.md")
    workspace.cli("propose", *promote, "notes.md", "--accept", proposal["cluster_id"])
    expected = "# Café\r\nodd\none\r\nlast\r\n\r\n## Learned rules\r\n\r\n- Use pnpm, not npm.\r\n"
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (expected.encode(encoding), 0o640)


def test_a_heading_in_a_code_block_is_no_section(workspace, promote):
    workspace.write("a.md", "## Learned rules\n\n```\n# comment\n```\n\n## Next\n")
    assert accept_only(workspace, "promotion", *promote, "a.md")[1].endswith("```\n\n- Use pnpm, not npm.\n\n## Next\n")


def test_a_link_inside_the_project_is_followed_and_kept(workspace, promote):
    workspace.write("AGENTS.md", "# Agents\n")
    (workspace.path / "CLAUDE.md").symlink_to("AGENTS.md")
    assert accept_only(workspace, "promotion", *promote, "CLAUDE.md")[0]["target_file"] == "AGENTS.md"
    assert (workspace.path / "CLAUDE.md").is_symlink()


@pytest.mark.parametrize(
    "target", ["../a.md", "{home}/a.md", "out/a.md", ".git/a.md", "x/.GIT/a.md", "in/a.md", "a.py", "x"]
)
def test_no_target_lies_outside_the_project_or_in_git(workspace, home, promote, target):
    (workspace.path / "out").symlink_to(home)
    (workspace.path / "in").symlink_to(".git")
    (workspace.path / "x").mkdir()
    target, before = target.format(home=home), snapshot(home)
    name = promotion_lead(Site(workspace.project), workspace.pages()["pnpm"], target).cluster_id
    assert target in workspace.cli("propose", *promote, target, "--accept", name, exit_code=1).stderr
    assert snapshot(home) == before and not (workspace.path / ".git" / "a.md").exists()
