import datetime
import shutil
import subprocess
import sys

import pytest
from support.guards import checked, guarded
from support.past import PastSession, correct_then_repeat
from support.workspace import Workspace, candidate

from superlearn.live.base import notices
from superlearn.model import spend
from superlearn.model.interface import Usage


def snapshot(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def test_an_empty_project_is_told_how_to_begin_and_stays_empty(workspace, home):
    before = snapshot(home)
    screen = workspace.cli("status").stdout
    for words in ("not wired", "superlearn install", "superlearn learn", "SUPERLEARN_LEARN_UNATTENDED=1"):
        assert words in screen
    assert snapshot(home) == before


@pytest.mark.parametrize("command", ["status", "list", "search", "export"])
def test_reading_outside_a_project_creates_nothing(home, command):
    Workspace(home).cli(command)
    assert list(home.iterdir()) == []


def test_outside_a_project_the_first_step_is_one_that_works_there(home):
    screen = Workspace(home).cli("status").stdout
    assert "outside any project" in screen
    assert "learn --personal" in screen
    Workspace(home).cli("learn", "--personal", "Use pnpm, not npm")
    assert "1 of 1 in use" in Workspace(home).cli("status").stdout


def test_pages_that_went_with_the_store_are_named_before_any_session(workspace):
    workspace.cli("install")
    workspace.cli("learn", "Always use pnpm, never npm.")
    shutil.rmtree(workspace.store)
    assert [each["fix"] for each in workspace.json("status")["problems"]] == ["run `superlearn restore`"]
    workspace.cli("restore")
    status = workspace.json("status")
    assert (status["problems"], status["pages"]["in_use"]) == ([], 1)


def test_hooks_wired_under_another_name_of_the_interpreter_are_current(workspace, home, monkeypatch):
    for folder in ("one", "other"):
        (home / folder).mkdir()
        for name in ("python", "python3"):
            (home / folder / name).symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(home / "one/python"))
    workspace.cli("install")
    for name, foreign in (("one/python3", False), ("other/python", True)):
        monkeypatch.setattr(sys, "executable", str(home / name))
        assert bool(workspace.json("status")["problems"]) == foreign


def test_counts_come_from_what_happened(workspace, home):
    workspace.cli("install")
    correct_then_repeat(workspace)
    before = snapshot(home)
    status, screen = workspace.json("status"), workspace.cli("status").stdout
    assert snapshot(home) == before
    assert status["outcomes"].items() >= {"caught": 2, "corrections": 2, "repeats": 1, "repeats_after_shown": 1}.items()
    assert status["outcomes"]["sessions"] == 2
    assert status["outcomes"]["characters_per_session"] > 100
    assert status["pages"]["by_confidence"] == {"0.9": 1, "0.85": 0, "0.7": 0, "0.5": 0, "0.3": 0}
    assert status["problems"] == []
    for words in ("wired in .claude/settings.local.json", "2 mistakes caught", "1 of 2 corrections repeated", "pnpm"):
        assert words in screen
    assert len(screen.splitlines()) <= 24


def test_a_repeat_counts_even_if_the_page_was_never_shown(workspace):
    workspace.admit(*(candidate("Use tabs, not spaces.", session=name) for name in "ab"))
    workspace.cli("learn", "Write dates in ISO form.")
    outcomes = workspace.json("status")["outcomes"]
    assert (outcomes["corrections"], outcomes["repeats"], outcomes["repeats_after_shown"]) == (2, 1, 0)


def test_a_catch_counts_once_before_and_after_it_is_summarized(workspace):
    workspace.cli("learn", "Always use pnpm, never npm.")
    session = PastSession(workspace).say("Add zod.").run("npm install zod")
    waiting = workspace.json("status")
    session.end()
    done = workspace.json("status")
    assert (waiting["outcomes"]["caught"], waiting["waiting"]["prompts"]) == (1, 1)
    assert (done["outcomes"]["caught"], done["waiting"]["events"]) == (1, 0)


def caught_before_and_after_summarizing(workspace):
    before = workspace.json("status")["outcomes"]["caught"]
    workspace.learned()
    return before, workspace.json("status")["outcomes"]["caught"]


def test_a_call_that_is_then_approved_is_no_catch(workspace):
    session = guarded(workspace, commands=["yarn"]).session()
    session.about_to_run("yarn")
    assert workspace.json("status")["outcomes"]["caught"] == 1
    session.about_to_run("yarn", tool_use_id="again")
    session.ran("yarn", tool_use_id="again")
    assert caught_before_and_after_summarizing(workspace) == (0, 0)


def test_a_call_that_breaks_three_pages_is_one_catch(workspace):
    for topic in "abc":
        guarded(workspace, f"Follow rule {topic}.", topic, commands=["yarn"])
    PastSession(workspace).run("yarn")
    assert caught_before_and_after_summarizing(workspace) == (1, 1)


