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
from superlearn.summarizer.records import Record

EPISODE_LIMIT = 500


@dataclass
class Result:
    tally: Tally
    learned: list[Page] = field(default_factory=list)  # the new pages that still stand
    confirmed: set[str] = field(default_factory=set)  # the topics of older pages that gained evidence
    history: History = field(default_factory=History)
    episodes: deque[PromptEpisode] = field(default_factory=lambda: deque(maxlen=EPISODE_LIMIT))  # the newest


def backfill(project: Project, paths: list[Path], progress: Progress, *, dry_run: bool = False) -> Result:
    """Offline. A dry run does the same work on a copy of the store."""
    if project.config.mode != "on":
        raise SuperlearnError(f"the mode is {project.config.mode} here; `superlearn config mode on` allows learning")
    with copy_of(project) if dry_run else nullcontext(project) as target, closing(Timeline()) as timeline:
        result = Result(read_all(target, project.store.root, paths, timeline, progress))
        if timeline.size:
            _learn(target, timeline, result, progress)
            result.history = _look_back(target, timeline, progress)
    return result


def _learn(project: Project, timeline: Timeline, result: Result, progress: Progress) -> None:
    before, done = load_pages(project), 0
    for batch in timeline.batches():
        progress("Learning", done / timeline.size)
        learn_from(project, batch)
        result.episodes += _episodes(batch)
        done += len(batch)
    pages = [page for page in load_pages(project).values() if page.status != "deprecated"]
    result.learned = sorted((page for page in pages if page.topic not in before), key=lambda page: -page.confidence)
    result.confirmed = {
        page.topic for page in pages if page.topic in before and page.evidence != before[page.topic].evidence
    }


def _episodes(batch: list[Record]) -> list[PromptEpisode]:
    sessions: dict[str, list[Record]] = {}
    for record in batch:
        sessions.setdefault(record.session, []).append(record)
    return [episode for records in sessions.values() for episode in prompt_episodes(records)]


def _look_back(project: Project, timeline: Timeline, progress: Progress) -> History:
    with open_state(project) as state:
        judged = {verdict.ref for verdict in find_verdicts(state) if verdict.kind in ("rule", "correction")}
    with empty_project(project) as empty, open_state(empty, create=False) as state:
        hindsight, done = Hindsight(Memory(empty, state, "history")), 0
        for batch in timeline.batches():
            progress("Looking back", done / timeline.size)
            for record in batch:
                hindsight.follow(record, is_lesson=record.ref in judged)
            done += len(batch)
    return hindsight.history
