"""`undo` and `edit`: a way back from each change to pages."""

import shlex
import subprocess
import sys

import pytest
from support.guards import decision
from support.past import PastSession
from support.workspace import Workspace

from superlearn.memory import versions

PNPM, YARN = "Always use pnpm, never npm.", "Never use yarn."


def page_files(home):
    pages = (path for path in home.rglob("*.md") if path.parent.name in ("learnings", "team"))
    return {path: path.read_bytes() for path in pages if path.name != "index.md" and "projects" not in path.parts}


@pytest.fixture
def editor(home, monkeypatch):
    """Sets an editor that replaces one text with another, and may run a command while it is open."""

    def use(old, new, meanwhile=()):
        script = home / "my editor.py"
        script.write_text(
            "import pathlib, subprocess, sys\n"
            f"path = pathlib.Path(sys.argv[1]); text = path.read_text()\n"
            f"for command in {list(meanwhile)!r}: subprocess.run(command, check=True)\n"
            f"path.write_text(text.replace({old!r}, {new!r}, 1))\n"
        )
        monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-I", "-S", str(script)]))

    return use


@pytest.mark.parametrize(
    "change",
    [
        ("learn", YARN),
        ("learn", "--personal", YARN),
        ("learn", "Always use npm, never pnpm.", "--on-conflict", "supersede"),
        ("learn", "Always use npm, never pnpm.", "--on-conflict", "update"),
        ("guard", "use-pnpm-never-npm", "off"),
        ("share", "use-pnpm-never-npm"),
        ("prune", "--yes"),
        ("import", "rules.jsonl"),
    ],
    ids=" ".join,
)
def test_a_command_is_undone_to_the_byte_and_can_be_run_again(workspace, home, change):
    workspace.cli("learn", PNPM)
    old = workspace.write_page("old", "Sort imports.", status="deprecated")
    old.write_text(old.read_text().replace("---\n", "---\n# my note\n", 1))
    workspace.write("rules.jsonl", '{"insight": "Indent with tabs."}')
    before = page_files(home)
    workspace.cli(*change)
    after = page_files(home)
    assert workspace.json("undo", "--dry-run") and page_files(home) == after != before
    workspace.cli("undo")
    assert (page_files(home), decision(workspace, "npm install")) == (before, "deny")
    workspace.cli(*change)
    assert page_files(home).keys() == after.keys() and page_files(home) != before


def test_each_undo_goes_one_change_further_back_as_far_as_is_kept(workspace, monkeypatch):
    assert "no change to undo" in workspace.cli("undo", exit_code=1).stderr and not workspace.store.exists()
    monkeypatch.setattr(versions, "EDITS_KEPT", 2)
    for rule in (PNPM, YARN, "Indent with tabs."):
        workspace.cli("learn", rule)
    assert [workspace.json("undo")[0]["action"] for _ in range(2)] == ["Indent with tabs.", YARN]
    assert "no change to undo" in workspace.cli("undo", exit_code=1).stderr
    assert list(workspace.pages()) == ["use-pnpm-never-npm"]


def test_a_topic_takes_back_what_a_session_did_to_it_and_to_the_page_that_it_replaced(workspace):
    PastSession(workspace, 2).say(PNPM).end()
    PastSession(workspace, 1).say("Always use npm, never pnpm.").say(YARN).end()
    workspace.cli("learn", "Indent with tabs.")
    undone = workspace.json("undo", "use-npm-never-pnpm")
    assert sorted(each["outcome"] for each in undone) == ["removed", "reverted"]
    assert sorted(page.action for page in workspace.learned()) == [PNPM, "Indent with tabs.", YARN]
    assert (decision(workspace, "npm install"), decision(workspace, "pnpm install")) == ("deny", None)


def test_what_a_person_wrote_since_is_never_lost(workspace, home):
    workspace.cli("learn", PNPM)
    path = workspace.shelf / "use-pnpm-never-npm.md"
    path.write_text(path.read_text() + "\n## Notes\nAsk Kim.\n")
    before = page_files(home)
    assert f"{path}: has changed since" in workspace.cli("undo", exit_code=1).stderr
    assert page_files(home) == before


@pytest.mark.parametrize("shelf", ["project", "personal", "personal, outside a project"])
def test_nothing_forgotten_survives_in_the_record_or_comes_back(workspace, home, editor, shelf):
    place = Workspace(home) if "outside" in shelf else workspace
    place.cli("learn", *["--personal"] * (shelf != "project"), "Deploy through the zanzibar gateway.")
    [topic] = [page["topic"] for page in place.json("list")]
    editor("## Why\n", "## Why\nKilimanjaro said so.\n")
    place.cli("edit", topic)
    editor("Kilimanjaro said so.", "")
    place.cli("edit", topic)
    editor("confidence: 0.9", "confidence: Serengeti")
    place.cli("edit", topic, exit_code=1)
    (workspace if shelf == "project" else Workspace.create(home / "code" / "other")).cli("forget", topic)
    (home / "my editor.py").unlink()
    words = (b"zanzibar", b"kilimanjaro", b"serengeti")
    assert [
        path for path in home.rglob("*") if path.is_file() and any(w in path.read_bytes().lower() for w in words)
    ] == []
    assert "no change to undo" in place.cli("undo", exit_code=1).stderr


