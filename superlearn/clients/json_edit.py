"""Adds and removes one value in JSON text, leaving every other character as it is."""

import json
import re
from typing import NamedTuple

Key = str | int
_SPACE = re.compile(r"[ \t\r\n]*")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]++|\\.)*+"?|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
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


def without_comments(text: str) -> str:
    """Spaces take their place, so that nothing moves."""
    return _STRING_OR_COMMENT.sub(lambda found: re.sub(r"\S", " ", found[0]) if found[0][0] == "/" else found[0], text)


def append(text: str, path: tuple[Key, ...], value: object, name: str | None = None) -> str:
    """Put `value` last in the array at `path`, or under `name` in the object there, in the file's own layout."""
    box = _find(text, path)
    newline = "\r\n" if "\r\n" in text else "\n"
    indented = re.search(r"\n([ \t]+)(?=[^\s*])", text)
    step = indented[1] if indented else "  "
    edge = newline + step * len(path) if indented or not path else ""
    at = _before_space(text, box.closing)  # a comment stays with what it follows
    head, tail = text[:at], text[at:]
    if box.children:
        last, gap = box.children[-1].end, text[_before_space(text, box.children[0].start) : box.children[0].start]
        head = f"{text[:last]},{text[last:at]}"
    else:
        gap, tail = edge and edge + step, tail if at > box.opening + 1 else edge + text[box.closing :]
    if _is_in_comment(text, at) and "\n" not in gap:
        gap = newline + step * (len(path) + 1)
    written = json.dumps(value, indent=step if "\n" in gap else None).replace("\n", newline + gap.rpartition("\n")[2])
    return head + gap + ("" if name is None else f"{json.dumps(name)}: ") + written + tail


def remove(text: str, path: tuple[Key, ...], padding: str = "") -> str:
    """Undo `append`, and keep the comments around it. A container that is left empty holds `padding`."""
    box, plain = _find(text, path[:-1]), without_comments(text)
    place = _place(box, path[-1])
    child = box.children[place]
    start, rest = _before_space(text, child.start), text[child.end :]
    if not place and len(box.children) > 1:
        comma = plain.index(",", child.end)
        return text[: child.start] + (text[child.end : comma] + text[comma + 1 :]).lstrip()
    if not place and start == box.opening + 1 and not text[child.end : box.closing].strip():
        return text[:start] + padding + text[box.closing :]
    if _is_in_comment(text, start) and not rest.startswith(("\n", "\r")):
        start = child.start  # the line break ends a comment
    if place:
        comma = plain.index(",", box.children[place - 1].end)
        return text[:comma] + text[comma + 1 : start] + rest
    return text[:start] + rest


def replace(text: str, path: tuple[Key, ...], value: str) -> str:
    box = _find(text, path[:-1])
    child = box.children[_place(box, path[-1])]
    return text[: child.value_start] + json.dumps(value) + text[child.end :]


def inside(text: str, path: tuple[Key, ...]) -> str:
    """What stands between the brackets of the container at `path`."""
    box = _find(text, path)
    return text[box.opening + 1 : box.closing]


def _find(text: str, path: tuple[Key, ...]) -> _Container:
    text = without_comments(text)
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


def _is_in_comment(text: str, at: int) -> bool:
    return without_comments(f"{text[:at]}x").endswith(" ")


def _before_space(text: str, at: int) -> int:
    return len(text[:at].rstrip(" \t\r\n"))


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
