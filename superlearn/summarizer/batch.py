"""From trace records to pages, offline."""

from collections.abc import Callable
from typing import TypeVar

from superlearn.knowledge.candidate import Candidate, Verdict
from superlearn.knowledge.gate import admit
from superlearn.knowledge.memory import Memory, editing
from superlearn.knowledge.project import Project
from superlearn.knowledge.state import State, open_state
from superlearn.knowledge.verdicts import find_verdicts
from superlearn.live.log import log_error
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode, prompt_episodes
from superlearn.summarizer.fixes import find_fixes
from superlearn.summarizer.model import backlog
from superlearn.summarizer.outcomes import record_outcomes
from superlearn.summarizer.records import Record
from superlearn.summarizer.tails import save_tails, with_tails
from superlearn.summarizer.workflows import find_workflows

AUTHOR = "offline"
Result = TypeVar("Result")


def learn_from(project: Project, records: list[Record], *, queue: bool = True) -> list[Verdict]:
    """The same records can be given again, and change nothing. With `queue`, prompts then wait for a model."""
    with open_state(project) as state:
        sessions = with_tails(state, records)
        with state.transaction():
            candidates = [item for pair in sessions.items() for item in _candidates(project, state, *pair)]
        verdicts = _admit_all(project, sorted(candidates, key=lambda candidate: candidate.ts))
        record_outcomes(project, records, verdicts)
        if queue:
            episodes = [episode for session in sessions.values() for episode in prompt_episodes(session)]
            backlog.add_from_trace(project, episodes, {record.ref for record in records})
        save_tails(state, sessions)
    return verdicts


def offline_candidates(episode: PromptEpisode) -> list[Candidate]:
    return [episode.attributed(candidate) for candidate in offline.extract(episode)]


def _candidates(project: Project, state: State, session: str, records: list[Record]) -> list[Candidate]:
    unread = [episode for episode in prompt_episodes(records) if not find_verdicts(state, ref=episode.prompt.ref)]
    steps = [record for record in records if record.event in ("tool:result", "user:prompt")]
    return [
        *(candidate for episode in unread for candidate in _safely(project, offline_candidates, episode)),
        *_safely(project, find_fixes, steps),
        *_safely(project, find_workflows, state, session, steps),
    ]


def _safely(project: Project, step: Callable[..., list[Result]], *arguments: object) -> list[Result]:
    """One record that trips our code would otherwise hold up every later batch for good."""
    try:
        return step(*arguments)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        log_error(project.store, step.__name__, error)
        return []


def _admit_all(project: Project, candidates: list[Candidate]) -> list[Verdict]:
    if not candidates:
        return []
    with editing(project, AUTHOR) as memory:
        return [verdict for candidate in candidates for verdict in _safely(project, _admit, memory, candidate)]


def _admit(memory: Memory, candidate: Candidate) -> list[Verdict]:
    return [verdict] if (verdict := admit(memory, candidate)) else []