def test_undos_at_once_each_take_back_one_change(workspace):
    for rule in (PNPM, YARN, "Indent with tabs."):
        workspace.cli("learn", rule)
    commands = [("undo",), ("undo",), ("index",)]
    runs = [subprocess.Popen(workspace.command_line(*words), stdout=subprocess.DEVNULL) for words in commands]
    assert [run.wait(60) for run in runs] == [0, 0, 0]
    assert (list(workspace.pages()), decision(workspace, "yarn add a")) == (["use-pnpm-never-npm"], None)


def test_an_edit_moves_the_guard_with_the_words_and_can_be_undone(workspace, home, editor):
    workspace.cli("learn", YARN)
    before = page_files(home)
    editor(f"## Action\n{YARN}", "## Action\nNever use npm.")
    assert "Saved never-use-yarn: Never use npm." in workspace.cli("edit", "never-use-yarn").stdout
    assert (decision(workspace, "yarn add a"), decision(workspace, "npm install")) == (None, "deny")
    assert workspace.json("edit", "never-use-yarn") == {"changed": False, "page": None}
    workspace.cli("undo")
    assert (page_files(home), decision(workspace, "yarn add a")) == (before, "deny")


def test_a_branch_that_was_read_from_the_old_words_goes_with_them(workspace, editor):
    [page] = workspace.json("learn", "Never commit to main.")["learnings"]
    assert page["only"] == {"branch": ["main"]}
    editor("## Action\nNever commit to main.", f"## Action\n{YARN}")
    assert "only" not in workspace.json("edit", page["topic"])["page"]


@pytest.mark.parametrize(
    ("slip", "cause"), [("checks: [{when: {runs: [x]}}]", "no such key"), ("guard: [", "never-use-yarn.md")]
)
def test_a_broken_edit_leaves_the_page_alone_and_is_taken_up_again(workspace, home, editor, slip, cause):
    workspace.cli("learn", YARN)
    before = page_files(home)
    editor("---\n", f"---\nowner: kim\n{slip}\n")
    assert cause in workspace.cli("edit", "never-use-yarn", exit_code=1).stderr
    assert (page_files(home), decision(workspace, "yarn add a")) == (before, "deny")
    editor(f"{slip}\n", "")
    workspace.cli("edit", "never-use-yarn")
    assert workspace.pages()["never-use-yarn"].extra_keys == {"owner": "kim"}
    assert not list(workspace.store.glob("local/drafts/*"))


def test_what_changes_while_the_editor_is_open_is_kept(workspace, editor):
    workspace.cli("learn", YARN)
    editor("## Why\n", "## Why\nOne lock file.\n", [workspace.command_line("reinforce", "never-use-yarn")])
    workspace.cli("edit", "never-use-yarn")
    page = workspace.pages()["never-use-yarn"]
    assert (page.why, page.reinforcements) == ("One lock file.", 1)


def test_a_page_forgotten_while_the_editor_is_open_stays_forgotten(workspace, editor):
    workspace.cli("learn", YARN)
    editor("## Why\n", "## Why\nOne lock file.\n", [workspace.command_line("forget", "never-use-yarn")])
    assert "was forgotten while you edited it" in workspace.cli("edit", "never-use-yarn", exit_code=1).stderr
    assert workspace.pages() == {} and not list(workspace.store.glob("local/drafts/*"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_editor_may_save_as_windows_does(workspace, home, monkeypatch, encoding):
    text = workspace.write_page("cafe", "Use tabs.").read_text().replace("Use tabs.", "Spell café with its accent.")
    saved = workspace.write(home / "saved", text.replace("\n", "\r\n").encode(encoding))
    monkeypatch.setenv("EDITOR", shlex.join(["cp", str(saved)]))
    workspace.cli("edit", "cafe")
    assert (workspace.shelf / "cafe.md").read_bytes() == text.encode()


def test_a_broken_page_can_be_mended(workspace, editor):
    workspace.write_page("tabs", "Use tabs.", confidence="plenty")
    editor('"plenty"', "0.7")
    assert workspace.json("edit", "tabs")["page"]["confidence"] == 0.7


@pytest.mark.parametrize(
    ("name", "cause"), [("", "set VISUAL or EDITOR"), ("no-such-editor -w", "was not found"), ("false", "status 1")]
)
def test_an_editor_that_is_missing_or_fails_is_named(workspace, monkeypatch, name, cause):
    workspace.write_page("tabs", "Use tabs.")
    monkeypatch.setenv("VISUAL", name)
    assert cause in workspace.cli("edit", "tabs", exit_code=1).stderr
