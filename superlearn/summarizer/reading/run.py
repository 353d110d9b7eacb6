"""Works through the backlog, one call a batch."""

import contextlib
import time
from collections.abc import Callable

from pydantic import BaseModel

from superlearn.clients.choice import choose_model
from superlearn.model import failures
from superlearn.model.calling import EXPECTED_OUTPUT_TOKENS, call
from superlearn.model.consent import see_told
from superlearn.model.interface import BadAnswerError, HeldBackError, Model, ModelError
from superlearn.model.spend import spending
from superlearn.pages.candidate import Verdict
from superlearn.pages.files import LockBusyError, locked
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import State, open_state
from superlearn.summarizer.outcomes import record_outcomes
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.answer import Answer
from superlearn.summarizer.reading.merging import merge_answer
from superlearn.summarizer.reading.request import MOST_EPISODES, Batch, fill_batch
from superlearn.summarizer.reading.vetting import check

LOCK_FILE = "model.lock"
_WAIT_SECONDS = 600
_RUN_SECONDS = 45  # commands such as `forget` wait for the summarizer, so a long backlog is left for later runs


class _Saved(BaseModel):
    """An answer that is paid for and not yet merged."""

    v: int = 1
    author: str
    batch: Batch
    answer: Answer


def read_backlog(
    project: Project,
    *,
    everything: bool = False,
    back_off: bool = False,
    progress: Callable[[int], object] = lambda prompts: None,
    stopped: Callable[[ModelError], object] = lambda cause: None,
) -> list[Verdict]:
    """Calls the model while enough is waiting, or with `everything` while anything is, until a cap or a failure.

    A failure becomes a notice, and what is unread stays queued. With `back_off`, recent failures delay the next call.
    `progress` gets the number of prompts in each batch that was read, and `stopped` the cap or the failure.
    """
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locked(project.make("local") / LOCK_FILE, _WAIT_SECONDS if everything else 0))
        except LockBusyError:
            return []
        state, model = stack.enter_context(open_state(project)), choose_model(project)
        backlog.expire(project, state)
        verdicts = _merge_saved(project, state)
        may_call, ends = model and backlog.weight(state) and see_told(project), time.monotonic() + _RUN_SECONDS
        while model and may_call and (backlog.weight(state) if everything else _is_due(project, state, ends)):
            if back_off and failures.is_pausing(project, model):
                break
            try:
                read = _read_batch(project, state, model)
            except ModelError as error:
                stopped(error)
                break
            verdicts += _merge_saved(project, state)
            progress(read)
        failures.clear_if_over(project, model)
        return verdicts


def _is_due(project: Project, state: State, ends: float) -> bool:
    """Every call pays for the instructions again, so batches grow as the cap nears."""
    used = spending(project).today.share_of_cap(project.config)
    enough = backlog.STRONG_WEIGHT * (1 if used < 0.5 else 2 if used < 0.75 else 4)
    return backlog.weight(state) >= enough and time.monotonic() < ends


def _read_batch(project: Project, state: State, model: Model) -> int:
    """The number of prompts read. Raises `ModelError` when it is time to stop."""
    config = project.config
    left_today = config.daily_tokens - spending(project).today.tokens - EXPECTED_OUTPUT_TOKENS
    episodes = backlog.waiting(state, MOST_EPISODES)
    batch = fill_batch(episodes, load_pages(project), min(config.call_tokens, left_today))
    if not batch.episodes and left_today < config.call_tokens:
        raise HeldBackError(f"today's cap of {config.daily_tokens:,} tokens is reached")
    if not batch.episodes:  # it will never fit, and mustn't block those behind it
        backlog.note_attempt(project, state, episodes[:1])
        raise HeldBackError(f"a prompt doesn't fit in call_tokens, {config.call_tokens:,}")
    try:
        answer = call(project, model, batch.request(), Answer)
    except HeldBackError:
        raise
    except ModelError as error:
        if isinstance(error, BadAnswerError) or error.usage is None:  # an outage is free, and not the batch's fault
            backlog.note_attempt(project, state, batch.episodes)
        failures.report(project, model, error)
        raise
    with state.transaction():
        saved = _Saved(author=model.name, batch=batch, answer=answer)
        state.rows("INSERT INTO answers (data) VALUES (?)", saved.model_dump_json())
        backlog.mark_read(state, batch.episodes)
    return len(batch.episodes)


def _merge_saved(project: Project, state: State) -> list[Verdict]:
    verdicts = []
    for number, data in state.rows("SELECT id, data FROM answers ORDER BY id"):
        saved = _Saved.model_validate_json(data)
        verdicts += (merged := merge_answer(project, saved.author, saved.batch, check(saved.answer, saved.batch)))
        record_outcomes(project, [], merged)
        state.rows("DELETE FROM answers WHERE id = ?", number)
    return verdicts
