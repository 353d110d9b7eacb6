"""Copies pages to the team's shelf."""

import re
from collections.abc import Iterable

from superlearn.memory.editing import Memory, editing
from superlearn.pages.confidence import STRONG, accounted_evidence, with_evidence
from superlearn.pages.evidence import without_quote
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Lesson, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import Shelves

_ONE_MACHINE = re.compile(
    r"/(?:home|Users|opt|usr|mnt|Volumes)/|\b[A-Z]:\\|~/|\$HOME\b"
    r"|\b(?:my|this) (?:machine|laptop|mac|computer|pc|shell)\b"
    r"|\b(?:macOS|WSL|Homebrew|on Windows|command not found|already in use|permission denied)\b",
    re.IGNORECASE,
)


def share(project: Project, names: Iterable[str], *, quotes: bool = False, wording: bool = False) -> list[Page]:
    """A page that is already shared gets the new evidence, and this user's wording only with `wording`."""
    with editing(project, "share") as memory:
        pages = [page_named(memory.pages, name) for name in names]
        shared = [_share(memory, page, quotes, wording) for page in pages]
        for page in pages:
            if replaced := memory.shelves.on["team"].get(page.supersedes):
                shared.append(memory.save(replaced.with_(status="deprecated", superseded_by=page.topic), "team"))
    return shared


def worth_sharing(shelves: Shelves) -> list[Page]:
    """Strong pages that the team lacks, leaving out the quirks of one machine."""
    return [
        page
        for page in shelves.on["project"].values()
        if page.status == "active" and page.confidence >= STRONG and not page.promoted_to
        if page.topic not in shelves.on["team"] and page.type != "quirk"
        if not is_about_one_machine(page)
    ]


def is_about_one_machine(page: Page) -> bool:
    return bool(_ONE_MACHINE.search(" ".join([page.trigger, page.action, page.why, *page.errors])))


def _share(memory: Memory, page: Page, quotes: bool, wording: bool) -> Page:
    evidence = page.evidence if quotes else [without_quote(item) for item in page.evidence]
    theirs = memory.shelves.on["team"].get(page.topic)
    if theirs is None:
        return memory.save(page.with_(evidence=evidence), "team")
    known = {item.ref for item in accounted_evidence(theirs)}
    new = [item for item in evidence if item.ref not in known and item.kind not in ("manual", "stale")]
    merged = with_evidence(theirs, *new) if new else theirs
    if wording:
        merged = merged.with_(**{name: getattr(page, name) for name in (*Lesson.model_fields, "status", "guard")})
    return memory.save(merged, "team")