@pytest.mark.parametrize("pays", [True, False])
def test_a_held_turn_is_a_catch_only_if_the_agent_then_does_what_it_owed(workspace, pays):
    session = checked(workspace, {"when": {"edit": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}}).session()
    session.edited("api/cart.py")
    assert session.stop().held
    session.edited("CHANGELOG.md" if pays else "README.md")
    session.fire("Stop", stop_hook_active=True, last_assistant_message="Done.")
    assert caught_before_and_after_summarizing(workspace) == (pays, pays)


def test_a_fresh_project_with_a_personal_page_is_told_how_to_begin(workspace, home):
    Workspace(home).cli("learn", "--personal", "Write dates in ISO form.")
    screen = workspace.cli("status").stdout
    assert "superlearn backfill" in screen and "1 of 1 in use" in screen and "cache" not in screen


def test_last_fired_is_read_from_the_archive_past_a_torn_line(workspace):
    then = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=3, minutes=1)
    workspace.project.make()
    workspace.write(
        ".superharness/trace.archive/processed-1.jsonl", f'{{"ts":"{then.isoformat()}","event":"x"}}\n{{"ts'
    )
    assert "last fired 3 days ago" in workspace.cli("status").stdout


def test_spend_and_active_projects(workspace):
    project = workspace.project
    spend.settle(project, spend.reserve(project, "claude", Usage()), "answered", Usage(input_tokens=900, dollars=0.05))
    spend.count_dropped(project, 4)
    workspace.cli("learn", "Starting project Atlas")
    screen = workspace.cli("status").stdout
    for words in ("$0.05 today (20% of the cap)", "1 call and 900 tokens", "4 prompts left unread", "Atlas (started)"):
        assert words in screen
    assert "<td>900</td><td>$0.05</td>" in (workspace.path / workspace.json("report")["path"]).read_text()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".superharness/config.toml", "mode = ["),
        (".superharness/spec/learnings/bad.md", "---\n: [\n---\n"),
        (".superharness/local/state.sqlite", "not a database, and long enough to be read as one"),
        (".claude/settings.local.json", "{,}"),
        ("../../.superlearn/MEMORY.md", b"ab\0c"),
    ],
)
def test_a_broken_file_is_named_and_the_rest_is_shown(workspace, name, content):
    workspace.cli("learn", "Always use pnpm, never npm.")
    file = workspace.write(name, content)
    status = workspace.json("report")
    assert any(file.name in problem["problem"] and problem["fix"] for problem in status["problems"])
    assert status["pages"]["in_use"] == 1


def test_page_text_cannot_drive_the_terminal(workspace):
    workspace.write_page("bell", "Ring \x1b]0;title\x07 twice.")
    assert "Ring ]0;title twice." in workspace.cli("status").stdout


def test_the_line_follows_the_store(workspace):
    def line():
        return workspace.cli("status", "--line").stdout

    assert line() == "superlearn: no rules yet, hooks not wired\n"
    workspace.cli("install")
    assert line() == "superlearn: no rules yet\n"
    workspace.write_page("tabs", "Use tabs.")
    assert line() == "superlearn: pages not indexed yet\n"
    workspace.admit(candidate("Keep pull requests small.", "signal"))
    assert line() == "superlearn: 1 rule, 1 to review\n"
    PastSession(workspace).say("No, never use npm here.")
    notices.post(workspace.project.store, f"login{notices.PROBLEM}", "not logged in")
    assert line() == "superlearn: 1 rule, 1 to review, learning, 1 problem (superlearn doctor)\n"
    workspace.write(".superharness/config.toml", 'mode = "off"')
    assert line() == "superlearn: off\n"


def test_the_line_is_empty_outside_a_project_and_found_from_below_one(home):
    assert Workspace(home).cli("status", "--line").stdout == "\n"
    Workspace(home).write(".claude/settings.json", '{"enabledPlugins": {"superlearn@superlearn": true}}')
    (home / "notes" / "drafts").mkdir(parents=True)
    Workspace(home / "notes").cli("learn", "Write dates in ISO form.")
    assert Workspace(home / "notes" / "drafts").cli("status", "--line").stdout == "superlearn: 1 rule\n"
    assert "no such directory" in Workspace(home / "missing").cli("status", "--line", exit_code=1).stderr


@pytest.mark.parametrize("with_folder", [True, False])
def test_the_line_loads_no_library_and_leaves_standard_input_alone(workspace, home, with_folder):
    workspace.cli("learn", "Always use pnpm, never npm.")
    workspace.cli("install", "--user")
    folder = ["-C", str(workspace.path)] if with_folder else []
    command = [sys.executable, "-I", "-X", "importtime", "-m", "superlearn", *folder, "status", "--line"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=home if with_folder else workspace.path, text=True, **pipes) as process:
        assert process.wait(30) == 0
        assert process.stdout.read() == "superlearn: 1 rule\n"
        imported = {line.rpartition("|")[2].strip() for line in process.stderr}
    assert "superlearn.live.hooks.status_line" in imported
    assert not imported & {"click", "pydantic", "json", "superlearn.pages"}
