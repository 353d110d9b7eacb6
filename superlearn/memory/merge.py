"""Finds the pages that a new lesson bears on, and what it does to them."""

import re
from dataclasses import dataclass, field

from superlearn.memory.editing import Memory
from superlearn.memory.relation import relate
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import RECALLED, confidence, with_evidence
from superlearn.pages.page import Avoid, Lesson, Page, Shelf

_CLAIMS = {"supports": "same", "contradicts": "conflicts", "supersedes": "reverses"}
_CUE_FIELDS = ("commands", "errors", "cues")
_MOST_CUES = 24
_MOST_LINKS = 2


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


def adopt(memory: Memory, page: Page, text: str) -> Page:
    """A page of that name and meaning only gets its evidence."""
    known = _twin(memory, page)
    if known and (known.shelf != "team" or page.shelf == "team"):
        refs = {item.ref for item in known.evidence}
        new = [item for item in page.evidence if item.ref not in refs]
        both_personal = known.shelf == page.shelf == "personal"
        return memory.save(with_evidence(known, *new), "personal" if both_personal else "project") if new else known
    topic = known.topic if known else memory.name_for(page, page.topic)
    return memory.save(page.with_(topic=topic), "personal" if page.shelf == "personal" else "project", text=text)


def _twin(memory: Memory, page: Page) -> Page | None:
    namesake = re.compile(rf"{re.escape(page.topic)}(-\d\d+)?")
    namesakes = (known for topic, known in memory.pages.items() if namesake.fullmatch(topic))
    return next((known for known in namesakes if relate(page, known) == "same"), None)
