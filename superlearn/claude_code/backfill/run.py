"""One run of backfill."""

from collections import deque
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.claude_code.backfill.hindsight import Hindsight, History
from superlearn.claude_code.backfill.reading import Progress, Tally, read_all
from superlearn.claude_code.backfill.scratch import copy_of, empty_project
from superlearn.claude_code.backfill.timeline import Timeline
from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.memory import Memory
from superlearn.knowledge.page import Page
from superlearn.knowledge.project import Project
from superlearn.knowledge.shelves import load_pages
from superlearn.knowledge.state import open_state
from superlearn.knowledge.verdicts import find_verdicts
from superlearn.summarizer.batch import learn_from
from superlearn.summarizer.episode import PromptEpisode, prompt_episodes
from superlearn.summarizer.model import backlog, mark_told, read_backlog
from superlearn.summarizer.records import Record


@dataclass
class Result:
    tally: Tally
    before: dict[str, Page]
    after: dict[str, Page] = field(default_factory=dict)
    history: History = field(default_factory=History)
    episodes: deque[PromptEpisode] = field(default_factory=lambda: deque(maxlen=backlog.MOST_WAITING))  # the newest

    @property
    def learned(self) -> list[Page]:
        """The new pages that still stand, surest first."""
        new = (page for page in self.after.values() if page.topic not in self.before and page.status != "deprecated")
        return sorted(new, key=lambda page: -page.confidence)

    @property
    def confirmed(self) -> list[Page]:
        """The older pages that gained evidence."""
        pairs = ((page, self.before.get(topic, page)) for topic, page in self.after.items())
        return [page for page, old in pairs if page.evidence_count > old.evidence_count]


def backfill(project: Project, paths: list[Path], progress: Progress, *, dry_run: bool = False) -> Result:
    """Offline. A dry run does the same work on a copy of the store."""
    if project.config.mode != "on":
        raise SuperlearnError(f"the mode is {project.config.mode} here; `superlearn config mode on` allows learning")
    with copy_of(project) if dry_run else nullcontext(project) as target, closing(Timeline()) as timeline:
        result = Result(read_all(target, project.store.root, paths, timeline, progress), before=load_pages(target))
        if timeline.size:
            _learn(target, timeline, result, progress)
        result.after = load_pages(target)
    return result


def have_model_read(project: Project, result: Result, progress: Progress) -> int:
    """Call only once the user has agreed to the cost. Returns how many prompts a cap or a failure left waiting."""
    mark_told(project)
    backlog.add(project, result.episodes)
    total = backlog.size(project) or 1
    read_backlog(project, everything=True, progress=lambda _: progress("Asking", 1 - backlog.size(project) / total))
    result.after = load_pages(project)
    return backlog.size(project)


def _learn(project: Project, timeline: Timeline, result: Result, progress: Progress) -> None:
    with open_state(project) as state:
        judged = {verdict.ref for verdict in find_verdicts(state)}
    with empty_project(project) as empty, open_state(empty, create=False) as state:
        hindsight, done = Hindsight(Memory(empty, state, "history")), 0
        for batch in timeline.batches():
            progress("Learning", done / timeline.size)
            judged.update(verdict.ref for verdict in learn_from(project, batch, queue=False))
            for record in batch:
                hindsight.follow(record, is_lesson=record.ref in judged)
            result.episodes += _episodes(batch)
            done += len(batch)
    result.history = hindsight.history


def _episodes(batch: list[Record]) -> list[PromptEpisode]:
    sessions: dict[str, list[Record]] = {}
    for record in batch:
        sessions.setdefault(record.session, []).append(record)
    episodes = (episode for records in sessions.values() for episode in prompt_episodes(records))
    return list(filter(backlog.is_worth_reading, episodes))
