"""JSON through the C scanner alone: `import json` would double a hook's time."""

from __future__ import annotations

from superlearn.live.base.text import whole_characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Options:
    strict = False
    parse_float = float
    parse_int = int
    parse_constant = float

    def __getattr__(self, hook: str) -> None:
        """No hook is set, whichever ones this version of Python knows."""


try:
    from _json import encode_basestring_ascii, make_scanner

    _scan: Any = make_scanner(_Options())  # type: ignore[arg-type]
    _scan('{"a":[1]}', 0)
except Exception:  # `_json` is private, so a later Python may change it. Slower is better than silent.
    import json
    from json.encoder import encode_basestring_ascii

    _scan = json.JSONDecoder(strict=False).raw_decode


def loads(data: bytes) -> Any:
    """The first JSON value in `data`. Raises ValueError when there is none."""
    try:
        return _scan(data.decode("utf-8", "replace").lstrip("\ufeff \t\r\n"), 0)[0]
    except (StopIteration, RecursionError, SystemError) as error:
        # The scanner reports a syntax error as SystemError while `json.decoder` is not loaded.
        raise ValueError("not JSON") from error


def parsed(data: bytes) -> object:
    """As `loads`, but None where there is no value."""
    try:
        return loads(data)
    except ValueError:
        return None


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


def field_of(mapping: object, key: str) -> object:
    return mapping.get(key) if isinstance(mapping, dict) else None


def text_of(mapping: object, *keys: str) -> str:
    """The first of these fields that holds text."""
    for key in keys:
        if isinstance(value := field_of(mapping, key), str) and value:
            return value
    return ""


def list_of(mapping: object, key: str) -> list[object]:
    return value if isinstance(value := field_of(mapping, key), list) else []


def texts_in(value: object) -> list[str]:
    """Every string among the values, at any depth."""
    found = [value]
    for each in found:
        found += each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
    return [each for each in found if isinstance(each, str)]
