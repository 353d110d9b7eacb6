"""Reads the compiled cache: a hash table on disk, so a look-up costs the same at any size.

The file is one line of JSON (the header), then a table of 4-byte offsets, then one JSON object for each bucket.
`superlearn.compiler.cache_writer` writes it.
"""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files
from superlearn.live.base.store import WAITING, Store
from superlearn.live.base.system import OPEN_FLAGS
from superlearn.live.base.text import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 2
NOT_PAGES = ("index.md", "pending-doc-updates.md", "readme.md")
OFFSET_BYTES = 4
HEADER_LIMIT = 1 << 17


def bucket_of(key: str, buckets: int) -> int:
    return int.from_bytes(key.encode("utf-8", "replace")) % buckets


def user_token(store: Store) -> str:
    """A random value that only this user's own caches carry, so that one from a cloned repository is never loaded."""
    return files.read(os.path.join(store.home, "token"), 64, follow=True).decode("ascii", "replace")


class Card:
    """What a hook knows of a page that may reach the agent. Its text is already safe to inject."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.topic: str = fields["topic"]
        self.trigger: str = fields["trigger"]
        self.action: str = fields["action"]
        self.confidence: float = fields["confidence"]
        self.last_seen: str = fields["last_seen"]
        self.path: str = fields["path"]
        self.weight: float = fields["weight"]  # confidence, recency and reinforcement in one number
        self.learned_on: list[str] = fields["learned_on"]  # branches
        self.only_dirs: list[str] = fields["only_dirs"]
        self.only_branches: list[str] = fields["only_branches"]
        self.only_main_agent: bool = fields["only_main_agent"]
        self.loaded_by: list[str] = fields.get("loaded_by", [])  # the clients that read this rule in a file anyway
        self._follows: dict[str, str] = fields.get("follows", {})  # the stamps of that file and its importers

    def is_current(self) -> bool:
        """Whether the page is still there, and the file that it follows, if any, is as it was."""
        return os.path.exists(self.path) and all(files.stamp(path) == stamp for path, stamp in self._follows.items())

    def holds_for(self, branch: str, agent: str) -> bool:
        """Whether the page still exists and applies on this branch, to this agent."""
        if self.only_main_agent and agent:
            return False
        return (
            not self.only_branches or any(_is_branch(branch, name) for name in self.only_branches)
        ) and self.is_current()


def _is_branch(branch: str, pattern: str) -> bool:
    return branch.startswith(pattern.rstrip("*")) if pattern.endswith("*") else branch == pattern


class Cache:
    """A missing, foreign or damaged cache reads as an empty one, with `usable` false."""

    def __init__(self, store: Store, path: str = "") -> None:
        self.header: dict[str, Any] = {}
        self.usable = False
        self._buckets: dict[int, dict[str, Any]] = {}
        try:
            self._file = open(os.open(path or store.cache, os.O_RDONLY | OPEN_FLAGS), "rb", buffering=1024)  # noqa: SIM115
            header = fastjson.loads(self._file.readline(HEADER_LIMIT))
            self._table = self._file.tell()
            whole = os.fstat(self._file.fileno()).st_size == self._table + header["size"]
            if whole and header["format"] == FORMAT and header["token"] and header["token"] == user_token(store):
                self.header, self.usable = header, True
        except (OSError, ValueError, KeyError, TypeError):
            return

    def get(self, key: str, default: Any = None) -> Any:
        if not self.usable:
            return default
        number = bucket_of(key, self.header["buckets"])
        if number not in self._buckets:
            self._file.seek(self._table + number * OFFSET_BYTES)
            start, end = (int.from_bytes(self._file.read(OFFSET_BYTES)) for _ in range(2))
            self._file.seek(self._table + start)
            self._buckets[number] = fastjson.loads(self._file.read(end - start)) if end > start else {}
        return self._buckets[number].get(key, default)

    def card(self, topic: str) -> Card | None:
        return Card(fields) if (fields := self.get(f"card:{topic}")) else None

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()


def open_cache(store: Store) -> Cache:
    """A worktree entered mid-session has no cache of its own yet, and borrows the main checkout's."""
    cache = Cache(store)
    if cache.usable:
        return cache
    if store.worktree != store.root:
        return Cache(store, store.cache_of(store.root))
    # While a stand-in is being moved into the project, its cache is the only one.
    return Cache(store, os.path.join(store.backup, WAITING, "local", os.path.basename(store.cache)))


def page_stamps(folder: str) -> dict[str, str]:
    """For each page file of a shelf, by name, a value that changes when the file does."""
    stamps = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                name = entry.name.lower()
                if name.endswith(".md") and name not in NOT_PAGES and name[0] != ".":
                    status = entry.stat(follow_symlinks=False)
                    stamps[entry.name] = f"{status.st_mtime_ns} {status.st_size} {status.st_ino}"
    except OSError:
        pass
    return stamps


def fingerprint(store: Store) -> str:
    """One value for all three shelves; "" when they are empty."""
    shelves = [page_stamps(folder) for folder in store.shelves.values()]
    return digest(*(f"{'/'.join(shelf)} {'/'.join(shelf.values())}" for shelf in shelves)) if any(shelves) else ""
