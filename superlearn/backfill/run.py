"""One run of backfill."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from superlearn.backfill.learning import Learner
from superlearn.backfill.reading import Progress, Tally, read_all
from superlearn.backfill.repeats import RepeatCounter, Repeats
from superlearn.backfill.scratch import copy_for_learning, empty_project
from superlearn.backfill.timeline import Timeline
from superlearn.compiler.history import History
from superlearn.memory.editing import Memory
from superlearn.model import origins
from superlearn.model.consent import mark_told
from superlearn.model.interface import ModelError
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import open_state
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.model_work import use_model
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.estimate import routes_for


@dataclass
class Result:
    tally: Tally
    before: dict[str, Page]
    after: dict[str, Page] = field(default_factory=dict)
    history: Repeats = field(default_factory=Repeats)
    episodes: list[PromptEpisode] = field(default_factory=list)  # the newest
    calls: list[Record] = field(default_factory=list)  # the latest that are known, also from hooks
    wanted_refs: set[str] = field(default_factory=set)  # of those that the user asked for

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


@dataclass
class ModelRun:
    read: int = 0  # prompts
    waiting: int = 0
    stopped_by: ModelError | None = None  # a cap or a failure


def backfill(project: Project, paths: list[Path], progress: Progress, *, dry_run: bool = False) -> Result:
    """Offline. A dry run does the same work on a copy of the store."""
    if project.config.mode != "on":
        raise SuperlearnError(
            f"the mode is {project.config.mode} here; `superlearn config set mode on` allows learning"
        )
    store = copy_for_learning(project) if dry_run else nullcontext(project)
    with store as target, closing(Timeline()) as timeline, _fewer_collections():
        result = Result(read_all(target, project.store.holder, paths, timeline, progress), before=load_pages(target))
        if timeline.size:
            _learn(target, timeline, result, progress)
        result.after = load_pages(target)
        with open_state(target, create=False) as state:
            known = History(state)
            result.calls, result.wanted_refs = known.calls(), known.wanted_refs()
    return result


def have_model_read(project: Project, result: Result, progress: Progress) -> ModelRun:
    """Call only once the user has agreed to the cost."""
    for route in routes_for(project, result.episodes):
        mark_told(project, route.model)
        with open_state(project) as state:  # what is left at a cap goes later to the place that was agreed
            own = (episode for episode in result.episodes if episode.origin == route.model.name)
            origins.note(state, {episode.prompt.ref: route.model.origin for episode in own})
    backlog.forgive_attempts(project)
    backlog.add(project, result.episodes)
    run, total = ModelRun(), backlog.size(project) or 1

    def count(prompts: int) -> None:
        run.read += prompts
        progress("Asking the model", run.read / total)

    count(0)
    use_model(project, everything=True, progress=count, stopped=partial(setattr, run, "stopped_by"))
    run.waiting, result.after = backlog.size(project), load_pages(project)
    return run


def _learn(project: Project, timeline: Timeline, result: Result, progress: Progress) -> None:
    with open_state(project) as state, empty_project() as empty, open_state(empty, create=False) as no_state:
        learner, done = Learner(project, state), 0
        counter = RepeatCounter(Memory(empty, no_state, "history"), learner.fixed)
        for batch in timeline.batches():
            progress("Learning", done / timeline.size)
            stated = learner.learn(batch)
            for record in batch:
                counter.follow(record, stated)
            done += len(batch)
        result.episodes, result.history = learner.finish(), counter.history


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Parsing makes millions of objects and hardly a cycle, so the collector's usual pace is wasted time."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
