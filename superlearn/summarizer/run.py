"""One run of the summarizer."""

import contextlib

from superlearn.live.base import notices
from superlearn.live.hooks.nudge import has_work, read_state, update_state
from superlearn.memory.ageing import age, offer_pruning
from superlearn.memory.editing import editing
from superlearn.pages.candidate import Verdict
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import LockBusyError
from superlearn.pages.project import Project
from superlearn.pages.records import read_records
from superlearn.summarizer.batch import learn_from
from superlearn.summarizer.claim import claim, finish, holding_words, single_flight
from superlearn.summarizer.following.run import catch_up
from superlearn.summarizer.housekeeping import tidy
from superlearn.summarizer.model_thread import still_standing, use_model_while_draining
from superlearn.summarizer.news import announce_new_pages
from superlearn.summarizer.sessions import note_sessions

FAILURE_NOTICE = f"summarizer{notices.PROBLEM}"
_WAIT_SECONDS = 600
_MOST_ROUNDS = 20  # a busy session never stops writing


def summarize(project: Project, *, wait: bool = False, announce: bool = False) -> list[Verdict] | None:
    """Drains the trace. None when another run is on and we weren't to wait for it."""
    notices.set_tracked(project.store, bool(project.tracked_records))
    if project.tracked_records:
        raise SuperlearnError(f"{project.root / project.tracked_records[0]}: {notices.TRACKED_TEXT}")
    try:
        flight = contextlib.ExitStack()
        flight.enter_context(single_flight(project, _WAIT_SECONDS if wait else 0))
    except LockBusyError:
        if wait:
            raise
        return None
    with flight:
        verdicts = _run(project, announce, wait)
    # A summarizer started for a last-moment record may have found us still here, and left.
    with contextlib.suppress(LockBusyError):
        for _ in range(_MOST_ROUNDS):
            if not has_work(project.store):
                break
            with single_flight(project, 0):
                verdicts += _run(project, announce, wait)
    return verdicts


def drain(project: Project) -> list[Verdict]:
    """Call in `holding_words`. A snapshot whose batch fails stays as it is, for the next run."""
    verdicts: list[Verdict] = []
    for _ in range(_MOST_ROUNDS):
        snapshots = claim(project)
        for snapshot in snapshots:
            records = list(read_records(snapshot))
            verdicts += learn_from(project, records)
            note_sessions(project, records, verdicts)
            finish(project, snapshot)
        if not snapshots:
            break
    return verdicts


def _run(project: Project, announce: bool, everything: bool) -> list[Verdict]:
    def drain_and_announce() -> list[Verdict]:
        with holding_words(project):
            drained = drain(project)
            announce_new_pages(project, drained if announce else [])
        return drained

    catch_up(project)
    verdicts = drain_and_announce()
    verdicts += use_model_while_draining(project, drain_and_announce, everything=everything, background=announce)
    # This also finishes an interrupted edit, and picks up edits made by hand.
    with editing(project, "ageing", undoable=False) as memory:
        age(memory)
        offer_pruning(memory)
        tidy(project)
    if read_state(project.store).get("nudgedAt"):
        update_state(project.store, nudgedAt=None)
    notices.clear(project.store, FAILURE_NOTICE)
    return still_standing(verdicts)
