"""Lists the open proposals. Nothing here writes a file or calls a model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.proposals.doc_updates import doc_update_leads
from superlearn.proposals.evolution import evolution_leads
from superlearn.proposals.findings.analysis import Analysis, analyse
from superlearn.proposals.findings.clusters import Window
from superlearn.proposals.from_findings import finding_leads
from superlearn.proposals.promotion import PROMOTION, promotion_lead, promotion_leads
from superlearn.proposals.proposal import Lead, Proposal
from superlearn.proposals.scaffold import scaffold_leads
from superlearn.proposals.site import Site

MOST_OF_A_CLASS = 25


@dataclass(frozen=True)
class Selection:
    window: Window = field(default_factory=Window)
    promote: str = ""  # a topic: only this page, whatever its strength
    target: str = ""  # the file that pages are promoted to
    scaffold: bool = False  # only the scaffold


@dataclass
class Survey:
    """One look at the project. After a decision, take a new one."""

    project: Project
    selection: Selection = field(default_factory=Selection)
    pages: Mapping[str, Page] | None = None  # where the caller has loaded them
    problems: list[str] = field(default_factory=list)  # each left one proposal, or one source, out
    held_back: int = 0

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.project, self.selection.window)

    @cached_property
    def site(self) -> Site:
        return Site(self.project)

    def proposals(self, without: Iterable[str] = (), *, all_of_them: bool = False) -> Iterator[Proposal]:
        """The most pressing first, and unless all are wanted, at most `MOST_OF_A_CLASS` of each class."""
        shown, skipped = Counter[str](), set(without)
        for lead in (lead for lead in self._leads() if lead.cluster_id not in skipped):
            if shown[lead.class_] >= MOST_OF_A_CLASS and not all_of_them:
                self.held_back += 1
            elif proposal := self._draft(lead):
                shown[lead.class_] += 1
                yield proposal

    def named(self, cluster_id: str) -> Proposal | None:
        leads = (lead for source in (self._leads(), scaffold_leads(self.site)) for lead in source)
        return next((lead.draft() for lead in leads if lead.cluster_id == cluster_id), None)

    def _leads(self) -> Iterator[Lead]:
        site, selection = self.site, self.selection
        if selection.scaffold:
            yield from filter(self._is_open, scaffold_leads(site))
            return
        pages = self.pages or load_pages(self.project)
        if selection.promote:
            yield promotion_lead(site, page_named(pages, selection.promote), selection.target, asked=True)
            return
        ours = [page for page in pages.values() if page.status == "active" and page.shelf != "personal"]
        yield from filter(self._is_open, finding_leads(site, self.analysis, selection.window.threshold))
        sources = (doc_update_leads(site), promotion_leads(site, ours, selection.target), evolution_leads(site, ours))
        for source in sources:
            with self._noting_failure():
                yield from filter(self._is_open, source)

    def _is_open(self, lead: Lead) -> bool:
        decisions = self.analysis.decisions
        if rejection := decisions.rejection(lead.cluster_id):
            counted = rejection.count or sum(date <= rejection.date for date in lead.dates) or lead.weight
            if lead.weight <= 2 * counted:
                return False
        return lead.may_return or lead.cluster_id not in decisions.applied

    def _draft(self, lead: Lead) -> Proposal | None:
        if lead.class_ == PROMOTION and (self.selection.promote or self.selection.target):
            return lead.draft()
        with self._noting_failure():
            return lead.draft()
        return None

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (SuperlearnError, OSError) as error:
            self.problems.append(f"A proposal is left out: {error}")
