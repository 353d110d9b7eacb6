"""Uses the model in a thread, so that a slow model never delays an offline verdict."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.live.hooks.nudge import has_work
from superlearn.pages.candidate import OFFLINE, Verdict
from superlearn.pages.project import Project
from superlearn.summarizer.model_work import use_model
from superlearn.summarizer.news import announce_new_pages

_POLL_SECONDS = 0.25
_MOST_ROUNDS = 2


def use_model_while_draining(
    project: Project, drain: Callable[[], list[Verdict]], *, everything: bool, background: bool
) -> list[Verdict]:
    """Calls `drain` whenever the trace grows meanwhile. A person who asks for a run doesn't wait out a back-off."""
    verdicts: list[Verdict] = []
    tell = partial(_announce, project) if background else lambda verdicts: None
    for round_ in range(_MOST_ROUNDS):
        job = partial(use_model, project, everything=everything, back_off=background or round_ > 0, merged=tell)
        working, drained = _start(job), False
        while wait([working], _POLL_SECONDS).not_done:
            if has_work(project.store):
                verdicts += drain()
                drained = True
        verdicts += working.result()
        if not drained:  # otherwise a prompt may have been queued just as the model's work ended
            break
    return verdicts


def still_standing(verdicts: list[Verdict]) -> list[Verdict]:
    """Without the offline verdicts whose page a model withdrew later in the same run."""
    withdrawn = {topic for verdict in _withdrawals(verdicts) for topic in verdict.superseded}
    return [verdict for verdict in verdicts if verdict.author != OFFLINE or verdict.topic not in withdrawn]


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
