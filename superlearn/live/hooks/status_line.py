"""One line for a client's status line, from the cache's header and a few small files."""

from __future__ import annotations

import os

from superlearn.live.base import files, notices, trace
from superlearn.live.base.cache import open_cache, page_stamps
from superlearn.live.base.settings import Settings
from superlearn.live.base.store import FOLDER, Store, find_store
from superlearn.live.clients import installed

_TRACE_READ = 1 << 18


def status_line(folder: str) -> str:
    """Plain ASCII, and empty outside a project."""
    store = _store_around(folder)
    if store is None:
        return ""
    mode = Settings(store).mode
    if mode == "off" or os.environ.get("SUPERLEARN_DISABLE", "") not in ("", "0"):
        return "superlearn: off"
    parts = _pages(store)
    if problem := installed.problem(store):
        parts.append(problem)
    if mode != "on":
        parts.append(mode)
    elif b'"strength":"strong"' in files.read(store.trace, _TRACE_READ):
        parts.append("learning")
    if problems := len(notices.waiting(store, notices.PROBLEM)) + (files.size(store.trace) > trace.SIZE_LIMIT):
        parts.append(f"{_counted(problems, 'problem')} (superlearn doctor)")
    return "superlearn: " + ", ".join(parts)


def _pages(store: Store) -> list[str]:
    cache = open_cache(store)
    if not cache.usable and any(map(page_stamps, store.shelves.values())):
        return ["pages not indexed yet"]
    rules, waiting = cache.header.get("cards", 0), cache.header.get("to_review", 0)
    return [_counted(rules, "rule") if rules else "no rules yet", *([f"{waiting:,} to review"] if waiting else [])]


def _store_around(folder: str) -> Store | None:
    """Outside git, a store further up marks the project, as it does for every other command."""
    store = find_store(folder)
    above = store.root if store and not store.git_folder else os.sep
    while above != os.path.dirname(above):
        if os.path.isdir(os.path.join(above, FOLDER)):
            return find_store(above) or store
        above = os.path.dirname(above)
    return store


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
