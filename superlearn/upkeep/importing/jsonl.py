"""`learnings.jsonl`, as the Learnings Keeper and gstack write it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page import TYPES
from superlearn.pages.page_reader import parse_confidence
from superlearn.upkeep.export import PAGE_KEY
from superlearn.upkeep.importing.entry import BadRow, Entry, ImportedLesson, candidate_from
from superlearn.upkeep.importing.json_rows import json_rows
from superlearn.upkeep.importing.own_export import whole_page

_GSTACK_TYPES = {"architecture": "decision", "tool": "operational", "investigation": "context"}


def read(path: Path, text: str) -> Iterator[Entry]:
    rows: dict[object, tuple[int, dict[str, Any]]] = {}
    for found in json_rows(path, text):
        if isinstance(found, BadRow):
            yield found
            continue
        number, row = found
        # In gstack's store, the newest row for a key and type replaces the others.
        identity = str((row.get("key"), row.get("type"))) if "trusted" in row else len(rows)
        if identity not in rows or str(row.get("ts")) >= str(rows[identity][1].get("ts")):
            rows[identity] = number, row
    for number, row in rows.values():
        try:
            yield _entry(path, row)
        except (ValueError, SuperlearnError) as error:
            yield BadRow.of(path, number, error)


def _entry(path: Path, row: dict[str, Any]) -> Entry:
    if isinstance(own := row.get(PAGE_KEY), dict):
        return whole_page(str(row.get("key")), str(own.get("shelf")), str(own.get("page")))
    source, kind = str(row.get("source", "")).lower().replace("_", "-"), str(row.get("type") or "").lower()
    claimed, reinforced = row.get("confidence"), row.get("reinforced")
    candidate = candidate_from(
        path,
        row.get("insight"),
        source if source in ("user-stated", "inferred") else "inferred" if source == "cross-model" else "observed",
        claimed=0.1 if str(claimed) == "1" else claimed and parse_confidence(claimed),  # the scale is 1 to 10
        when=row.get("ts"),
        identity=row.get("ts"),
        topic=str(row.get("key") or "").lower(),
        type=kind if kind in TYPES else _GSTACK_TYPES.get(kind, kind),
        files=row.get("files"),
        tags=row.get("tags"),
        branch="" if row.get("branch") == "unknown" else row.get("branch"),
    )
    return ImportedLesson(candidate, reinforced if isinstance(reinforced, int) and 0 < reinforced < 10**9 else 0)
