import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import counted, say, say_json, say_table
from superlearn.compiler.guards.entries import guards_of
from superlearn.compiler.guards.fixes import recommended
from superlearn.compiler.guards.mode import Guard
from superlearn.compiler.guards.rules import with_avoid
from superlearn.compiler.outcomes import Outcome, load_outcomes
from superlearn.live.base.text import one_line
from superlearn.live.guard.imports import library_of
from superlearn.memory.editing import editing
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import readable_page
from superlearn.pages.page import GuardMode, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages, load_shelves

_DOING = {"commands": "run", "tools": "use", "files": "edit", "read": "read", "text": "write"}
_CALLS_SHOWN = 10


@click.command("guard")
@click.argument("topic", required=False, shell_complete=complete_topic)
@click.argument("mode", required=False, type=click.Choice(["block", "remind", "off"], case_sensitive=False))
@json_option
def command(topic: str | None, mode: GuardMode | None, as_json: bool) -> None:
    """List the guards, show the backtest of one, or set its mode.

    `remind` stops the first matching call in a session, and asks you if the agent insists. `block` stops every one.
    A guard is a reminder, not a sandbox.
    """
    project = current_project(or_personal=True)
    if topic is None:
        _list(project, as_json)
        return
    if mode:
        _set_mode(project, topic, mode)
    page = readable_page(load_shelves(project), topic)
    guard = guards_of(project, [page]).get(0) or Guard(page)
    outcome = load_outcomes(project, [page]).by_topic[page.topic]
    if as_json:
        say_json(_as_json(guard, outcome))
    else:
        _show(guard, outcome)


def _list(project: Project, as_json: bool) -> None:
    pages = [page for _, page in sorted(load_pages(project).items()) if page.status != "deprecated"]
    outcomes = load_outcomes(project, pages).by_topic
    pairs = [(guard, outcomes[guard.page.topic]) for guard in guards_of(project, pages).values()]
    if as_json:
        say_json([_as_json(*pair) for pair in pairs])
    elif pairs:
        rows = [(guard.page.topic, guard.mode, it.caught, it.overridden, _stops(guard.page)) for guard, it in pairs]
        say_table(("Topic", "Mode", "Caught", "Overridden", "Stops"), rows)
    else:
        say('No page has a guard yet. A rule that names what to avoid gets one: superlearn learn "Never use yarn"')


def _set_mode(project: Project, topic: str, mode: GuardMode) -> None:
    with editing(project, "guard") as memory:
        page = readable_page(memory.shelves, topic)
        page = page if mode == "off" else with_avoid(page)
        if mode != "off" and not page.avoid:
            example = "avoid: {commands: [npm install]}"
            raise SuperlearnError(f"{page.path}: names nothing to stop; add a line such as `{example}` to its header")
        memory.save(page.with_(guard=mode), "personal" if page.shelf == "personal" else "project")


def _show(guard: Guard, outcome: Outcome) -> None:
    say(f"{guard.page.topic}: {guard.mode} ({guard.reason})", bold=True)
    say(f"Rule      {one_line(guard.page.action)}")
    if not guard.rules:
        return
    say(f"Stops     {one_line(_stops(guard.page))}")
    repeated = f", corrected again {outcome.corrected_again}" + " (not working)" * outcome.not_working
    say(f"So far    shown {outcome.shown}, caught {outcome.caught}, overridden {outcome.overridden}{repeated}")
    tried = counted(guard.calls_tried, "call")
    matched = f"matches {len(guard.stopped_calls)} of {tried} that you have since asked for or approved"
    say(f"Backtest  {matched if guard.calls_tried else 'you have asked for or approved no call since you said it'}")
    for call in guard.stopped_calls[-_CALLS_SHOWN:]:
        say(f"          {call.ts[:10]} {'approved' if call.overrode else 'asked for'}: {one_line(call.target, 100)}")
    if fixes := guard.stopped_fixes or recommended(guard.page.action):
        verb = "matches" if guard.stopped_fixes else "doesn't match"
        say(f"          {verb} the fix: {one_line(', '.join(fixes))}")
    if guard.turned_off:
        say(f"Narrow `avoid` in {guard.page.path}, or run: superlearn guard {guard.page.topic} remind|off")


def _stops(page: Page) -> str:
    libraries = [name for name in map(library_of, page.avoid.text) if name]
    avoided = {_DOING[kind]: patterns for kind, patterns in page.avoid}
    avoided |= {"write": [text for text in page.avoid.text if not library_of(text)], "bring in": libraries}
    what = "; ".join(f"{doing} {', '.join(patterns)}" for doing, patterns in avoided.items() if patterns)
    limits = (("in", page.only.dir), ("on", page.only.branch), ("for the", ["main agent"] * bool(page.only.agent)))
    return what + "".join(f" {word} {', '.join(names)}" for word, names in limits if names)


def _as_json(guard: Guard, outcome: Outcome) -> dict[str, object]:
    calls = [call.model_dump(include={"ts", "tool", "target"}) for call in guard.stopped_calls]
    return {
        "topic": guard.page.topic,
        "mode": guard.mode,
        "reason": guard.reason,
        "avoid": guard.page.avoid.model_dump(exclude_defaults=True),
        "only": guard.page.only.model_dump(exclude_defaults=True),
        "backtest": {"calls_tried": guard.calls_tried, "matched_calls": calls, "matched_fixes": guard.stopped_fixes},
        "outcomes": outcome.model_dump(),
    }
