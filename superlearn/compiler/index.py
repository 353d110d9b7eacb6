"""Which pages are standing rules, in what order, and `index.md`."""

import contextlib
from urllib.parse import quote

from superlearn.live.base.text import one_line
from superlearn.pages.confidence import INDEXED
from superlearn.pages.files import write_file
from superlearn.pages.page import Page
from superlearn.pages.project import Project

FILE = "index.md"
_NEWEST_PLACE = 2


def standing_rules(pages: list[Page]) -> list[Page]:
    """Best first, except that the newest is near the top whatever its confidence, so that no budget cuts it."""
    rules = list(filter(_is_standing, pages))
    age = {page.topic: (page.last_seen, _modified(page)) for page in rules}
    rules.sort(key=lambda page: (page.confidence, min(page.reinforcements, 3), age[page.topic]), reverse=True)
    newest = max(range(len(rules)), key=lambda place: age[rules[place].topic], default=0)
    if newest > _NEWEST_PLACE:
        rules.insert(_NEWEST_PLACE, rules.pop(newest))
    return rules


def write_index(project: Project, pages: list[Page]) -> None:
    """Personal pages stay out, and the order is stable, because this file may be tracked by git."""
    rules = [page for page in pages if _is_standing(page) and page.shelf != "personal"]
    if rules or project.shelf("project").is_dir():
        lines = map(_entry, sorted(rules, key=lambda page: (-page.confidence, page.topic)))
        opening = ["# Learnings", "", "Generated from the pages at 0.7 or more. Edit those, not this list.", ""]
        write_file(project.make_shelf("project") / FILE, "\n".join([*opening, *lines, ""]), sync=False)


def _is_standing(page: Page) -> bool:
    return page.status == "active" and page.confidence >= INDEXED


def _entry(page: Page) -> str:
    name = page.path.name if page.topic.replace("-", "").isalnum() else quote(page.path.name, errors="replace")
    link = name if page.shelf == "project" else f"../../team/{name}"
    summary = one_line(page.action, 300).replace("<", "\\<").replace("](", "]\\(")
    return f"- [{one_line(page.topic)}]({link}) ({page.confidence:g}): {summary}"


def _modified(page: Page) -> int:
    with contextlib.suppress(OSError):
        return page.path.stat().st_mtime_ns
    return 0
