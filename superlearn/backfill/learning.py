"""Learns from the past a batch at a time, with the summarizer's own steps."""

from collections import deque

from superlearn.compiler.history import RECORDED_LIMIT
from superlearn.model import origins
from superlearn.pages.candidate import Candidate
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import State
from superlearn.summarizer.batch import admit_all, is_judged, shown_in, stated_in
from superlearn.summarizer.episode import PromptEpisode, prompt_episodes
from superlearn.summarizer.outcomes import record_outcomes
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.tails import save_tails, with_tails

ENOUGH_SESSIONS = 20


class Learner:
    def __init__(self, project: Project, state: State) -> None:
        self._project, self._state = project, state
        self._sessions: dict[tuple[str, str], set[str]] = {}  # those that taught each lesson
        self._newest: dict[tuple[str, str], Candidate] = {}  # of each lesson that enough sessions have taught
        self.fixed: set[str] = set()  # the refs of the failures that a fix followed
        self._judged: set[str] = set()
        self._latest: deque[Record] = deque(maxlen=RECORDED_LIMIT)
        self._episodes: dict[str, PromptEpisode] = {}

    def learn(self, batch: list[Record]) -> dict[str, list[Candidate]]:
        """Returns what each prompt says, by its ref, also where an earlier run has learned it."""
        project, state = self._project, self._state
        sessions = with_tails(state, batch)
        episodes = [episode for records in sessions.values() for episode in prompt_episodes(records)]
        origins.note(state, {episode.prompt.ref: episode.origin for episode in episodes})
        stated = {episode.prompt.ref: stated_in(project, episode) for episode in episodes}
        prompts = {record.ref for record in batch if record.event == "user:prompt"}
        self._judged.update(ref for ref, candidates in stated.items() if candidates and is_judged(state, ref))
        shown = shown_in(project, state, sessions)
        self.fixed.update(candidate.evidence.ref for candidate in shown)
        candidates = [*(item for items in stated.values() for item in items), *shown]
        self._admit(list(filter(self._is_telling, sorted(candidates, key=lambda candidate: candidate.ts))))
        save_tails(state, sessions)
        self._latest += batch
        self._keep(episodes, prompts)
        return stated

    def finish(self) -> list[PromptEpisode]:
        """Returns the newest prompts that a model could read."""
        self._admit(list(self._newest.values()))
        record_outcomes(self._project, list(self._latest), [])  # guards are backtested on the latest calls alone
        return list(self._episodes.values())

    def _admit(self, candidates: list[Candidate]) -> None:
        """A prompt that a hook's run or a model has judged keeps that verdict."""
        unread = [item for item in candidates if item.evidence.ref not in self._judged]
        if verdicts := admit_all(self._project, unread):
            record_outcomes(self._project, [], verdicts)

    def _is_telling(self, candidate: Candidate) -> bool:
        """Once many sessions have taught a lesson in the same words, more can only change its date."""
        lesson = (candidate.action, candidate.evidence.kind)
        sessions = self._sessions.setdefault(lesson, set())
        if len(sessions) == ENOUGH_SESSIONS:
            self._newest[lesson] = candidate
            return False
        sessions.add(candidate.session)
        return True

    def _keep(self, episodes: list[PromptEpisode], new_refs: set[str]) -> None:
        """A prompt of an earlier batch only gains the agent's reply."""
        for episode in sorted(episodes, key=lambda episode: episode.prompt.ts):
            if known := self._episodes.get(episode.prompt.ref):
                known.reply = known.reply or episode.reply
            elif episode.prompt.ref in new_refs and backlog.is_worth_reading(episode):
                self._episodes[episode.prompt.ref] = episode
        self._episodes = dict(list(self._episodes.items())[-backlog.MOST_WAITING :])
