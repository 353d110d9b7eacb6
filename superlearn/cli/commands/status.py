import datetime
import os
import shutil
import sys
import textwrap
from collections.abc import Iterator

import click

from superlearn.cli.commands.import_ import command_for, listed
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json
from superlearn.live.base.text import one_line
from superlearn.live.hooks.status_line import status_line
from superlearn.pages.errors import SuperlearnError
from superlearn.report.figures import status_json
from superlearn.report.inbox import KINDS
from superlearn.report.overview import BAND_NAMES, Overview, gather

_MARGIN = 11
_MOST_LISTED = 3
_COLORS = {"Broken": "red", "Warning": "yellow"}
_FIRST_STEPS = ('superlearn learn "Use pnpm, not npm"', "superlearn backfill", "superlearn demo")
_NO_PROJECT = "superlearn outside any project: only your personal pages count here"
_UNATTENDED = "Prompts from scripts stay tentative unless SUPERLEARN_LEARN_UNATTENDED=1."


@click.command("status")
@click.option("--line", is_flag=True, help="One short line, quickly, for Claude Code's status line.")
@json_option
def command(line: bool, as_json: bool) -> None:
    """Show what superlearn has learned, caught and spent, and what needs you. Changes nothing."""
    if line and as_json:
        raise click.UsageError("Choose one of --line and --json.")
    if line:
        say(_line())
        return
    view = gather(current_project(or_personal=True), every_guard=False)
    if as_json:
        say_json(status_json(view))
        return
    say(f"superlearn in {one_line(view.name)}" if view.in_project else _NO_PROJECT, bold=True)
    for title, texts in _rows(view):
        _say_row(title, texts)


def _line() -> str:
    if not start_folder().is_dir():
        raise SuperlearnError(f"{start_folder()}: no such directory")
    try:
        return status_line(str(start_folder()))
    except UnicodeError:
        return "superlearn: config.toml is not text (superlearn doctor)"


def _say_row(title: str, texts: list[str]) -> None:
    """A terminal gets lines that fit it. A pipe gets them whole."""
    room = max(shutil.get_terminal_size().columns - _MARGIN, 30) if sys.stdout.isatty() else sys.maxsize
    for text in texts:
        for line in textwrap.wrap(one_line(text), room, break_long_words=False, break_on_hyphens=False):
            say(f"{title:<{_MARGIN}}{line}", color=_COLORS.get(title))
            title = ""


def _rows(view: Overview) -> Iterator[tuple[str, list[str]]]:
    yield "Hooks", [_hooks(view)]
    yield "Waiting", [_waiting(view)] if view.in_project else []
    yield "Pages", _pages(view)
    yield "Files", _instruction_files(view) if view.in_project else []
    yield "Latest", [f"{date}  {one_line(page.action, 56)}" for date, page in view.latest]
    yield "Effect", _effect(view) if view.in_project else []
    yield "Spend", _spend(view)
    projects = [f"{each.name} ({each.status})" if each.status else each.name for each in view.active_projects]
    yield "Projects", [one_line(", ".join(projects), 200)]
    yield "Needs you", _needs(view, optional=False)
    yield "Optional", _needs(view, optional=True)
    for finding in view.problems[:_MOST_LISTED]:
        yield finding.level.capitalize(), [finding.problem, f"Fix: {finding.fix}"]
    if more := len(view.problems[_MOST_LISTED:]):
        yield "", [f"and {counted(more, 'more problem')}: superlearn doctor"]
    if os.environ.get("SUPERLEARN_LEARN_UNATTENDED") != "1":
        yield "Note", [_UNATTENDED]


def _hooks(view: Overview) -> str:
    places = " and ".join(
        name if name.startswith("plugin ") else view.project.store.relative(name) for name in view.wired
    )
    fired = f"last fired {_ago(view.now - time)}" if (time := view.activity.last_fired) else "nothing recorded yet"
    wired = f"wired in {places}" if places else "not wired"
    return f"{wired}; {fired}" if view.in_project else wired


def _ago(time: datetime.timedelta) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if time.total_seconds() >= seconds:
            return f"{counted(int(time.total_seconds() // seconds), unit)} ago"
    return "just now"


def _waiting(view: Overview) -> str:
    events, prompts, unread = view.activity.events, view.activity.prompts, view.unread_by_model
    in_trace = f"{counted(events, 'event')} to summarize, with {counted(prompts, 'prompt')}" if events else ""
    for_model = f"{counted(unread, 'prompt')} for the model" if unread else ""
    return "; ".join(filter(None, [in_trace, for_model])) or "nothing"


def _pages(view: Overview) -> list[str]:
    if not view.pages and not view.in_project:
        return ['none yet: superlearn learn --personal "Use pnpm, not npm"']
    start = "Correct your agent once, or start" if view.wired else "Start"
    steps = _FIRST_STEPS if view.wired else ("superlearn install", *_FIRST_STEPS)
    if not view.pages:
        return [f"none yet. {start} with one of these:", *steps]
    bands = (f"{count:,} {BAND_NAMES[level]} ({level:g})" for level, count in view.by_confidence.items() if count)
    deprecated = f", besides {view.deprecated:,} deprecated" if view.deprecated else ""
    counts = [f"{len(view.in_use):,} of {len(view.pages) - view.deprecated:,} in use{deprecated}", ", ".join(bands)]
    return counts + [f"None is from this project yet. {start} with one of these:", *steps] * view.is_new


def _instruction_files(view: Overview) -> list[str]:
    following, others = view.followed, view.unfollowed
    offer = f"to enforce the rules in {listed(others)}: {command_for(view.project, others)}"
    return [f"following {listed(following)}" if following else "", offer if others else ""]


def _effect(view: Overview) -> list[str]:
    outcomes, total = view.outcomes, view.outcomes.total
    overridden = f", {counted(total.overridden, 'guard')} overridden" if total.overridden else ""
    after_shown = f", {total.corrected_again:,} after the page was shown" if view.repeats else ""
    injected = f"{counted(outcomes.characters_per_session, 'character')} injected a session"
    return [
        f"{counted(total.caught, 'mistake')} caught{overridden}",
        f"{view.repeats:,} of {counted(view.corrections, 'correction')} repeated{after_shown}"
        if view.corrections
        else "",
        f"{injected}, over {counted(outcomes.sessions, 'session')}" if outcomes.sessions else "",
    ]


def _spend(view: Overview) -> list[str]:
    today, month = view.spend.today, view.spend.month
    if not (month.calls or month.dropped):
        return ["no model calls this month" + ("" if view.uses_model else "; learning is offline")]
    return [
        f"${today.dollars:.2f} today ({today.share_of_cap(view.project.config):.0%} of the cap), "
        f"${month.dollars:.2f} this month, over all projects",
        f"{counted(month.calls, 'call')} and {counted(month.tokens, 'token')} this month"
        + (f"; {month.failed:,} failed" if month.failed else "")
        + (f"; {counted(month.dropped, 'prompt')} left unread" if month.dropped else ""),
    ]


def _needs(view: Overview, *, optional: bool) -> list[str]:
    labels = [KINDS[key].label(len(needs)) for key, needs in view.needs.items() if KINDS[key].optional == optional]
    return [f"{', '.join(labels)}: superlearn review"] if labels else []
