"""Checks pages against the repository and against each other, and clears out those that no longer hold."""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from superlearn.memory.ageing import Stale
from superlearn.memory.editing import editing
from superlearn.memory.merge import supersede
from superlearn.memory.relation import relate
from superlearn.pages.confidence import is_live
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.upkeep.references import References
from superlearn.wording.neighbours import Neighbours

_NEWEST_COMPARED = 200  # for `status`, which has to be quick; `audit` compares them all


class Problem(BaseModel):
    topic: str
    kind: Literal["gone", "dead-link", "duplicate", "contradiction"]
    detail: str
    marked: bool = False  # as needs-review, by this audit


class Clash(NamedTuple):
    one: Page
    other: Page
    is_duplicate: bool


def audit(project: Project, *, mark: bool) -> tuple[list[Problem], int]:
    """With the number of pages. A personal one isn't about this repository, and the team's never change unasked."""
    with editing(project, "audit") as memory:
        references, problems = References(project, set(memory.pages)), []
        pages = [page for page in memory.pages.values() if page.status != "deprecated"]
        for page in pages:
            gone = [] if page.shelf == "personal" else references.gone(page)
            marked = mark and bool(gone) and page.shelf == "project" and page.status == "active"
            if marked:
                memory.save(page.with_(status="needs-review"))
            problems += [Problem(topic=page.topic, kind="gone", detail=detail, marked=marked) for detail in gone]
            problems += [Problem(topic=page.topic, kind="dead-link", detail=to) for to in references.dead_links(page)]
    for one, other, is_duplicate in _clashes(pages, pages):
        detail = f"{other.topic} says {'the same' if is_duplicate else 'otherwise'}"
        problems.append(Problem(topic=one.topic, kind="duplicate" if is_duplicate else "contradiction", detail=detail))
    return sorted(problems, key=lambda problem: problem.topic), len(memory.pages)


def clashes_among_live(pages: list[Page]) -> Iterator[Clash]:
    live = sorted(filter(is_live, pages), key=lambda page: page.last_seen, reverse=True)
    return _clashes(live[:_NEWEST_COMPARED], live)


def retire(project: Project, topic: str, successor: str) -> None:
    with editing(project, "review") as memory:
        supersede(memory, page_named(memory.pages, topic), page_named(memory.pages, successor))


def prune(project: Project, stale: list[Stale]) -> set[str]:
    """Returns the topics that were deleted, which leaves out any that changed meanwhile."""
    with editing(project, "prune") as memory:
        pages = [each.page for each in stale if memory.pages.get(each.page.topic) == each.page]
        for page in pages:
            memory.delete(page)
    return {page.topic for page in pages}


def _clashes(pages: list[Page], among: list[Page]) -> Iterator[Clash]:
    """Those that are plain from the words, and those that the gate recorded, where a model may have seen more."""
    by_topic, neighbours, compared = {page.topic: page for page in among}, Neighbours(), set()
    taught = {item.ref: page.topic for page in among for item in page.evidence if item.kind in ("rule", "correction")}
    for page in among:
        neighbours.add(page.topic, page)
    recorded = [
        (page.topic, taught[item.ref])
        for page in among
        for item in page.evidence
        if item.kind == "contradiction" and item.ref in taught
    ]
    near = ((page.topic, topic) for page in pages for topic in neighbours.near(page))
    for position, topics in enumerate(itertools.chain(recorded, near)):
        if len(pair := tuple(sorted(set(topics)))) == 2 and pair not in compared:
            compared.add(pair)
            one, other = (by_topic[topic] for topic in pair)
            relations = {"conflicts"} if position < len(recorded) else {relate(one, other), relate(other, one)}
            if relations != {"unrelated"}:
                yield Clash(one, other, "same" in relations)
