"""Rebuilds all that is derived from pages, and resolves git conflicts in them to both sides' evidence."""

import re
from pathlib import Path
from typing import NamedTuple

from superlearn.memory.change_log import change_line
from superlearn.memory.editing import Memory, editing
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.confidence import confidence, event_count
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import compact, unite
from superlearn.pages.files import read_text, write_file
from superlearn.pages.git import git
from superlearn.pages.page import OPTIONAL_KEYS, Avoid, Page, Shelf
from superlearn.pages.page_reader import CONFLICT_MARKER, PAGE_LIMIT, parse_page
from superlearn.pages.page_writer import render
from superlearn.pages.project import Project
from superlearn.pages.sections import escape
from superlearn.pages.shelves import Shelves, load_shelves
from superlearn.summarizer.following.run import catch_up

OTHER_SIDE = "The other branch's wording"
_MARKER = re.compile(r"(<{7}|\|{7}|={7}|>{7})(?: .*)?")
_MERGED = ("trigger", "action", "why", "tags", "extra_keys", "extra_sections", *OPTIONAL_KEYS)


class Repair(NamedTuple):
    path: Path
    to_choose: list[str]  # the parts in which both sides changed the wording


class Indexed(NamedTuple):
    shelves: Shelves
    repairs: list[Repair]

    @property
    def undecided(self) -> list[Path]:
        """The pages that an earlier repair left with two wordings."""
        pages = (page for shelf in self.shelves.on.values() for page in shelf.values())
        return sorted(
            {page.path for page in pages if OTHER_SIDE in page.extra_sections} - {r.path for r in self.repairs}
        )


def reindex(project: Project) -> Indexed:
    catch_up(project)
    with editing(project, "index", always_rebuild=True) as memory:
        repairs = _repair_conflicts(memory)
    return Indexed(load_shelves(project) if repairs else memory.shelves, repairs)


def _repair_conflicts(memory: Memory) -> list[Repair]:
    """A page that can't be repaired stays as it is, and is still named as broken."""
    repairs = []
    for path in memory.shelves.broken:
        shelf: Shelf = "team" if path.parent == Path(memory.project.store.shelves["team"]) else "project"
        try:
            if not path.is_symlink() and CONFLICT_MARKER.search(text := read_text(path, PAGE_LIMIT)):
                repairs.append(_repair(path, shelf, text))
                memory.journal.log_lines.append(change_line(memory.project, "merged", path.stem, shelf, memory.author))
        except SuperlearnError:
            continue
    pending = memory.project.shelf("project") / PENDING_DOC_UPDATES
    if pending.is_file() and not pending.is_symlink() and CONFLICT_MARKER.search(text := read_text(pending)):
        write_file(pending, "".join(f"{line}\n" for line in dict.fromkeys("\n".join(_sides(text)).split("\n")) if line))
    return repairs


def _repair(path: Path, shelf: Shelf, text: str) -> Repair:
    our_text, their_text = _sides(text)
    ours, theirs = parse_page(our_text, path, shelf), parse_page(their_text, path, shelf)
    base_text = git(path.parent, "show", f":1:./{path.name}").replace("\r\n", "\n")
    base = parse_page(base_text, path, shelf) if base_text else None
    merged, disputed = _with_both_evidence(ours, theirs), {}
    for name in _MERGED:
        our, their = getattr(ours, name), getattr(theirs, name)
        if our == their or (base and their == getattr(base, name)) or (not base and not their):
            continue
        if (base and our == getattr(base, name)) or not our:
            merged = merged.with_(**{name: their})
        elif isinstance(our, list | Avoid):
            merged = merged.with_(**{name: _union(our, their)})
        else:
            disputed[name] = their
    if "action" in disputed:
        merged = merged.with_(status="needs-review")  # nobody knows yet which of the two is the rule
    notes = [f"{name}: {value}" for name, value in disputed.items()]
    notes += [
        f"{title}: {said}"
        for title, said in theirs.extra_sections.items()
        if merged.extra_sections.get(title) == said != ours.extra_sections.get(title)
    ]
    write_file(
        path, render(merged, ours, our_text) + (f"\n## {OTHER_SIDE}\n{escape(chr(10).join(notes))}\n" if notes else "")
    )
    return Repair(path, list(disputed))


def _with_both_evidence(ours: Page, theirs: Page) -> Page:
    """Git may have mixed the two headers, so they count only where no recorded evidence can."""
    evidence = compact(unite(ours.evidence, theirs.evidence))
    recorded = any(item.kind != "note" for item in evidence)
    return ours.with_(
        evidence=evidence,
        confidence=confidence(evidence) if recorded else max(ours.confidence, theirs.confidence),
        evidence_count=max(event_count(evidence), ours.evidence_count, theirs.evidence_count),
        last_seen=max(ours.last_seen, theirs.last_seen),
    )


def _union(our: list[str] | Avoid, their: list[str] | Avoid) -> list[str] | Avoid:
    if isinstance(our, list) and isinstance(their, list):
        return list(dict.fromkeys([*our, *their]))
    return Avoid(**{name: [*getattr(our, name), *getattr(their, name)] for name in Avoid.model_fields})


def _sides(text: str) -> tuple[str, str]:
    """Our version and theirs. The common ancestor of a diff3 conflict belongs to neither."""
    ours, theirs, region = [], [], ">"
    for line in text.split("\n"):
        marker = _MARKER.fullmatch(line)
        if marker and (region != ">" or line[0] == "<"):
            region = line[0]
            continue
        ours += [line] if region in "<>" else []
        theirs += [line] if region in "=>" else []
    return "\n".join(ours), "\n".join(theirs)
