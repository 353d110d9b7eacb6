"""The objects of a JSON store with their line numbers, as lines, as an array or indented."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superlearn.upkeep.importing.entry import BadRow

_WRAPPING = re.compile(r"(?m)^[ \t]*(?:```|//|#).*")  # no line of JSON starts like this
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_SPREAD = re.compile(r"\s*(?:\[\s*(?=[{\]])|(?=\{[ \t]*\n))")

Row = tuple[int, dict[str, Any]]


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*[{\]])', _WRAPPING.sub("", text[:4000])))


def json_rows(path: Path, text: str) -> Iterator[Row | BadRow]:
    """Keys come in lower case."""
    text = _WRAPPING.sub("", text)
    opening = _SPREAD.match(text)
    for line, value in _items(text, opening.end()) if opening else _lines(text):
        if isinstance(value, dict):
            yield line, {key.lower(): item for key, item in value.items()}
        else:
            yield BadRow(path, line, str(value) if isinstance(value, ValueError) else "is not a JSON object")


def _lines(text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, json.loads(line.rstrip().removesuffix(","))
        except (ValueError, RecursionError):
            yield number, None


def _items(text: str, position: int) -> Iterator[tuple[int, object]]:
    line, counted = 1, 0
    while (position := _skip(text, position)) < len(text) and text[position] != "]":
        line, counted = line + text.count("\n", counted, position), position
        try:
            item, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError):
            yield line, ValueError("is not valid JSON from here on")
            return
        yield line, item


def _skip(text: str, position: int) -> int:
    match = _BETWEEN_ITEMS.match(text, position)
    return match.end() if match else position
