"""Takes what the readers yield through the gate."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest
from superlearn.memory.adopt import adopt
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import admit, prepare
from superlearn.pages.confidence import with_evidence
from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.upkeep.importing.detect import read_store
from superlearn.upkeep.importing.entry import BadRow, Lesson, WholePage


class Imported(BaseModel):
    created: list[str] = []
    updated: list[str] = []
    skipped: int = 0  # known already, forgotten or outdated
    problems: list[str] = []
    actions: dict[str, str] = Field({}, exclude=True)  # of the created pages


def import_stores(project: Project, paths: Iterable[Path], *, dry_run: bool = False) -> Imported:
    entries = [entry for path in paths for entry in read_store(project, path)]
    result = Imported(problems=[str(entry) for entry in entries if isinstance(entry, BadRow)])
    with editing(project, "import") as memory:
        before = dict(memory.pages)
        for entry in entries:
            if not isinstance(entry, BadRow):
                changes = len(memory.journal.log_lines)
                _adopt(memory, entry) if isinstance(entry, WholePage) else _admit(memory, entry)
                result.skipped += changes == len(memory.journal.log_lines)
        result.created = [topic for topic in memory.pages if topic not in before]
        result.updated = [topic for topic, page in memory.pages.items() if before.get(topic, page) != page]
        result.actions = {topic: memory.pages[topic].action for topic in result.created}
        if dry_run:
            memory.discard()
    return result


def _adopt(memory: Memory, entry: WholePage) -> None:
    if not any(stone.hides(entry.page) for stone in memory.tombstones):
        adopt(memory, entry.page, entry.text)


def _admit(memory: Memory, entry: Lesson) -> None:
    candidate = entry.candidate
    if _cited(memory, entry):
        return
    page: Page | None
    if entry.keys.get("status") == "deprecated":  # a retired lesson must not weigh on the active ones
        barred = any(stone.bars(candidate) for stone in memory.tombstones)
        clean = prepare(candidate)
        page = None if barred else memory.create(clean, clean.evidence, topic=clean.topic)
    else:
        verdict = admit(memory, candidate, asked=True)
        page = memory.pages.get(verdict.topic) if verdict else None
    if page is None:
        return
    if entry.keys and page.evidence == [candidate.evidence]:
        sections = {title: redact(said) for title, said in entry.keys.get("extra_sections", {}).items()}
        page = memory.save(page.with_(**entry.keys | {"extra_sections": sections}))
    if entry.reinforcements:
        ref, date = digest("reinforced", candidate.evidence.ref), candidate.evidence.date
        memory.save(
            with_evidence(page, Evidence(date=date, kind="reinforced", ref=ref, worth=0, count=entry.reinforcements))
        )


def _cited(memory: Memory, entry: Lesson) -> bool:
    ref = entry.candidate.evidence.ref
    return any(item.ref == ref for page in memory.near(entry.candidate) for item in page.evidence)
