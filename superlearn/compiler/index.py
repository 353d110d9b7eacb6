"""Which pages are told at the start, in what order, and `index.md`."""

import contextlib
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from superlearn.live.base.text import one_line
from superlearn.pages.confidence import INDEXED, RECALLED, waits
from superlearn.pages.files import write_file
from superlearn.pages.page import Page
from superlearn.pages.project import Project

FILE = "index.md"
_NEWEST_PLACE = 2


class Summary(NamedTuple):
    """All that the lists need of a page, so that a build reads only the pages that changed."""

    topic: str
    is_live: bool  # it may reach the agent
    waits: bool
    is_standing: bool
    is_correction: bool  # the user's, and made only once
    confidence: float
    reinforcements: int
    comes_back: bool  # by a check, a command or a file
    age: str
    line: str  # in `index.md`
    signature: str = ""


def summary_of(page: Page, *, is_live: bool, comes_back: bool) -> Summary:
    corrected = any(item.kind in ("correction", "confirmation") for item in page.evidence)
    return Summary(
        page.topic,
        is_live,
        waits(page),
        is_standing(page),
        corrected and RECALLED <= page.confidence < INDEXED,
        page.confidence,
        min(page.reinforcements, 3),
        comes_back,
        f"{page.last_seen} {_modified(page):020}",
        _entry(page) if is_standing(page) and page.shelf != "personal" else "",
    )


def is_standing(page: Page) -> bool:
    return page.status == "active" and page.confidence >= INDEXED


def standing_rules(pages: Iterable[Summary]) -> list[str]:
    """Best first, except that the newest is near the top whatever its confidence, so that no budget cuts it."""
    rules = [page for page in pages if page.is_live and page.is_standing]
    rules.sort(key=lambda page: (page.confidence, page.reinforcements, not page.comes_back, page.age), reverse=True)
    newest = max(range(len(rules)), key=lambda place: rules[place].age, default=0)
    if newest > _NEWEST_PLACE:
        rules.insert(_NEWEST_PLACE, rules.pop(newest))
    return [page.topic for page in rules]


def corrections(pages: Iterable[Summary]) -> list[str]:
    """Those that nothing else would bring back go first, then the newest."""
    made_once = (page for page in pages if page.is_live and page.is_correction)
    return [page.topic for page in sorted(made_once, key=lambda page: (not page.comes_back, page.age), reverse=True)]


def write_index(project: Project, pages: Iterable[Summary]) -> None:
    """Personal pages stay out, and the order is stable, because this file may be tracked by git."""
    rules = sorted((page for page in pages if page.line), key=lambda page: (-page.confidence, page.topic))
    if rules or project.shelf("project").is_dir():
        opening = ["# Learnings", "", "Generated from the pages at 0.7 or more. Edit those, not this list.", ""]
        lines = [*opening, *(page.line for page in rules), ""]
        write_file(project.make_shelf("project") / FILE, "\n".join(lines), sync=False)


def _entry(page: Page) -> str:
    name = page.path.name if page.topic.replace("-", "").isalnum() else quote(page.path.name, errors="replace")
    link = name if page.shelf == "project" else f"../../team/{name}"
    summary = one_line(page.action, 300).replace("<", "\\<").replace("](", "]\\(")
    return f"- [{one_line(page.topic)}]({link}) ({page.confidence:g}): {summary}"


def _modified(page: Page) -> int:
    with contextlib.suppress(OSError):
        return page.path.stat().st_mtime_ns
    return 0
