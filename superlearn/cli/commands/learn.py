import dataclasses
from typing import Any, cast, get_args

import click

from superlearn.cli.options import current_project, json_option, read_standard_input, start_folder
from superlearn.cli.output import can_ask, say, say_json, warn
from superlearn.live.base.text import one_line
from superlearn.memory.still_taught import warning
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import RECALLED
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Shelf
from superlearn.summarizer.model_work import compile_in_background
from superlearn.summarizer.run import summarize
from superlearn.upkeep.active_projects import ActiveProject, lifecycle_event, record_project
from superlearn.upkeep.offers import SIZE_LIMIT, offered_candidates, parse_offers
from superlearn.upkeep.teach import Choice, Conflict, Taught, stated_rules, teach

_CHOICES = """  update     merge the new fact into that page, which is still partly right
  supersede  retire that page and make a new one
  separate   keep both"""
_VERBS = {"created": "Learned", "confirmed": "Confirmed", "updated": "Updated"}


@click.command("learn")
@click.argument("words", metavar="TEXT", nargs=-1)
@click.option(
    "--on-conflict",
    type=click.Choice(get_args(Choice), case_sensitive=False),
    help="If a page says otherwise: merge into it, retire it, or keep both. Without this, you are asked.",
)
@click.option("--personal", is_flag=True, help="Apply it in every project.")
@click.option("--candidates", "file", metavar="FILE", help="A JSON list of an agent's candidates; - is standard input.")
@json_option
def command(
    words: tuple[str, ...], on_conflict: Choice | None, personal: bool, file: str | None, as_json: bool
) -> None:
    """Teach a rule or a fact now, in your own words. Each concept gets its own page.

    A project's start, end or status goes to the Active Projects list in your MEMORY.md.
    """
    if bool(words) == (file is not None):
        raise click.UsageError('Give either TEXT, such as "Use pnpm, not npm", or --candidates.')
    text = " ".join(words)
    project = current_project(or_personal=personal or lifecycle_event(text) is not None)
    if file is None:
        candidates, events = _without_project_news(stated_rules(project, text))
    else:
        offers = parse_offers(*_read(file))
        # First, because the summarizer passes over a prompt that has had a verdict, with any other rule in it.
        summarize(project)
        candidates, events = offered_candidates(project, offers), []
    shelf: Shelf = "personal" if personal or project.root == project.home.resolve() else "project"
    taught = teach(project, candidates, lambda conflict: on_conflict or _ask_about(conflict), shelf)
    compile_in_background(project, [each.page for each in taught if each.page])
    listed = [record_project(project, event) for event in events]
    if any(item.page for item in taught) and project.config.mode == "off":
        warn("superlearn is off here, so no agent hears of this until `superlearn config set mode on`.")
    if as_json:
        say_json({"learnings": list(map(_as_json, taught)), "active_projects": list(map(dataclasses.asdict, listed))})
        return
    for item in taught:
        _say(item)
    for event in listed:
        say(f"Active Projects: {event.name}, {event.status}")
    if not taught and not listed:
        say("No candidates; the trace is drained.")


def _without_project_news(candidates: list[Candidate]) -> tuple[list[Candidate], list[ActiveProject]]:
    rules, events = [], []
    for candidate in candidates:
        event, certain = lifecycle_event(candidate.evidence.quote) or lifecycle_event(candidate.action) or (None, False)
        question = f'Add "{candidate.action}" to Active Projects, rather than make it a page?'
        if event and (certain or (can_ask() and click.confirm(question, default=True))):
            events.append(event)
        else:
            rules.append(candidate)
    return rules, events


def _read(file: str) -> tuple[str, str]:
    if file != "-":
        return read_text(start_folder() / file, SIZE_LIMIT), file
    return read_standard_input(SIZE_LIMIT), "standard input"


def _ask_about(conflict: Conflict) -> Choice:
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


def _as_json(item: Taught) -> dict[str, Any]:
    details = {"outcome": item.outcome, "reason": item.reason, "still_taught": list(map(vars, item.still_taught))}
    return (page_json(item.page) if item.page else {"topic": "", "action": item.action}) | details


def _say(item: Taught) -> None:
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
    for place in item.still_taught:
        say(f"  {warning(place)}", color="yellow")
