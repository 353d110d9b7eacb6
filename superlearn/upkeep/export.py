"""Writes pages out. Both forms carry each page's whole file, so importing them loses nothing."""

import json
from pathlib import Path

from superlearn.live.base import files
from superlearn.pages.confidence import RECALLED, STATED
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.header import split_header
from superlearn.pages.page import Page
from superlearn.pages.page_writer import render
from superlearn.pages.shelves import Shelves

MARKDOWN_TITLE = "# Learnings"
PAGE_MARK = "<!-- superlearn page v1: "
PAGE_KEY = "superlearn"
_KEEPER_TYPES = ("pattern", "pitfall", "preference", "quirk", "operational")


def as_markdown(shelves: Shelves) -> str:
    blocks = [f"{MARKDOWN_TITLE}\n"]
    for page in shelves.values():
        header, body = split_header(_file_text(shelves, page))
        blocks.append(f"{PAGE_MARK}{page.shelf} -->\n# {page.topic}\n\n```yaml\n{header}\n```\n\n{body}")
    return "\n".join(blocks)


def as_jsonl(shelves: Shelves) -> str:
    """Rows in the Learnings Keeper's format, with one more key that other readers ignore."""
    return "".join(json.dumps(_row(page, _file_text(shelves, page))) + "\n" for page in shelves.values())


def refuse_to_overwrite(path: Path) -> None:
    """Only an earlier export is replaced. A slip such as `export CLAUDE.md` must not cost the user that file."""
    start = files.read(str(path), 1 << 20).decode(errors="replace").replace("\r", "").lstrip("\ufeff").strip()
    is_markdown = start == MARKDOWN_TITLE or start.startswith(f"{MARKDOWN_TITLE}\n\n{PAGE_MARK}")
    if start and not is_markdown and f'"{PAGE_KEY}": {{"v": ' not in start.partition("\n")[0]:
        raise SuperlearnError(f"{path}: exists and is not an earlier export; name another file, or delete it first")


def _file_text(shelves: Shelves, page: Page) -> str:
    """With the evidence of all shelves."""
    written, text = shelves.on[page.shelf][page.topic], read_text(page.path)
    return text if page == written and split_header(text)[0] else render(page, written, text)


def _row(page: Page, text: str) -> dict[str, object]:
    by_confidence = (
        "user-stated" if page.confidence >= STATED else "observed" if page.confidence >= RECALLED else "inferred"
    )
    return {
        "ts": f"{page.last_seen}T00:00:00Z",
        "type": page.type if page.type in _KEEPER_TYPES else "pattern",
        "key": page.topic,
        "insight": page.action,
        "confidence": max(round(page.confidence * 10), 1),
        "source": page.source or by_confidence,
        "files": page.files,
        "skill": None,
        "branch": "unknown",
        "tags": page.tags,
        "reinforced": page.reinforcements,
        "last_used": f"{page.last_seen}T00:00:00Z",
        "version": "2.0",
        PAGE_KEY: {"v": 1, "shelf": page.shelf, "page": text},
    }
