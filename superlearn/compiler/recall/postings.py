"""Collects what leads to each page, and keeps the best few under every key."""

import posixpath
from collections import defaultdict
from typing import Any

from superlearn.live.recall.index import key
from superlearn.pages.page import Page

_Posting = tuple[Any, ...]
_MOST_POSTINGS = 24
_MOST_TESTED = 160  # where a hook tests each posting, as with globs, many may share a key and few fit


class Postings:
    def __init__(self, pages: list[Page]) -> None:
        self._folders = [_folders(page) for page in pages]
        self._standing = [(page.confidence, page.last_seen) for page in pages]
        self._lists: dict[tuple[str, str], list[_Posting]] = defaultdict(list)

    def add(self, name: str, card: int, points: float, *details: object) -> None:
        for folder in self._folders[card]:
            self._lists[name, folder].append((card, round(points, 2), *details))

    def entries(self) -> dict[str, object]:
        found: dict[str, object] = {key(*place): self._best(postings) for place, postings in self._lists.items()}
        for folder in filter(None, (folder for folders in self._folders for folder in folders)):
            found[key("has folders")] = found[key(f"folder {folder}")] = True
        return found

    def _best(self, postings: list[_Posting]) -> list[_Posting]:
        if len(postings) <= _MOST_POSTINGS:
            return postings
        postings.sort(key=lambda posting: (posting[1], self._standing[posting[0]]), reverse=True)
        if len(postings[0]) == 2:
            return postings[:_MOST_POSTINGS]
        alike: dict[str, int] = defaultdict(int)
        kept = []
        for posting in postings:
            alike[test := str(posting[2])] += 1
            if alike[test] <= _MOST_POSTINGS // 2:
                kept.append(posting)
        return kept[:_MOST_TESTED]


def _folders(page: Page) -> list[str]:
    folders = [posixpath.normpath(folder.strip("/*")) for folder in page.only.dir]
    return [""] if not folders or "." in folders else folders
