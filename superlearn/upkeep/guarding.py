"""Describes a page's guard, sets its mode, and tells the user when a session has changed one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from superlearn.compiler.backtest import breaches_in, past_calls
from superlearn.compiler.guards import Guard, Guards, guards_of
from superlearn.compiler.history import History
from superlearn.compiler.outcomes import Outcome, load_outcomes
from superlearn.live.base import notices
from superlearn.live.base.text import digest, one_line
from superlearn.memory.editing import editing
from superlearn.pages.checks import Check
from superlearn.pages.compiled import Compilations, Example, Proof
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import readable_page
from superlearn.pages.page import GuardMode
from superlearn.pages.project import Project, find_project
from superlearn.pages.shelves import load_pages, load_shelves
from superlearn.pages.state import open_state

LOOKS_OVER = "You had to repeat this rule, so once a session the agent is asked to look over its change against it."
_HITS_SHOWN = 3
_MOST_NAMED = 5


class CheckReport(BaseModel):
    words: str
    breaks: list[str] = []
    spares: list[str] = []
    calls: int | None = None  # None where the history wasn't read
    hits: int = 0
    hit_calls: list[str] = []
    problem: str = ""


class Backtest(BaseModel):
    """On the calls that the user has asked for or approved since stating the rule."""

    calls_tried: int
    matched_calls: list[dict[str, str]]
    matched_fixes: list[str]


class GuardReport(BaseModel):
    topic: str
    action: str
    mode: GuardMode
    reason: str
    avoid: dict[str, Any]
    only: dict[str, Any]
    checks: list[CheckReport]
    unproved: list[CheckReport]
    flaws: list[str]
    note: str
    backtest: Backtest
    outcomes: Outcome


def guard_reports(project: Project) -> list[GuardReport]:
    pages = [page for page in load_pages(project).values() if page.status != "deprecated"]
    outcomes = load_outcomes(project, pages).by_topic
    return [_report(guard, outcomes[topic]) for topic, guard in guards_of(project, pages).items()]


def report_on(project: Project, topic: str) -> GuardReport:
    """With each check run over the recorded history as it is now."""
    page = readable_page(load_shelves(project), topic)
    with open_state(project, create=False) as state:
        guard, calls = Guards(project, state).of(page), past_calls(project.store, History(state).calls())
    report = _report(guard, load_outcomes(project, [page]).by_topic[page.topic])
    for check, described in zip(guard.checks, report.checks, strict=True):
        hits = list(breaches_in(check, guard.page, calls))
        described.calls, described.hits = sum(bool(call.steps) for call in calls), len(hits)
        described.hit_calls = [f"{hit.ts[:10]} {one_line(hit.target or hit.tool, 100)}" for hit in hits[-_HITS_SHOWN:]]
    return report


def set_guard(project: Project, topic: str, mode: GuardMode) -> None:
    with editing(project, "guard") as memory:
        page = readable_page(memory.shelves, topic).with_(guard=mode)
        if mode != "off" and not Guards(project, memory.state).of(page).checks:
            example = "checks: [{when: {run: [npm install]}}]"
            raise SuperlearnError(f"{page.path}: names nothing to stop; add a line such as `{example}` to its header")
        memory.save_own(page)


def enforce_unproved(project: Project, topic: str) -> None:
    """Writes the checks that failed their proof into the page, where they count as the user's own."""
    with editing(project, "review") as memory:
        page = readable_page(memory.shelves, topic)
        guard = Guards(project, memory.state).of(page)
        proofs = guard.compiled.proofs if guard.compiled else []
        own = [] if Compilations(memory.state).wrote_checks_of(page) else page.checks
        memory.save_own(page.with_(checks=[*own, *(proof.check for proof in proofs if proof.check not in own)]))


@contextmanager
def watching_guards(folder: Path, command: str) -> Iterator[None]:
    """Tells the user, at their next prompt, what a command that ran inside a session did to their guards."""
    before = _modes(folder)
    try:
        yield
    finally:
        after = _modes(folder) if before else None
        changes = (
            [] if after is None else [_change(topic, mode, after.get(topic)) for topic, mode in (before or {}).items()]
        )
        if changes := list(filter(None, changes)):
            more = f", and {len(changes) - _MOST_NAMED} more" if len(changes) > _MOST_NAMED else ""
            text = f"`{command}`, run inside a session, {', '.join(changes[:_MOST_NAMED])}{more}."
            with suppress(SuperlearnError, OSError):
                notices.post(find_project(folder, or_personal=True).store, f"guard-{digest(text)}{notices.NEWS}", text)


def _modes(folder: Path) -> dict[str, str] | None:
    """By topic, for every page. None where they can't be read, which the command itself reports."""
    with suppress(SuperlearnError, OSError):
        project = find_project(folder, or_personal=True)
        pages = load_pages(project)
        guards = guards_of(project, list(pages.values())).values()
        return dict.fromkeys(pages, "off") | {guard.page.topic: guard.mode for guard in guards}
    return None


def _change(topic: str, old: str, new: str | None) -> str:
    if new is None:
        return f"deleted {topic}" + " and its guard" * (old != "off")
    return f"changed the guard of {topic} from {old} to {new}" if new != old else ""


def _report(guard: Guard, outcome: Outcome) -> GuardReport:
    page, proofs = guard.page, guard.compiled.proofs if guard.compiled else []
    calls = [call.model_dump(include={"ts", "tool", "target"}) for call in guard.stopped_calls]
    return GuardReport(
        topic=page.topic,
        action=page.action,
        mode=guard.mode,
        reason=guard.reason,
        avoid=page.avoid.model_dump(exclude_defaults=True),
        only=page.only.model_dump(exclude_defaults=True),
        checks=[_described(guard, check, proofs) for check in guard.checks],
        unproved=[_described(guard, proof.check, proofs) for proof in guard.unproved],
        flaws=page.flaws,
        note=_note(guard),
        backtest=Backtest(calls_tried=guard.calls_tried, matched_calls=calls, matched_fixes=guard.stopped_fixes),
        outcomes=outcome,
    )


def _described(guard: Guard, check: Check, proofs: list[Proof]) -> CheckReport:
    proof = next((proof for proof in proofs if proof.check == check), Proof(check=check))
    return CheckReport(
        words=guard.in_words(check),
        breaks=list(map(_in_words, proof.breaks)),
        spares=list(map(_in_words, proof.spares)),
        problem="" if check in guard.checks else proof.problem,
        hit_calls=proof.hit_calls if proof.problem else [],
    )


def _in_words(example: Example) -> str:
    return "; then ".join(one_line(step.in_words(), 160) for step in example)


def _note(guard: Guard) -> str:
    if guard.is_provisional:
        return "You narrowed this rule. Until it has new checks, the old ones ask you instead of denying."
    if guard.asks_for_review:
        return LOOKS_OVER
    if guard.checks or guard.page.source == "observed":
        return ""
    if not guard.compiled:
        return "No model has compiled this page yet."
    return "" if guard.compiled.problems else "A model found that only a reader could judge this rule."
