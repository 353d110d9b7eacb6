"""Takes what the readers yield through the gate, and starts following the instruction files among it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import BaseModel, Field

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import admit, prepare
from superlearn.memory.merge import adopt
from superlearn.model.interface import ModelError
from superlearn.pages import followed
from superlearn.pages.confidence import with_evidence
from superlearn.pages.evidence import Evidence
from superlearn.pages.instructions import InstructionFile, Reading
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import open_state
from superlearn.summarizer.following.run import bring_in_line, passed_over
from superlearn.summarizer.model_work import use_model
from superlearn.upkeep.importing.detect import read_store
from superlearn.upkeep.importing.entry import BadRow, Followed, ImportedLesson, PassedOver, WholePage


class Imported(BaseModel):
    created: list[str] = []
    updated: list[str] = []
    skipped: int = 0  # known already, forgotten or outdated
    passed_over: int = 0  # passages that are no rule by themselves
    following: list[str] = []  # files, with those that they import
    switched_off: list[str] = []
    problems: list[str] = []
    actions: dict[str, str] = Field({}, exclude=True)  # of the created pages
    before: dict[str, Page] = Field({}, exclude=True)
    unread: list[tuple[InstructionFile, int]] = Field([], exclude=True)  # each with what it adds to `passed_over`

    def compare(self, pages: Mapping[str, Page]) -> None:
        self.actions = {
            topic: page.action
            for topic, page in pages.items()
            if topic not in self.before and not (page.promoted_to and page.status == "deprecated")
        }
        self.created = list(self.actions)
        self.updated = [topic for topic, page in pages.items() if self.before.get(topic, page) != page]


def import_stores(project: Project, paths: Iterable[Path], *, dry_run: bool = False) -> Imported:
    """Offline."""
    entries = [entry for path in paths for entry in read_store(project, path)]
    result = Imported(problems=[str(entry) for entry in entries if isinstance(entry, BadRow)])
    with editing(project, "import") as memory:
        result.before = dict(memory.pages)
        for entry in entries:
            if isinstance(entry, PassedOver):
                result.passed_over += entry.count
            elif isinstance(entry, ImportedLesson | WholePage):
                changes = len(memory.journal.log_lines)
                _adopt(memory, entry) if isinstance(entry, WholePage) else _admit(memory, entry)
                result.skipped += changes == len(memory.journal.log_lines)
        if names := [entry.name for entry in entries if isinstance(entry, Followed)]:
            _describe(
                memory,
                result,
                names,
                bring_in_line(memory, followed.sources(memory.state) | dict.fromkeys(names, True)),
            )
            followed.decide(memory.state, names, follow=True) if not dry_run else None
        result.compare(memory.pages)
        if dry_run:
            memory.discard()
    return result


def have_model_split(project: Project, result: Imported) -> None:
    """Splits the followed files and compiles their rules. What a cap or a failure leaves is done in the background."""

    def note(cause: ModelError) -> None:
        result.problems.append(f"The model stopped, and goes on later: {one_line(redact(str(cause), 4000), 240)}")

    use_model(project, everything=True, stopped=note)
    with open_state(project) as state:
        result.passed_over += sum(passed_over(state, file) - before for file, before in result.unread)
    result.compare(load_pages(project))


def _describe(memory: Memory, result: Imported, names: list[str], everything: Reading) -> None:
    """Only of the files that were named, and what they import."""
    reading = Reading(everything.top, everything.stopped)
    for name in names:
        reading.add(name)
    result.unread = [(file, passed_over(memory.state, file)) for file in reading.files]
    result.passed_over += sum(count for _, count in result.unread)
    result.following = list(dict.fromkeys(file.name for file in reading.files))
    result.switched_off = reading.switched_off
    result.problems += [f"{name}: {cause}" for name, cause in everything.problems.items()]


def _adopt(memory: Memory, entry: WholePage) -> None:
    if not any(stone.hides(entry.page) for stone in memory.tombstones):
        adopt(memory, entry.page, entry.text)


def _admit(memory: Memory, entry: ImportedLesson) -> None:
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


def _cited(memory: Memory, entry: ImportedLesson) -> bool:
    ref = entry.candidate.evidence.ref
    return any(item.ref == ref for page in memory.near(entry.candidate) for item in page.evidence)
