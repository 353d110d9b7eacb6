"""Checks pages against the repository and against each other."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from superlearn.memory.editing import Memory
from superlearn.memory.relation import relate
from superlearn.pages.page import Page
from superlearn.upkeep.references import References

Kind = Literal["gone", "dead-link", "duplicate", "contradiction"]


class Problem(BaseModel):
    topic: str
    kind: Kind
    detail: str
    marked: bool = False  # as needs-review, by this audit


def audit(memory: Memory, *, mark: bool) -> list[Problem]:
    """A personal page isn't about this repository, and a team page is never changed unasked."""
    references, problems = References(memory.project, set(memory.pages)), []
    for page in [page for page in memory.pages.values() if page.status != "deprecated"]:
        gone = [] if page.shelf == "personal" else references.gone(page)
        marked = mark and bool(gone) and page.shelf == "project" and page.status == "active"
        if marked:
            memory.save(page.with_(status="needs-review"))
        problems += [Problem(topic=page.topic, kind="gone", detail=detail, marked=marked) for detail in gone]
        problems += [Problem(topic=page.topic, kind="dead-link", detail=link) for link in references.dead_links(page)]
        problems += _clashes(memory, page)
    return problems


def _clashes(memory: Memory, page: Page) -> Iterator[Problem]:
    for other in memory.near(page):
        if other.topic > page.topic and other.status != "deprecated":
            relations = {relate(page, other), relate(other, page)}
            if "same" in relations:
                yield Problem(topic=page.topic, kind="duplicate", detail=f"{other.topic} says the same")
            elif relations != {"unrelated"}:
                yield Problem(topic=page.topic, kind="contradiction", detail=f"{other.topic} says otherwise")
