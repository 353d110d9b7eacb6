import pytest

from superlearn.memory.coverage import Coverage, Documents
from superlearn.pages.documents import loaded_documents
from superlearn.pages.page import Lesson, Only

RULE = "Use pnpm, not npm."


def find(workspace, action=RULE, **fields):
    return Documents(workspace.project).find(Lesson(action=action, **fields))


@pytest.mark.parametrize(
    "path",
    [
        *("CLAUDE.md", "AGENTS.md", ".claude/rules/js/tools.md", ".claude/skills/setup/SKILL.md"),
        *("skills/a/SKILL.md", "docs/dev/Setup.MD", ".superharness/spec/tooling.md"),
    ],
)
def test_each_kind_of_document_is_searched(workspace, path):
    workspace.write(path, "# Tools\n\nWe like speed. Always use `pnpm`,\nnever npm.\n")
    assert find(workspace) == Coverage(path, "Always use `pnpm`, never npm.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_documents_as_editors_save_them(workspace, encoding):
    workspace.write("CLAUDE.md", "## Tools\r\n- **IMPORTANT:** use pnpm\r\n- Sort imports\r\n".encode(encoding))
    assert find(workspace) == Coverage("CLAUDE.md", "use pnpm")


def test_a_document_can_be_wrong_or_incomplete(workspace):
    workspace.write("CLAUDE.md", "- Use npm.\n- Run the linter before committing.\n")
    assert find(workspace) == Coverage("CLAUDE.md", "Use npm.", agrees=False)
    assert find(workspace, only=Only(dir=["web"])) is None
    assert not find(workspace, "Run the linter before committing. Never pass --no-verify.").complete
    assert find(workspace, "Run the tests before committing.") is None


def test_items_under_a_negative_heading_are_prohibitions(workspace):
    workspace.write("CLAUDE.md", "## Don't\n- Push to main\n\n## Do\n- Sign commits\n")
    assert find(workspace, "Never push to main.").agrees
    assert find(workspace, "Always sign commits.").agrees


def test_examples_comments_and_our_own_pages_are_no_coverage(workspace):
    workspace.write("CLAUDE.md", f"```\n{RULE}\n```\n<!-- {RULE} -->\n@.superharness/spec/learnings/pnpm.md\n")
    workspace.write_page("pnpm", RULE)
    assert find(workspace) is None


def test_a_commit_counts_when_it_states_a_rule(workspace):
    workspace.git("commit", "--allow-empty", "-m", "Sort imports", "-m", "Always use pnpm, never npm.")
    assert find(workspace).path == f"commit {workspace.git('rev-parse', 'HEAD')[:7]}"
    assert find(workspace, "Always sort imports.") is None


def test_links_are_followed_only_inside_the_project(workspace, home):
    (home / "notes").mkdir()
    (home / "notes" / "rules.md").write_text(RULE)
    (workspace.path / "docs").symlink_to(home / "notes")
    (workspace.path / "AGENTS.md").symlink_to(home / "notes" / "rules.md")
    assert find(workspace) is None
    (workspace.path / "CLAUDE.md").symlink_to(workspace.write("shared/rules.md", RULE))
    assert find(workspace).path == "CLAUDE.md"


def test_what_the_client_loads(workspace):
    def loaded():
        return [name for name in names if name in loaded_documents(workspace.path)]

    names = ["CLAUDE.md", "AGENTS.md", ".claude/rules/all.md", ".claude/rules/some.md", "docs/style.md"]
    for name in names[1:]:
        workspace.write(name, "---\npaths: ['src/**']\n---\nText." if "some" in name else "Text.")
    assert loaded() == ["AGENTS.md", ".claude/rules/all.md"]
    workspace.write("CLAUDE.md", "See @docs/style.md.")
    assert loaded() == ["CLAUDE.md", ".claude/rules/all.md", "docs/style.md"]
