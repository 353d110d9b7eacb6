import shutil
import textwrap

import click

from superlearn.backfill.example import (
    EXAMPLE_PAGE,
    EXAMPLE_TOPIC,
    FIRST_SESSION,
    LAST_SESSION,
    NEXT_SESSION,
    ExampleSession,
    Move,
    add_project_files,
)
from superlearn.backfill.firing import Fired
from superlearn.backfill.scratch import empty_project
from superlearn.cli.options import json_option
from superlearn.cli.output import counted, say, say_json
from superlearn.memory.editing import refresh
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages

_MARGIN = 11
Played = list[tuple[Move, Fired]]


@click.command("demo")
@json_option
def command(as_json: bool) -> None:
    """Play three short sessions through the real hooks, in a scratch project. Uses no model and keeps nothing."""
    with empty_project() as project:
        add_project_files(project)
        session = ExampleSession(project)
        session.start()
        first = [(step, session.play(step)) for step in FIRST_SESSION]
        session.end()
        pages = [page for page in load_pages(project).values() if page.status == "active"]
        if not pages:
            raise SuperlearnError("the example session taught nothing; `superlearn doctor` checks this install")
        session = ExampleSession(project)
        opening = session.start()
        second = [(step, session.play(step)) for step in NEXT_SESSION]
        (project.make_shelf("project") / f"{EXAMPLE_TOPIC}.md").write_text(EXAMPLE_PAGE, encoding="utf-8")
        refresh(project)
        session = ExampleSession(project)
        third = [(step, session.play(step)) for step in LAST_SESSION]
        if as_json:
            stopped = [step.text for step, fired in second if fired.decision == "deny"]
            obliged = [{"command": step.text, "denied": bool(fired.decision)} for step, fired in third[1:]]
            learned = {page.topic: page.action for page in pages}
            say_json({"learned": learned, "told": opening.context, "stopped": stopped, "obligation": obliged})
            return
        say("A scripted session goes through the real hooks in a scratch project. No model is called.")
        say("\n1. You correct the agent once", bold=True)
        _show_steps(first)
        say(f"\n2. superlearn writes {counted(len(pages), 'page')} in the background", bold=True)
        _show_pages(project, sorted(pages, key=lambda page: -page.confidence))
    say("\n3. The next session starts, and the agent is told", bold=True)
    rules, *others = opening.context.split("\n\n")
    _row("told", rules, "cyan")
    _row("", "(and a few lines on where the last session left off)" if others else "")
    say("\n4. The agent slips anyway, and is stopped before the command runs", bold=True)
    _show_steps(second)
    say(
        "\n5. A rule can also oblige. This is an example page: a model writes such checks, and the demo has none",
        bold=True,
    )
    say(textwrap.indent(EXAMPLE_PAGE, "    | "))
    for _, fired in third:
        fired.context = ""
    _show_steps(third)
    say("\nThe scratch project is gone, and your settings were not touched.")


def _show_steps(played: Played) -> None:
    for step, fired in played:
        _row(step.who, step.text if step.who == "you" else f"$ {step.text}")
        _row("", "(you press Esc)" if step.interrupted else step.error, "red")
        _row("stopped", fired.reason, "yellow")
        _row("told", fired.context, "cyan")


def _show_pages(project: Project, pages: list[Page]) -> None:
    for page in pages:
        _row("learned", f"{page.action} (confidence {page.confidence:g})", "green")
    say(f"\n  Each is a file that you can edit. {pages[0].path.relative_to(project.root).as_posix()}:\n")
    say(textwrap.indent(pages[0].path.read_text(encoding="utf-8").strip(), "    | ", lambda _: True))


def _row(label: str, text: str, color: str | None = None) -> None:
    width = max(min(shutil.get_terminal_size((100, 24)).columns, 100) - _MARGIN, 30)
    lines = [part for line in text.split("\n") for part in textwrap.wrap(line, width, break_on_hyphens=False)]
    for number, line in enumerate(lines):
        say(f"  {'' if number else label}".ljust(_MARGIN) + line, color=color)
