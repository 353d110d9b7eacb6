"""Reads the backlog in a thread, so that a slow model never delays an offline verdict."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.live.hooks.nudge import has_work
from superlearn.pages.candidate import Verdict
from superlearn.pages.project import Project
from superlearn.summarizer.news import announce_new_pages
from superlearn.summarizer.reading.run import read_backlog

_POLL_SECONDS = 0.25
_MOST_ROUNDS = 2


def read_alongside(project: Project, drain: Callable[[], list[Verdict]], *, background: bool) -> list[Verdict]:
    """Calls `drain` whenever the trace grows meanwhile. A person who asks for a run doesn't wait out a back-off."""
    verdicts: list[Verdict] = []
    for round_ in range(_MOST_ROUNDS):
        reading, drained = _start(partial(read_backlog, project, back_off=background or round_ > 0)), False
        while wait([reading], _POLL_SECONDS).not_done:
            if has_work(project.store):
                verdicts += drain()
                drained = True
        verdicts += reading.result()
        if background:
            _announce(project, reading.result())
        if not drained:  # otherwise a prompt may have been queued just as the reader left
            break
    return verdicts


def still_standing(verdicts: list[Verdict]) -> list[Verdict]:
    """Without the offline verdicts whose page a model withdrew later in the same run."""
    withdrawn = {topic for verdict in _withdrawals(verdicts) for topic in verdict.superseded}
    return [verdict for verdict in verdicts if verdict.author != "offline" or verdict.topic not in withdrawn]


def _start(job: Callable[[], list[Verdict]]) -> Future[list[Verdict]]:
    """Not an executor, which would make Ctrl-C wait for the model."""
    future = Future[list[Verdict]]()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _announce(project: Project, verdicts: list[Verdict]) -> None:
    announce_new_pages(project, verdicts)
    for verdict in _withdrawals(verdicts):
        topic = verdict.superseded[0]
        news = f"learned-{digest(topic)}{notices.NEWS}"
        if news in notices.waiting(project.store, notices.NEWS):
            notices.clear(project.store, news)
        elif verdict.kind != "signal" and not project.config.quiet:
            notices.post(project.store, news, f"withdrew {topic} after a model read the same prompt")


def _withdrawals(verdicts: list[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.outcome == "drop" and verdict.superseded]
