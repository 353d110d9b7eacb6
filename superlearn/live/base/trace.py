"""Appends to `trace.jsonl`."""

from __future__ import annotations

import os
import time

from superlearn.live.base import fastjson, files, system
from superlearn.live.base.event import Event
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest

VERSION = 1
SIZE_LIMIT = 32 << 20  # reached only when no summarizer has run for a very long time
LOCK_FILE = "trace.lock"
ARCHIVE = "trace.archive"

Record = dict[str, object]


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{int(seconds % 1 * 1000):03d}Z"


def record(event: Event, name: str, ref: str = "", **fields: object) -> Record:
    """With the fields that say something."""
    ref = ref or digest(name, event.session, repr(event.at))
    made: Record = {"v": VERSION, "ts": timestamp(event.at), "event": name, "ref": ref, "session": event.session}
    fields["agent"] = event.agent
    for key, value in fields.items():
        if value:
            made[key] = value
    return made


def append(store: Store, records: list[Record]) -> None:
    """Writers share a lock that the summarizer takes alone for its rename, so no append lands in a claimed file."""
    if not records or files.size(store.trace) > SIZE_LIMIT:
        return
    lines = "".join(fastjson.dumps(record) + "\n" for record in records).encode()
    lock = os.open(os.path.join(store.make("local"), LOCK_FILE), os.O_RDWR | os.O_CREAT | system.OPEN_FLAGS, 0o600)
    try:
        system.lock(lock, shared=True, seconds=0.5)  # a stuck holder must not cost the record
        files.append_lines(store.trace, lines)
    finally:
        os.close(lock)
