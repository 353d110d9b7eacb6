"""All records of all transcripts, each once and in time order. They wait on disk, so memory stays flat."""

import sqlite3
from collections.abc import Iterator

import orjson

from superlearn.live.base import trace
from superlearn.pages.records import Record

_BATCH_BYTES = 2 << 20
_MET_IN_MEMORY = 300_000
_WRITTEN_TOGETHER = 500


class Timeline:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a private file that is unlinked at once, so a killed run leaves nothing
        self._db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000; CREATE TABLE records (ts TEXT, data BLOB);"
            "CREATE TABLE met (identity INTEGER PRIMARY KEY)"
        )
        self._met: set[int] = set()
        self._unwritten: list[tuple[object, bytes]] = []
        self.size = 0

    def is_new(self, identity: str) -> bool:
        """True only the first time."""
        key = hash(identity)
        if key in self._met:
            return False
        if len(self._met) < _MET_IN_MEMORY:
            self._met.add(key)
            return True
        return self._db.execute("INSERT OR IGNORE INTO met VALUES (?)", (key,)).rowcount > 0

    def add(self, records: list[trace.Record]) -> None:
        for record in records:
            self._unwritten.append((record["ts"], _encoded(record)))
        self.size += len(records)
        if len(self._unwritten) > _WRITTEN_TOGETHER:
            self._write()

    def batches(self) -> Iterator[list[Record]]:
        """Call once everything has been added."""
        self._write()
        self._met.clear()
        batch, size = [], 0
        for (data,) in self._db.execute("SELECT data FROM records ORDER BY ts, rowid"):
            batch.append(data)
            size += len(data)
            if size > _BATCH_BYTES:
                yield _decoded(batch)
                batch, size = [], 0
        if batch:
            yield _decoded(batch)

    def close(self) -> None:
        self._db.close()

    def _write(self) -> None:
        self._db.executemany("INSERT INTO records VALUES (?, ?)", self._unwritten)
        self._unwritten.clear()


def _decoded(batch: list[bytes]) -> list[Record]:
    return list(map(Record.__pydantic_validator__.validate_json, batch))  # without the model's wrapper around each


def _encoded(record: trace.Record) -> bytes:
    try:
        return orjson.dumps(record)
    except TypeError:  # half an emoji, in a field that is not redacted
        return orjson.dumps({key: _whole(value) for key, value in record.items()})


def _whole(value: object) -> object:
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
