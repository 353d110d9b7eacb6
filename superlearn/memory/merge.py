"""What a candidate does to a page that is already there."""

import re

from superlearn.memory.editing import Memory
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import RECALLED, confidence, with_evidence
from superlearn.pages.page import Avoid, Lesson, Page, Shelf

_CUE_FIELDS = ("commands", "errors", "cues")
_MOST_CUES = 24
_MOST_LINKS = 2


def is_tentative(candidate: Candidate) -> bool:
    return confidence([candidate.evidence]) < RECALLED


def absorb(memory: Memory, page: Page, candidate: Candidate, shelf: Shelf) -> Page:
    """Adds the evidence, and what else the candidate knows. The page's own wording stays."""
    merged = with_evidence(page, candidate.evidence)
    if not is_tentative(candidate):
        cues = {name: _union(getattr(page, name), getattr(candidate, name)) for name in _CUE_FIELDS}
        more = candidate.avoid if candidate.only == page.only else Avoid()  # a guard must not outgrow its scope
        avoid = {name: _union(getattr(page.avoid, name), getattr(more, name)) for name in Avoid.model_fields}
        files = _union(page.files, candidate.files) if page.files else []  # a first glob would narrow the page
        merged = merged.with_(**cues, files=files, avoid=Avoid(**avoid), why=page.why or candidate.why)
        if candidate.source == "user-stated" and page.source in ("observed", "inferred"):
            merged = merged.with_(source=candidate.source)
    return memory.save(merged, shelf)


def contradict(memory: Memory, page: Page, candidate: Candidate) -> Page:
    return memory.save(
        with_evidence(page, candidate.evidence.model_copy(update={"kind": "contradiction", "worth": None}))
    )


def supersede(memory: Memory, old: Page, new: Page) -> None:
    """A personal page is retired in place only by another personal page. Otherwise this project alone is affected."""
    in_place = old.shelf == new.shelf == "personal"
    memory.save(old.with_(status="deprecated", superseded_by=new.topic), "personal" if in_place else "project")


def with_links(candidate: Candidate, neighbours: list[Page], conflicting: list[Page]) -> Candidate:
    """Points to the pages that constrain this one: those it is at odds with, or that name the same command or file."""
    subjects = _subjects(candidate)
    related = [page for page in neighbours if page.confidence >= RECALLED and subjects & _subjects(page)]
    topics = list(dict.fromkeys(page.topic for page in [*conflicting, *related]))[:_MOST_LINKS]
    links = " and ".join(f"[[{topic}]]" for topic in topics if f"[[{topic}]]" not in candidate.why)
    return candidate.model_copy(update={"why": f"{candidate.why} See {links}.".strip()}) if links else candidate


def _subjects(lesson: Lesson) -> set[str]:
    named = {*lesson.commands, *lesson.files, *lesson.avoid.commands, *lesson.avoid.files}
    return named | set(re.findall(r"`([^`\n]{2,80})`", lesson.action))


def _union(kept: list[str], more: list[str]) -> list[str]:
    return list(dict.fromkeys([*kept, *more]))[: max(_MOST_CUES, len(kept))]
