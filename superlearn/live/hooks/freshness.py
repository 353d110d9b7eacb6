"""Whether the cache still matches the pages, and getting one that does."""

from __future__ import annotations

import os
import time

from superlearn import __version__
from superlearn.live.base import files
from superlearn.live.base.cache import Cache, fingerprint, open_cache
from superlearn.live.base.store import Store
from superlearn.live.base.system import set_deadline

_WAIT_SECONDS = 1.8
_GUARDS_WAIT_SECONDS = 5
_SECONDS_BETWEEN_STARTS = 20


def fresh_cache(store: Store) -> Cache:
    """Looks at every page. Rebuilds a stale cache and waits for it, but not for long."""
    built = files.stamp(store.cache)
    header, wanted = Cache(store).header, fingerprint(store)  # closed at once: Windows can't replace an open file
    if header:
        stale = (header["fingerprint"], header["version"]) != (wanted, __version__) or _has_moved_on(header)
    else:
        from superlearn.live.base.backups import may_hold_pages_for

        stale = bool(wanted) or may_hold_pages_for(store)
    if stale or (header and wanted and header["day"] != time.strftime("%Y-%m-%d")):
        stale = _start_indexing(store) and stale
    return _next_cache(store, built, _WAIT_SECONDS if stale else 0)


def replaced_cache(store: Store, names: list[str]) -> Cache:
    """An upgrade leaves no cache that can be read, so no guard. Calls wait for the next, once for these `names`."""
    built, awaited = files.stamp(store.cache), store.path("local", "awaited-cache")
    left = " ".join([built, *sorted(names)]).encode("utf-8", "replace")
    set_deadline(2 * _GUARDS_WAIT_SECONDS)
    try:
        if files.read(awaited) != left:
            files.replace(os.path.join(store.make("local"), "awaited-cache"), left)
            if not _start_indexing(store):
                os.utime(awaited, (0, 0))
        return _next_cache(store, built, _GUARDS_WAIT_SECONDS - abs(time.time() - os.path.getmtime(awaited)))
    except OSError:
        return open_cache(store)


def _next_cache(store: Store, built: str, seconds: float) -> Cache:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and files.stamp(store.cache) == built:
        time.sleep(0.02)
    return open_cache(store)


def refresh_if_moved_on(store: Store, cache: Cache) -> None:
    """A glance at each prompt, for a page that came by a pull, another home or an upgrade. Nothing waits for it."""
    if not (_has_moved_on(cache.header) if cache.usable else files.names(store.shelves["project"])):
        return
    started = store.path("local", "index-started")
    try:
        if not os.path.exists(started) or abs(time.time() - os.path.getmtime(started)) > _SECONDS_BETWEEN_STARTS:
            files.replace(os.path.join(store.make("local"), "index-started"), b"")
            _start_indexing(store)
    except OSError:
        return


def _has_moved_on(header: dict[str, dict[str, str]]) -> bool:
    return any(files.stamp(path) != stamp for path, stamp in header["watched"].items())


def _start_indexing(store: Store) -> bool:
    from superlearn.live.hooks import background

    writable = os.access(store.folder if os.path.isdir(store.folder) else store.holder, os.W_OK)
    return writable and background.start("index", store)
