"""From trace records to pages, offline."""

from collections.abc import Callable
from typing import TypeVar

from superlearn.live.base.event import EDIT, RUN
from superlearn.live.base.log import log_error
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import admit
from superlearn.model import origins
from superlearn.pages.candidate import OFFLINE, Candidate, Verdict
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import State, open_state
from superlearn.pages.verdicts import find_verdicts
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode, prompt_episodes
from superlearn.summarizer.fixes import find_fixes
from superlearn.summarizer.outcomes import record_outcomes
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.tails import save_tails, with_tails
from superlearn.summarizer.workflows import find_workflows

Result = TypeVar("Result")


def learn_from(project: Project, records: list[Record]) -> list[Verdict]:
    """The same records can be given again, and change nothing. The prompts then wait for a model."""
    with open_state(project) as state:
        sessions = with_tails(state, records)
        episodes = [episode for session in sessions.values() for episode in prompt_episodes(session)]
        origins.note(state, {episode.prompt.ref: episode.origin for episode in episodes})
        unread = [episode for episode in episodes if not is_judged(state, episode.prompt.ref)]
        candidates = [candidate for episode in unread for candidate in stated_in(project, episode)]
        verdicts = admit_all(project, candidates + shown_in(project, state, sessions))
        record_outcomes(project, records, verdicts)
        backlog.add_from_trace(
            project, episodes, records, {each.ref for each in verdicts if each.topic and each.kind != "signal"}
        )
        save_tails(state, sessions)
    return verdicts


def is_judged(state: State, ref: str) -> bool:
    return bool(find_verdicts(state, ref=ref))


def stated_in(project: Project, episode: PromptEpisode) -> list[Candidate]:
    """The lessons in what the user typed."""
    return _safely(project, offline_candidates, episode)


def shown_in(project: Project, state: State, sessions: dict[str, list[Record]]) -> list[Candidate]:
    """The lessons in what the agent ran."""
    candidates = []
    with state.transaction():
        for session, records in sessions.items():
            steps = [record for record in records if record.event == "user:prompt" or record.kind in (RUN, EDIT)]
            candidates += _safely(project, find_fixes, steps) + _safely(project, find_workflows, state, session, steps)
    return candidates


def admit_all(project: Project, candidates: list[Candidate]) -> list[Verdict]:
    """In the order that they happened."""
    if not candidates:
        return []
    with editing(project, OFFLINE) as memory:
        in_order = sorted(candidates, key=lambda candidate: candidate.ts)
        return [verdict for candidate in in_order for verdict in _safely(project, _admit, memory, candidate)]


def offline_candidates(episode: PromptEpisode) -> list[Candidate]:
    return [episode.attributed(candidate) for candidate in offline.extract(episode)]


def _safely(project: Project, step: Callable[..., list[Result]], *arguments: object) -> list[Result]:
    """One record that trips our code would otherwise hold up every later batch for good."""
    try:
        return step(*arguments)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        log_error(project.store, step.__name__, error)
        return []


def _admit(memory: Memory, candidate: Candidate) -> list[Verdict]:
    return [verdict] if (verdict := admit(memory, offline.weighed(memory, candidate))) else []
