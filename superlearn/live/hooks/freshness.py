"""Whether the cache still matches the pages, and getting one that does."""

from __future__ import annotations

import os
import time

from superlearn import __version__
from superlearn.live.base.cache import Cache
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest

NOT_PAGES = ("index.md", "pending-doc-updates.md", "readme.md")
_WAIT_SECONDS = 1.8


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


def open_cache(store: Store) -> Cache:
    """A worktree entered mid-session has no cache of its own yet, and borrows the main checkout's."""
    cache = Cache(store)
    return cache if cache.usable or store.worktree == store.root else Cache(Store(store.root))


def fresh_cache(store: Store) -> Cache:
    """Rebuilds a stale cache and waits for it, but not for long."""
    cache, wanted = Cache(store), fingerprint(store)
    if cache.usable:
        stale = (cache.header["fingerprint"], cache.header["version"]) != (wanted, __version__)
    else:
        from superlearn.live.base.backups import may_hold_pages_for

        stale = bool(wanted) or may_hold_pages_for(store)
    if stale or (cache.usable and wanted and cache.header["day"] != time.strftime("%Y-%m-%d")):
        from superlearn.live.hooks import background

        writable = os.access(store.folder if os.path.isdir(store.folder) else store.root, os.W_OK)
        stale = writable and background.start("index", store) and stale
    deadline = time.monotonic() + _WAIT_SECONDS
    while stale and time.monotonic() < deadline:
        time.sleep(0.02)
        stale = Cache(store).header.get("build") == cache.header.get("build")
    return open_cache(store)
