"""Gathers everything that `status` and `report` show. One source that fails becomes a problem, and the rest stand."""

import dataclasses
import datetime
import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from superlearn.clients.choice import choose_model
from superlearn.clients.wiring import wired_places
from superlearn.compiler.guards import Guard, guards_of
from superlearn.compiler.outcomes import Counts, Outcome, Outcomes
from superlearn.compiler.rebuild import is_deliverable
from superlearn.live.base import notices
from superlearn.model.spend import Spending, spending
from superlearn.pages.candidate import Verdict
from superlearn.pages.confidence import BANDS, band
from superlearn.pages.config import Config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, real_root, warning
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import load_shelves
from superlearn.pages.state import open_state
from superlearn.pages.verdicts import find_verdicts
from superlearn.report.activity import Activity, read_activity
from superlearn.report.checks import quick_checks
from superlearn.report.inbox import Inbox, Need
from superlearn.report.tallies import GateLog, Trend, corrections_in, gate_log, timeline
from superlearn.summarizer.outcomes import outcomes_so_far
from superlearn.summarizer.reading import backlog
from superlearn.upkeep.active_projects import ActiveProject, active_projects
from superlearn.upkeep.following import followed_sources, unfollowed_sources

BAND_NAMES = dict(zip(BANDS, ("tentative", "probable", "confirmed", "strong", "stated"), strict=True))
_LATEST = 3
_DAMAGE_NOTICE = f"state{notices.NEWS}"  # explains counts that have gone back to zero
T = TypeVar("T")


@dataclass
class Overview:
    project: Project
    now: datetime.datetime
    wired: list[str]
    activity: Activity
    uses_model: bool
    unread_by_model: int
    pages: list[Page]  # with the deprecated
    in_use: set[str]  # the topics that can reach the agent
    guards: dict[str, Guard]  # all of them only if `gather` was asked for that
    latest: list[tuple[datetime.date, Page]]
    outcomes: Outcomes
    corrections: int
    repeats: int
    timeline: Trend
    gate: GateLog
    spend: Spending
    needs: dict[str, list[Need]]  # by key of `KINDS`; none is empty
    problems: list[Fault]  # the broken first
    active_projects: list[ActiveProject]
    followed: list[str]  # instruction files, and folders of them
    unfollowed: list[str]

    @property
    def in_project(self) -> bool:
        return real_root(self.project) is not None

    @property
    def is_new(self) -> bool:
        """Whether the first steps are still to be taken here. Personal pages come from elsewhere."""
        return all(page.shelf == "personal" and self.in_project for page in self.pages)

    @property
    def name(self) -> str:
        return self.project.root.name if self.in_project else "personal pages"

    @property
    def by_confidence(self) -> dict[float, int]:
        """Pages that aren't deprecated, in each band from the highest."""
        counts = Counter(band(page.confidence) for page in self.pages if page.status != "deprecated")
        return {level: counts[level] for level in reversed(BANDS)}

    @property
    def deprecated(self) -> int:
        return sum(page.status == "deprecated" for page in self.pages)


def gather(project: Project, *, every_guard: bool = True) -> Overview:
    problems = [finding for found in quick_checks(project).values() for finding in found]
    project, now = _with_usable_config(project), project.now()

    def note(cause: str) -> None:
        if not any(cause in known.problem for known in problems):
            problems.append(broken(cause, "mend that; until then some figures here are missing"))

    def safely(read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except (SuperlearnError, OSError) as error:
            note(str(error))
            return otherwise

    shelves = load_shelves(project)
    pages = list(shelves.values())
    guards: dict[str, Guard] = safely(lambda: guards_of(project, pages) if every_guard else {}, {})
    activity = safely(lambda: read_activity(project), Activity())  # first, so that a summarizer can hide nothing
    outcomes = safely(lambda: outcomes_so_far(project, pages, activity.waiting), _no_outcomes(pages))
    verdicts: list[Verdict] = safely(lambda: _verdicts(project), [])
    corrections, repository = corrections_in(verdicts), Repository(project)
    in_use = [page for page in pages if is_deliverable(page, repository)]
    inbox = Inbox(project, shelves, outcomes.by_topic)
    needs = {kind: list(found) for kind, found in itertools.groupby(inbox, lambda need: need.kind)}
    for problem in inbox.problems:
        note(problem)
    if damaged := notices.waiting(project.store, notices.NEWS).get(_DAMAGE_NOTICE):
        problems.append(warning(damaged, "none is needed; the next session clears this notice"))
    return Overview(
        project=project,
        followed=safely(lambda: followed_sources(project), []),
        unfollowed=safely(lambda: unfollowed_sources(project), []) if real_root(project) else [],
        now=now,
        wired=wired_places(real_root(project)),
        activity=activity,
        uses_model=safely(lambda: choose_model(project) is not None, False),
        unread_by_model=safely(lambda: backlog.size(project), 0),
        pages=pages,
        in_use={page.topic for page in in_use},
        guards=guards,
        latest=_latest(in_use, verdicts),
        outcomes=outcomes,
        corrections=len(corrections),
        repeats=sum(correction.is_repeat for correction in corrections),
        timeline=timeline(corrections, outcomes.by_day, now.astimezone(datetime.UTC).date()),
        gate=gate_log(verdicts),
        spend=spending(project),
        needs=needs,
        active_projects=safely(lambda: active_projects(project.home), []),
        problems=sorted(problems, key=lambda finding: finding.level != "broken"),
    )


def _with_usable_config(project: Project) -> Project:
    """The checks have already named a config.toml that can't be read."""
    project = dataclasses.replace(project)
    try:
        _ = project.config
    except SuperlearnError:
        project.config = Config(extractor="offline")
    return project


def _verdicts(project: Project) -> list[Verdict]:
    with open_state(project, create=False) as state:
        return find_verdicts(state)


def _no_outcomes(pages: list[Page]) -> Outcomes:
    by_topic = {page.topic: Outcome() for page in pages}
    return Outcomes(by_topic=by_topic, by_day={}, total=Counts(), sessions=0, characters_per_session=0)


def _latest(pages: list[Page], verdicts: list[Verdict]) -> list[tuple[datetime.date, Page]]:
    """By the day of a page's first evidence, and within a day by when the gate saved it."""
    saved = {verdict.topic: verdict.ts for verdict in verdicts if verdict.wrote}
    dated = [(min((item.date for item in page.evidence if item.date), default=page.last_seen), page) for page in pages]
    return sorted(dated, key=lambda pair: (pair[0], saved.get(pair[1].topic, "")), reverse=True)[:_LATEST]
