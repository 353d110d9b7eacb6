"""Reads HEAD in a repository that keeps its refs in git's reftable format. Running git would triple a hook's time."""

from __future__ import annotations

import os

from superlearn.live.base import files

_SYMBOLIC = 3


def head_of(git_folder: str) -> str:
    """The ref that HEAD names; "" when it is detached or can't be read."""
    folder = os.path.join(git_folder, "reftable")
    for name in reversed(os.fsdecode(files.read(os.path.join(folder, "tables.list"))).split()):
        try:
            target = _head_in(files.read(os.path.join(folder, name), 1 << 16))
        except IndexError:
            return ""
        if target is not None:
            return os.fsdecode(target)
    return ""


def _head_in(table: bytes) -> bytes | None:
    """Records are sorted by name, so only a few such as AUTO_MERGE come before HEAD, in the first block."""
    at = 24 if table[4] == 1 else 28
    if table[at : at + 1] != b"r":
        return None
    hash_size, end = 32 if table[24:at] == b"s256" else 20, int.from_bytes(table[at + 1 : at + 4])
    end -= 2 + 3 * int.from_bytes(table[end - 2 : end])  # the block ends with its restart points
    at, name = at + 4, b""
    while at < end and name < b"HEAD":
        shared, at = _number(table, at)
        size_and_kind, at = _number(table, at)
        size, kind = divmod(size_and_kind, 8)
        name = name[:shared] + table[at : at + size]
        _, at = _number(table, at + size)
        size, at = _number(table, at) if kind == _SYMBOLIC else (kind * hash_size, at)
        if name == b"HEAD":
            return table[at : at + size] if kind == _SYMBOLIC else b""
        at += size
    return None


def _number(table: bytes, at: int) -> tuple[int, int]:
    """A varint, and where it ends."""
    value = table[at] & 127
    while table[at] & 128:
        at += 1
        value = (value + 1) << 7 | table[at] & 127
    return value, at + 1
