"""The command line as a whole: suggestions, completion, tables, and the ways in which a run is cut short."""

import io
import os
import subprocess
import sys

import click
import pytest
from click.shell_completion import ShellComplete

from superlearn.cli import entry, main
from superlearn.cli.commands import status
from superlearn.cli.output import say, say_table

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX descriptors")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def on_terminal(monkeypatch, show, *arguments, **options):
    monkeypatch.setattr(sys, "stdout", Terminal())
    show(*arguments, **options)
    return sys.stdout.getvalue()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("stauts", "status"), ("LIST", "list"), ("rm", "forget"), ("init", "install"), ("help", "--help")],
)
def test_an_unknown_command_gets_a_suggestion(workspace, typed, meant):
    assert f"Did you mean '{meant}'?" in workspace.cli(typed, exit_code=2).stderr


def test_the_folder_after_the_command_is_explained(workspace):
    assert "-C goes before the command" in workspace.cli("list", "-C", ".", exit_code=2).stderr


def test_completion(workspace, monkeypatch):
    def offered(*words):
        return ShellComplete(main.cli, {}, "superlearn", "").get_completions(list(words[:-1]), words[-1])

    workspace.write_page("tabs", "Use tabs.")
    assert [item.value for item in offered("-C", str(workspace.path), "show", "t")] == ["tabs"]
    assert [item.type for item in offered("report", "--output", "")] == ["file"]
    monkeypatch.setattr(main, "importlib", None)
    assert [(item.value, item.help) for item in offered("sta")] == [("status", main.SUMMARIES["status"])]
    assert [item.value for item in offered("--v")] == ["--version"]


def interrupt(*_, **__):
    raise KeyboardInterrupt


@pytest.mark.parametrize("work", [interrupt, lambda *_, **__: click.confirm("Go on?")])
def test_ctrl_c_exits_as_a_shell_expects_at_work_and_at_a_question(workspace, monkeypatch, work):
    def gather(*_, **__):
        with monkeypatch.context() as patch:
            patch.setattr(click.termui, "visible_prompt_func", interrupt)
            work()

    monkeypatch.setattr(status, "gather", gather)
    assert workspace.cli("status", exit_code=130).stderr.strip() == "Interrupted."


def test_ctrl_c_while_starting_is_silent(monkeypatch):
    monkeypatch.setattr(entry.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(main, "main", interrupt)
    monkeypatch.setattr(sys, "argv", ["superlearn", "list"])
    with pytest.raises(SystemExit, match="130"):
        entry.main()


@posix
def test_a_reader_that_has_left_ends_the_run_silently(workspace):
    workspace.write_page("tabs", "Use tabs.")
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(workspace.command_line("list"), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@posix
@pytest.mark.parametrize(
    ("script", "code", "error"),
    [
        ('"$@" list >&-', 0, ""),
        ('"$@" --help >/dev/full', 1, "Error: No space left on device\n"),
        (
            'mkdir x; cd x; rmdir ../x; "$@" list',
            1,
            "Error: the current directory has been deleted; change to another\n",
        ),
    ],
)
def test_a_closed_or_full_output_or_a_deleted_folder_gets_no_traceback(workspace, script, code, error):
    if "/dev/full" in script and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    workspace.write_page("tabs", "Use tabs.")
    command = ["sh", "-c", script, "sh", sys.executable, "-I", "-m", "superlearn"]
    run = subprocess.run(command, cwd=workspace.path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (code, error)


@pytest.mark.parametrize(
    ("columns", "lines"),
    [
        (42, ["Topic   Action", "日本語  " + "長" * 16 + "…", "tabs    Use tabs."]),
        (20, ["Topic", "日本語", "  " + "長" * 8 + "…", "tabs", "  Use tabs."]),
    ],
)
def test_a_table_fits_the_terminal_in_any_script(monkeypatch, columns, lines):
    monkeypatch.setenv("COLUMNS", str(columns))
    shown = on_terminal(monkeypatch, say_table, ("Topic", "Action"), [("日本語", "長" * 40), ("tabs", "Use tabs.")])
    assert click.unstyle(shown).splitlines() == lines


def test_an_empty_table_gives_a_pipe_no_line(capsys):
    say_table(("Topic", "Action"), [])
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("name", "value"), [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_colour_can_be_turned_off(monkeypatch, name, value):
    monkeypatch.delenv(name, raising=False)
    assert "\x1b[" in on_terminal(monkeypatch, say, "text", color="red")
    monkeypatch.setenv(name, value)
    assert on_terminal(monkeypatch, say, "text", color="red") == "text\n"
