"""Matches paths against patterns as .gitignore does, with `{a,b}` too. No pattern takes exponential time."""

from __future__ import annotations

PATTERN_LIMIT = 512
PATH_LIMIT = 4096
ALTERNATIVE_LIMIT = 64


def matches(pattern: str, path: str) -> bool:
    """Whether `pattern` names `path` or a folder that holds it.

    A pattern with no slash but a last one matches at any depth. One that ends in a slash names only folders, so it
    matches what is inside them, and a `path` that ends in a slash. Square brackets are plain characters.
    """
    if len(pattern) > PATTERN_LIMIT or len(path) > PATH_LIMIT:
        return False
    names = path.removeprefix("./").lstrip("/").split("/")
    return any(_matches_names(segments(each), names) for each in alternatives(pattern) if each.strip("/"))


def alternatives(pattern: str) -> list[str]:
    """`pattern` with its braces written out, up to `ALTERNATIVE_LIMIT` of them."""
    done: list[str] = []
    waiting = [pattern]
    while waiting and len(done) < ALTERNATIVE_LIMIT:
        text = waiting.pop()
        end = text.find("}", max(text.find("{"), 0))
        start = text.rfind("{", 0, max(end, 0))
        if start < 0:
            done.append(text)
        else:
            waiting += [text[:start] + each + text[end + 1 :] for each in reversed(text[start + 1 : end].split(","))]
    return list(dict.fromkeys(done))


def segments(pattern: str) -> list[str]:
    """The parts of a pattern without braces, from the top folder down."""
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    anywhere = [] if "/" in pattern.rstrip("/") else ["**"]
    if pattern.endswith(("/", "/**")):
        parts = [*(parts[:-1] if parts[-1:] == ["**"] else parts), "*"]
    return [*anywhere, *parts]


def _matches_names(parts: list[str], names: list[str]) -> bool:
    reached = [0]  # how many names the parts so far can have used up
    for part in parts:
        if part == "**":
            reached = list(range(reached[0], len(names) + 1))
        else:
            reached = [at + 1 for at in reached if at < len(names) and matches_name(part, names[at])]
        if not reached:
            return False
    return True


def matches_name(pattern: str, name: str) -> bool:
    """Whether `name` as a whole fits a pattern of `*`, `?` and plain characters."""
    if "*" not in pattern:
        return len(pattern) == len(name) and _fits(pattern, name, 0)
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(name) - len(last)
    if at > end or not _fits(first, name, 0) or not _fits(last, name, end):
        return False
    for piece in middle:
        found = next((start for start in range(at, end - len(piece) + 1) if _fits(piece, name, start)), -1)
        if found < 0:
            return False
        at = found + len(piece)
    return True


def _fits(piece: str, name: str, start: int) -> bool:
    if "?" not in piece:
        return name.startswith(piece, start)
    return all(wanted in ("?", name[start + at]) for at, wanted in enumerate(piece))
