"""Finds a page by the name that a person typed, and describes it for JSON output."""

import difflib
from collections.abc import Mapping
from typing import Any

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page import Page
from superlearn.pages.shelves import Shelves


def topic_meant(name: str) -> str:
    """In lower case. People also type `Topic`, `topic.md` and `[[topic]]`."""
    return name.strip("[] ").removesuffix(".md").lower()


def page_named(pages: Mapping[str, Page], name: str) -> Page:
    """An unknown name is an error that suggests close ones."""
    wanted = topic_meant(name)
    page = pages.get(name) or next((page for topic, page in pages.items() if topic.lower() == wanted), None)
    if page:
        return page
    close = difflib.get_close_matches(wanted[:200], pages, 3) or [topic for topic in pages if wanted in topic][:3]
    hint = f"did you mean {' or '.join(close)}?" if close else "`superlearn list --all` names them all"
    raise SuperlearnError(f"no page is called {name[:200]!r}; {hint}")


def readable_page(shelves: Shelves, name: str) -> Page:
    """Like `page_named`, but for a page that is there and broken, the error says how."""
    pages, broken = shelves, {path.stem: problem for path, problem in shelves.broken.items()}
    if name in broken and name not in pages:
        raise SuperlearnError(broken[name])
    return page_named(pages, name)


def page_json(page: Page) -> dict[str, Any]:
    text = page.model_dump(mode="json", include={"topic", "shelf", "trigger", "action", "why", "path"})
    return {
        "topic": page.topic,
        **page.header(),
        "last_seen": page.last_seen.isoformat(),
        "status": page.status,
        **text,
    }
