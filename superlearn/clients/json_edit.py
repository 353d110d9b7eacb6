"""Adds and removes one value in JSON text, leaving every other character as it is."""

import json
import re
from typing import NamedTuple

Key = str | int
_SPACE = re.compile(r"[ \t\r\n]*")
_read_value = json.JSONDecoder().raw_decode


class _Child(NamedTuple):
    key: Key
    start: int
    value_start: int
    end: int


class _Container(NamedTuple):
    opening: int
    children: list[_Child]
    closing: int


def append(text: str, path: tuple[Key, ...], value: object, name: str | None = None) -> str:
    """Put `value` last in the array at `path`, or under `name` in the object there, in the file's own layout."""
    box = _find(text, path)
    newline = "\r\n" if "\r\n" in text else "\n"
    indented = re.search(r"\n([ \t]+)\S", text)
    step = indented[1] if indented else "  "
    if box.children:
        gap = text[box.opening + 1 : box.children[0].start]
        head, tail = text[: box.children[-1].end] + ",", text[box.children[-1].end :]
    else:
        edge = newline + step * len(path) if indented or not path else ""
        gap = edge and edge + step
        head, tail = text[: box.opening + 1], edge + text[box.closing :]
    written = json.dumps(value, indent=step if "\n" in gap else None).replace("\n", newline + gap.rpartition("\n")[2])
    return head + gap + ("" if name is None else f"{json.dumps(name)}: ") + written + tail


def remove(text: str, path: tuple[Key, ...], padding: str = "") -> str:
    """Undo `append`. A container that is left empty holds `padding`."""
    box = _find(text, path[:-1])
    place = _place(box, path[-1])
    child = box.children[place]
    if place:
        return text[: box.children[place - 1].end] + text[child.end :]
    if len(box.children) > 1:
        return text[: child.start] + text[box.children[1].start :]
    return text[: box.opening + 1] + padding + text[box.closing :]


def replace(text: str, path: tuple[Key, ...], value: str) -> str:
    box = _find(text, path[:-1])
    child = box.children[_place(box, path[-1])]
    return text[: child.value_start] + json.dumps(value) + text[child.end :]


def inside(text: str, path: tuple[Key, ...]) -> str:
    """What stands between the brackets of the container at `path`."""
    box = _find(text, path)
    return text[box.opening + 1 : box.closing]


def _find(text: str, path: tuple[Key, ...]) -> _Container:
    box = _container(text, _skip(text, 0))
    for key in path:
        box = _container(text, box.children[_place(box, key)].value_start)
    return box


def _place(box: _Container, key: Key) -> int:
    """Of two members with one name, parsers keep the last."""
    return max(place for place, child in enumerate(box.children) if child.key == key)


def _container(text: str, opening: int) -> _Container:
    children: list[_Child] = []
    at = _skip(text, opening + 1)
    while text[at] not in "]}":
        key: Key = len(children)
        value_start = at
        if text[opening] == "{":
            key, key_end = _read_value(text, at)
            value_start = _skip(text, _skip(text, key_end) + 1)
        end = _read_value(text, value_start)[1]
        children.append(_Child(key, at, value_start, end))
        at = _skip(text, end)
        if text[at] == ",":
            at = _skip(text, at + 1)
    return _Container(opening, children, at)


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
