"""Counts what a batch of the trace says about each page. Counting a batch twice changes nothing."""

import sqlite3
from contextlib import closing

from superlearn.compiler import outcomes
from superlearn.compiler.guards import guards_of
from superlearn.compiler.history import has_calls, note_start
from superlearn.compiler.outcomes import Happening, Outcomes
from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.memory.editing import refresh
from superlearn.pages.candidate import Verdict
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import State, open_state
from superlearn.summarizer.calls import keep_calls

_COUNTED = ("recall:shown", "guard:denied", "guard:asked", "hold:paid")


def record_outcomes(project: Project, records: list[Record], verdicts: list[Verdict]) -> None:
    stated = [verdict for verdict in verdicts if verdict.topic and verdict.kind in ("rule", "correction")]
    with open_state(project) as state, state.transaction():
        for record in records:
            _count(state, record)
        wanted = keep_calls(project.store, state, records)
        for verdict in stated:
            note_start(state, verdict.topic, project.timestamp())
        repeats = [verdict for verdict in stated if _count_repeat(project, state, verdict)]
        if counted := {record.ref for record in records if record.event in _COUNTED}:
            outcomes.keep_bounded(state, counted)
        may_have_changed = has_calls(state) and (wanted or stated)
    if (may_have_changed and _follow_guards(project)) or repeats:
        refresh(project, whole=False)


def outcomes_so_far(project: Project, pages: list[Page], waiting: list[Record]) -> Outcomes:
    """With the records that no batch has counted yet: someone who has just seen a call stopped expects it here."""
    with open_state(project, create=False) as stored, closing(sqlite3.connect(":memory:")) as copy:
        stored.db.backup(copy)
        state = State(copy)
        for record in waiting:
            _count(state, record)
        return outcomes.outcomes_in(project, state, pages)


def _count(state: State, record: Record) -> None:
    def happenings(kind: str, topics: list[str]) -> list[Happening]:
        return [Happening(topic, kind, record.ref, record.session, record.ts) for topic in topics]

    attempt, noted = digest(record.session, record.tool, record.target), []
    if record.event in ("recall:shown", "hold:paid"):
        noted = happenings("shown" if record.event == "recall:shown" else "caught", record.topics)
    elif record.event in ("guard:denied", "guard:asked"):
        for catch in happenings("caught", record.topics):
            outcomes.note_catch(state, catch, attempt, unless_known=record.event == "guard:asked")
        noted = happenings("doubted" if record.doubt else "asked", record.topics * (record.event == "guard:asked"))
    elif record.event == "tool:result":
        # A call that was put to the user has a result only if they approved it.
        noted = happenings("overridden", outcomes.asked_about(state, record.ref))
        if noted or outcomes.asked_about(state, record.ref, "doubted"):
            outcomes.excuse(state, attempt, record.ts)
    elif record.event == "guard:passed":
        outcomes.excuse(state, attempt, record.ts)
    new = [happening for happening in noted if outcomes.note(state, happening)]
    if record.event == "recall:shown" and new:
        outcomes.note_injection(state, record.session, record.characters)


def _count_repeat(project: Project, state: State, verdict: Verdict) -> bool:
    topic = verdict.topic
    if verdict.outcome != "absorb" or not outcomes.was_shown(state, topic, verdict.session, verdict.ts):
        return False
    is_new = outcomes.note(state, Happening(topic, "corrected_again", verdict.ref, verdict.session, verdict.ts))
    if is_new and outcomes.repeats_since_remedy(state, topic) == outcomes.NOT_WORKING_AFTER:
        text = f"{topic} isn't working: you keep having to repeat it. `superlearn review` has the remedies."
        notices.post(project.store, f"not-working-{digest(topic)}{notices.NEWS}", text)
    return is_new


def _follow_guards(project: Project) -> bool:
    """Whether the counts have turned a guard off, or back on."""
    guards = guards_of(project, load_pages(project).values())
    off = {topic: guard.reason for topic, guard in guards.items() if guard.turned_off}
    with open_state(project) as state, state.transaction():
        known = outcomes.known_turned_off(state)
        for topic in off.keys() - known:
            text = f"the guard of {topic} is off, because {off[topic]}. `superlearn review` can turn it on again."
            notices.post(project.store, f"guard-off-{digest(topic)}{notices.NEWS}", text)
        outcomes.set_turned_off(state, set(off))
    return known != set(off)
