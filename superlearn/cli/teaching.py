"""What `learn` asks and says."""

from typing import Any, cast, get_args

import click

from superlearn.cli.output import can_ask, say, warn
from superlearn.cli.still_taught import say_still_taught
from superlearn.live.base.text import one_line
from superlearn.memory.coverage import Coverage
from superlearn.memory.still_taught import still_taught
from superlearn.pages.confidence import RECALLED
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_json
from superlearn.pages.project import Project
from superlearn.upkeep.teach import Choice, Conflict, Taught
from superlearn.wording.relation import relate_texts

_CHOICES = """  update     merge the new fact into that page, which is still partly right
  supersede  retire that page and make a new one
  separate   keep both"""
_VERBS = {"created": "Learned", "confirmed": "Confirmed", "updated": "Updated"}


def ask_about(conflict: Conflict) -> Choice:
    page = conflict.page
    both = f'  New:      "{one_line(conflict.new)}"\n  Existing: "{one_line(page.action)}"'
    if not can_ask():
        raise SuperlearnError(
            f"possible conflict with {page.topic}, so nothing was saved\n{both}\n"
            f"Run it again with --on-conflict and one of:\n{_CHOICES}"
        )
    say(f"Possible conflict with {page.topic}", color="yellow", error=True)
    say(f"{both}\n{_CHOICES}", error=True)
    choices = click.Choice(get_args(Choice), case_sensitive=False)
    return cast(Choice, click.prompt("How should I handle this?", type=choices, err=True))


def report(project: Project, taught: list[Taught], *, as_json: bool) -> list[dict[str, Any]]:
    """Returns the JSON entries, and prints one line for each unless JSON is wanted."""
    leftovers = still_taught(project, [old for item in taught for old in item.replaced])
    entries = []
    for item in taught:
        places = [place for old in item.replaced for place in leftovers[old.topic]]
        places = [
            place for place in places if item.outcome != "updated" or relate_texts(place.line, item.action) != "same"
        ]
        details = {"outcome": item.outcome, "reason": item.reason, "still_taught": list(map(vars, places))}
        entries.append({**(page_json(item.page) if item.page else {"topic": "", "action": item.action}), **details})
        if not as_json:
            _say(item, places)
    if any(item.page for item in taught) and project.config.mode == "off":
        warn("superlearn is off here, so no agent hears of this until `superlearn config set mode on`.")
    return entries


def _say(item: Taught, places: list[Coverage]) -> None:
    if not item.page:
        say(f"Not saved, {item.reason}: {one_line(item.action)}".removesuffix(": "))
        return
    retired = [old.topic for old in item.replaced if old.topic != item.page.topic]
    notes = [f"replaces {', '.join(retired)}"] * bool(retired) + ["personal"] * (item.page.shelf == "personal")
    notes += ["tentative until `superlearn review`"] * (item.page.confidence < RECALLED)
    say(f"{_VERBS[item.outcome]} {item.page.topic}{''.join(f' ({note})' for note in notes)}: {one_line(item.action)}")
    if "[redacted]" in item.action:
        say("  A secret was taken out. Teach where to find it instead.", color="yellow")
    for old in item.replaced:
        if old.shelf == "team":
            say(f"  This is for you only. To change it for the team, edit and commit {old.path}")
    say_still_taught(places)
