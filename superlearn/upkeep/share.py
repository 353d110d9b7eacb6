"""Copies pages to the team's shelf."""

import re
from collections.abc import Iterable

from superlearn.live.base.redact import redact
from superlearn.memory.editing import Memory, editing
from superlearn.memory.names import without_secrets
from superlearn.pages.confidence import STRONG, accounted_evidence, with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import without_quote
from superlearn.pages.files import read_text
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
        for page in pages:
            if problem := _secret_in(memory.shelves, page.topic):
                raise SuperlearnError(f"{problem}, and share again. Nothing was shared.")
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
        if not is_about_one_machine(page) and not _secret_in(shelves, page.topic)
    ]


def is_about_one_machine(page: Page) -> bool:
    return bool(_ONE_MACHINE.search(" ".join([page.trigger, page.action, page.why, *page.errors])))


def _secret_in(shelves: Shelves, topic: str) -> str:
    """Where this user's copies of a page seem to hold a secret, without repeating it."""
    for page in filter(None, (shelves.on["project"].get(topic), shelves.on["personal"].get(topic))):
        text = read_text(page.path)
        if (masked := redact(text)) != text:
            pairs = enumerate(zip(text.split("\n"), masked.split("\n"), strict=False), 1)
            line = next((number for number, (written, kept) in pairs if written != kept), masked.count("\n") + 1)
            return f"{page.path}:{line}: looks as if it holds a secret. Say where to find that instead"
        if without_secrets(topic) != topic:
            return f"{page.path}: its name looks as if it holds a secret. Rename the file"
    return ""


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
