"""Small operations on text that came from outside."""

from __future__ import annotations

try:
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_INVISIBLE_LETTERS = range(0xE0000, 0xE0080)  # a model reads these, and a reviewer sees nothing
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *_DIRECTION_MARKS, *_INVISIBLE_LETTERS])


def digest(*parts: str) -> str:
    """Sixteen hex digits that stand for `parts`. Stored refs depend on this never changing."""
    return blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=8).hexdigest()


def whole_characters(text: str) -> str:
    """`text` with each half of a surrogate pair replaced, so that it can be encoded."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey. Tabs and newlines stay."""
    return whole_characters(text).translate(_CONTROLS)


def one_line(text: str, limit: int = 0) -> str:
    line = printable(" ".join(text.split()))
    return line[: limit - 1].rstrip() + "…" if 0 < limit < len(line) else line


def both_ends(text: str, limit: int) -> str:
    """`text` with its middle cut out when it is over `limit`."""
    return text if len(text) <= limit else f"{text[: limit // 2]}\n[…]\n{text[-(limit // 2) :]}"


def decode(data: bytes) -> str:
    """For hooks, which can't afford `pages.files.text_of`: UTF-8, PowerShell's UTF-16, and the ASCII in any other."""
    text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8", "ignore")
    return plain_newlines(text.replace("\0", ""))


def plain_newlines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
