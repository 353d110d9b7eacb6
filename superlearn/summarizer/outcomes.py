"""Counts what a batch of the trace says about each page. Counting a batch twice changes nothing."""

from superlearn.compiler import outcomes
from superlearn.compiler.guards.entries import guards_of
from superlearn.compiler.guards.history import has_calls, keep_calls, note_start
from superlearn.compiler.outcomes import Happening
from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.memory.editing import refresh
from superlearn.pages.candidate import Verdict
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_shelves
from superlearn.pages.state import State, open_state
from superlearn.summarizer.records import Record
from superlearn.summarizer.wanted_calls import wanted_calls

_KINDS = {"recall:shown": "shown", "guard:denied": "caught", "guard:asked": "asked"}


def record_outcomes(project: Project, records: list[Record], verdicts: list[Verdict]) -> None:
    stated = [verdict for verdict in verdicts if verdict.topic and verdict.kind in ("rule", "correction")]
    with open_state(project) as state, state.transaction():
        for record in records:
            _count(state, record)
        calls = wanted_calls(state, records)
        keep_calls(state, calls)
        for verdict in stated:
            note_start(state, verdict.topic, project.timestamp())
            _count_repeat(project, state, verdict)
        if counted := {record.ref for record in records if record.event in _KINDS}:
            outcomes.keep_bounded(state, counted)
        may_have_changed = has_calls(state) and (calls or stated)
    if may_have_changed:
        _follow_guards(project)


def _count(state: State, record: Record) -> None:
    if record.event == "tool:result":
        # A call that was put to the user has a result only if they approved it.
        kind, topics = "overridden", outcomes.asked_about(state, record.ref)
    else:
        kind, topics = _KINDS.get(record.event, ""), record.topics
    happenings = [Happening(topic, kind, record.ref, record.session, record.ts) for topic in topics if kind]
    new = [happening for happening in happenings if outcomes.note(state, happening)]
    if kind == "shown" and new:
        outcomes.note_injection(state, record.session, record.characters)


def _count_repeat(project: Project, state: State, verdict: Verdict) -> None:
    topic = verdict.topic
    if verdict.outcome != "absorb" or not outcomes.was_shown(state, topic, verdict.session, verdict.ts):
        return
    is_new = outcomes.note(state, Happening(topic, "corrected_again", verdict.ref, verdict.session, verdict.ts))
    if is_new and outcomes.count_of(state, topic, "corrected_again") == outcomes.NOT_WORKING_AFTER:
        text = f"{topic} isn't working: you keep having to repeat it. Reword it, or see `superlearn guard {topic}`."
        notices.post(project.store, f"not-working-{digest(topic)}{notices.NEWS}", text)


def _follow_guards(project: Project) -> None:
    """The cache doesn't go stale with the counts, so it is rebuilt here when they turn a guard off or back on."""
    pages = list(load_shelves(project).pages().values())
    off = {guard.page.topic: guard.reason for guard in guards_of(project, pages).values() if guard.turned_off}
    with open_state(project) as state:
        known = outcomes.known_turned_off(state)
    if known == set(off):
        return
    refresh(project)
    for topic in off.keys() - known:
        text = f"the guard of {topic} is off, because {off[topic]}. Review it with `superlearn guard {topic}`."
        notices.post(project.store, f"guard-off-{digest(topic)}{notices.NEWS}", text)
    with open_state(project) as state, state.transaction():
        outcomes.set_turned_off(state, set(off))
