"""Has the backlog read, one call a batch."""

from functools import partial

from pydantic import BaseModel

from superlearn.clients.choice import Route
from superlearn.model import failures
from superlearn.model.calling import call
from superlearn.model.interface import ANSWER_TOKENS, BadAnswerError, HeldBackError, ModelError, TooLongError
from superlearn.model.spend import spending
from superlearn.pages.candidate import Verdict
from superlearn.pages.forgotten import load_tombstones
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import State
from superlearn.summarizer.claim import holding_words
from superlearn.summarizer.outcomes import record_outcomes
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.answer import Answer
from superlearn.summarizer.reading.merging import merge_answer
from superlearn.summarizer.reading.request import MOST_EPISODES, Batch, fill_batch
from superlearn.summarizer.reading.vetting import vet
from superlearn.summarizer.reading.wishes import known_wishes


class _Saved(BaseModel):
    """An answer that is paid for and not yet merged."""

    v: int = 1
    author: str
    batch: Batch
    answer: Answer


def is_due(project: Project, state: State, route: Route) -> bool:
    """Every call pays for the instructions again, so batches grow as the cap nears."""
    used = spending(project).today.share_of_cap(project.config)
    enough = backlog.STRONG_WEIGHT * (1 if used < 0.5 else 2 if used < 0.75 else 4)
    return backlog.weight(state, route) >= enough


def read_batch(project: Project, state: State, route: Route) -> int:
    """The number of prompts read. Raises `ModelError` when it is time to stop."""
    config, model, forgotten = project.config, route.model, load_tombstones(state)
    left_today = config.daily_tokens - spending(project).today.tokens - ANSWER_TOKENS
    episodes = backlog.waiting(state, route, MOST_EPISODES)
    fill = partial(fill_batch, episodes, load_pages(project), known_wishes(state, route))
    batch = fill(min(config.call_tokens, left_today))
    if not batch.episodes and left_today < config.call_tokens:
        raise HeldBackError(f"today's cap of {config.daily_tokens:,} tokens is reached")
    if not batch.episodes:  # it will never fit, and mustn't block those behind it
        backlog.note_attempt(project, state, episodes[:1])
        raise HeldBackError(f"a prompt doesn't fit in call_tokens, {config.call_tokens:,}")
    while True:
        if route.room and batch.request().tokens > route.room:
            batch = smaller if (smaller := fill(route.room)).episodes else Batch(episodes=episodes[:1])
        try:
            answer = call(project, model, batch.request(), Answer)
            break
        except HeldBackError:
            raise
        except ModelError as error:
            if load_tombstones(state) != forgotten:
                return 0
            if isinstance(error, TooLongError) and batch != Batch(episodes=episodes[:1]):
                route.room = (Batch().request().tokens + batch.request().tokens) // 2
                continue
            if isinstance(error, BadAnswerError) or error.usage is None:  # an outage is free, and not the batch's fault
                backlog.note_attempt(project, state, batch.episodes)
            failures.report(project, model, error)
            raise
    with holding_words(project), state.transaction():
        if load_tombstones(state) != forgotten:  # it may hold that text in any wording; the other prompts wait on
            return 0
        saved = _Saved(author=model.name, batch=batch, answer=answer)
        state.rows("INSERT INTO answers (data) VALUES (?)", saved.model_dump_json())
        backlog.mark_read(state, batch.episodes)
    return len(batch.episodes)


def merge_saved(project: Project, state: State) -> list[Verdict]:
    verdicts = []
    for number, data in state.rows("SELECT id, data FROM answers ORDER BY id"):
        saved = _Saved.model_validate_json(data)
        verdicts += (merged := merge_answer(project, saved.author, saved.batch, vet(saved.answer, saved.batch)))
        record_outcomes(project, [], merged)
        state.rows("DELETE FROM answers WHERE id = ?", number)
    return verdicts
