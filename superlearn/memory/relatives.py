"""Finds the pages that a candidate bears on, and tells which of the two came later."""

from dataclasses import dataclass, field

from superlearn.memory.editing import Memory
from superlearn.memory.relation import relate
from superlearn.pages.candidate import Candidate
from superlearn.pages.page import Page

_CLAIMS = {"supports": "same", "contradicts": "conflicts", "supersedes": "reverses"}


@dataclass
class Relatives:
    """The pages that a candidate bears on. Deprecated pages are not among them."""

    same: list[Page] = field(default_factory=list)
    reverses: list[Page] = field(default_factory=list)
    conflicts: list[Page] = field(default_factory=list)
    unrelated: list[Page] = field(default_factory=list)


def relatives(memory: Memory, candidate: Candidate) -> Relatives:
    """`relation="new"` vouches that no page is reversed; a page that says the same still gets the evidence."""
    found, claimed = Relatives(), memory.pages.get(candidate.target) if candidate.relation in _CLAIMS else None
    others = [page for page in memory.near(candidate) if page is not claimed]
    for page in [claimed, *others] if claimed else others:
        if page.status == "deprecated":
            continue
        relation = _CLAIMS[str(candidate.relation)] if page is claimed else relate(candidate, page)
        from_same_event = any(item.ref == candidate.evidence.ref for item in page.evidence)
        if relation != "same" and (candidate.relation == "new" or from_same_event):
            relation = "unrelated"
        getattr(found, relation).append(page)
    return found


def is_newer(memory: Memory, page: Page, candidate: Candidate) -> bool:
    """A time that is yet to come was written by a wrong clock, or in another time zone, and outranks nothing."""
    day, today, now = candidate.evidence.date or page.last_seen, memory.project.today(), memory.project.timestamp()
    if day < page.last_seen and not day <= today < page.last_seen:
        return True
    times = (verdict.ts for verdict in memory.verdicts("topic", page.topic))
    return any("" < candidate.ts < ts and not candidate.ts <= now < ts for ts in times)
