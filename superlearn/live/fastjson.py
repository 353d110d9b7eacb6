"""JSON through the C scanner alone: `import json` would double a hook's time."""

from __future__ import annotations

from _json import encode_basestring_ascii, make_scanner

from superlearn.live.text import whole_characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Options:
    strict = False
    object_hook = None
    object_pairs_hook = None
    parse_float = float
    parse_int = int
    parse_constant = float


_scan: Any = make_scanner(_Options)  # type: ignore[arg-type]


def loads(data: bytes) -> Any:
    """The first JSON value in `data`. Raises ValueError when there is none."""
    try:
        return _scan(data.decode("utf-8", "replace").lstrip("\ufeff \t\r\n"), 0)[0]
    except (StopIteration, RecursionError, SystemError) as error:
        # The scanner reports a syntax error as SystemError while `json.decoder` is not loaded.
        raise ValueError("not JSON") from error


def dumps(value: object) -> str:
    """Compact ASCII JSON, which survives any console encoding."""
    if isinstance(value, str):
        return encode_basestring_ascii(whole_characters(value))
    if isinstance(value, dict):
        return "{" + ",".join(f"{dumps(key)}:{dumps(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(dumps, value)) + "]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return "null" if value is None else repr(value)
