import datetime
import shutil
import sys
import textwrap
from collections.abc import Iterator

import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json
from superlearn.knowledge.errors import SuperlearnError
from superlearn.live.status_line import status_line
from superlearn.live.text import one_line
from superlearn.report.figures import status_json
from superlearn.report.needs import KINDS
from superlearn.report.overview import BAND_NAMES, Overview, gather

_MARGIN = 11
_MOST_LISTED = 3
_COLORS = {"Broken": "red", "Warning": "yellow"}
_FIRST_STEPS = ('superlearn learn "Use pnpm, not npm"', "superlearn backfill", "superlearn demo")
_UNATTENDED = "Prompts in unattended (-p) runs stay tentative unless SUPERLEARN_LEARN_UNATTENDED=1."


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
    view = gather(current_project(or_personal=True))
    if as_json:
        say_json(status_json(view))
        return
    say(f"superlearn in {one_line(view.name)}", bold=True)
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
    yield "Waiting", [_waiting(view)]
    yield "Pages", _pages(view)
    yield "Latest", [f"{date}  {one_line(page.action, 56)}" for date, page in view.latest]
    yield "Effect", _effect(view)
    yield "Spend", _spend(view)
    projects = [f"{each.name} ({each.status})" if each.status else each.name for each in view.active_projects]
    yield "Projects", [one_line(", ".join(projects), 200)]
    yield "Needs you", _needs(view, optional=False)
    yield "Optional", _needs(view, optional=True)
    for finding in view.problems[:_MOST_LISTED]:
        yield finding.level.capitalize(), [finding.problem, f"Fix: {finding.fix}"]
    if more := len(view.problems[_MOST_LISTED:]):
        yield "", [f"and {counted(more, 'more problem')}: superlearn doctor"]
    yield "Note", [_UNATTENDED]


def _hooks(view: Overview) -> str:
    places = " and ".join(
        name if name.startswith("plugin ") else view.project.store.relative(name) for name in view.wired
    )
    fired = f"last fired {_ago(view.now - time)}" if (time := view.activity.last_fired) else "nothing recorded yet"
    return f"{f'wired in {places}' if places else 'not wired'}; {fired}"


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
    if not view.pages:
        return ["none yet. Correct Claude Code once, or start with one of these:", *_FIRST_STEPS]
    bands = (f"{count:,} {BAND_NAMES[level]} ({level:g})" for level, count in view.by_confidence.items() if count)
    deprecated = f"; {view.deprecated:,} deprecated" if view.deprecated else ""
    return [f"{len(view.in_use):,} of {len(view.pages):,} in use{deprecated}", ", ".join(bands)]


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
    return [
        f"{KINDS[key].label(len(needs))}: {KINDS[key].command or needs[0].commands[0]}"
        for key, needs in view.needs.items()
        if KINDS[key].optional == optional
    ]
