"""All records of all transcripts, each once and in time order. They wait on disk, so memory stays flat."""

import sqlite3
from collections.abc import Iterator

import orjson

from superlearn.live import trace
from superlearn.summarizer.records import Record

_BATCH_BYTES = 2 << 20


class Timeline:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a private file that is unlinked at once, so a killed run leaves nothing
        self._db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000; CREATE TABLE records (ts TEXT, data BLOB);"
            "CREATE TABLE met (identity TEXT PRIMARY KEY) WITHOUT ROWID"
        )
        self.size = 0

    def is_new(self, identity: str) -> bool:
        """True only the first time."""
        return self._db.execute("INSERT OR IGNORE INTO met VALUES (?)", (identity,)).rowcount > 0

    def add(self, records: list[trace.Record]) -> None:
        for record in records:
            self._db.execute("INSERT INTO records VALUES (?, ?)", (record["ts"], _encoded(record)))
        self.size += len(records)

    def batches(self) -> Iterator[list[Record]]:
        batch, size = [], 0
        for (data,) in self._db.execute("SELECT data FROM records ORDER BY ts, rowid"):
            batch.append(Record.model_validate_json(data))
            size += len(data)
            if size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def close(self) -> None:
        self._db.close()


def _encoded(record: trace.Record) -> bytes:
    try:
        return orjson.dumps(record)
    except TypeError:  # half an emoji, in a field that is not redacted
        return orjson.dumps({key: _whole(value) for key, value in record.items()})


def _whole(value: object) -> object:
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
