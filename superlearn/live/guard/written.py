"""Whether an edit adds a piece of text that a page forbids."""

from __future__ import annotations

from superlearn.live.base import files
from superlearn.live.base.event import Call
from superlearn.live.base.globs import matches
from superlearn.live.guard.imports import count_imports, library_of
from superlearn.live.guard.objections import TEXT_LIMIT

_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")
_COMMENTS = ("//", "#", "/*", "* ", "-- ", "<!--")
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_TYPES = (": any", "as any")  # anywhere else these are prose
_LOOK_BACK = 200


def adds_text(text: str, within: list[str], call: Call, full_path: str, path: str) -> bool:
    """An edit that keeps or removes what was already there adds nothing."""
    if within and not any(matches(pattern, path) for pattern in within):
        return False
    library = library_of(text)
    if not within and path.endswith(_PROSE) and (library or (text.isascii() and " " not in text)):
        return False  # a document that names a piece of code only mentions it
    if not within and text in _TYPES and not path.endswith(_TYPESCRIPT):
        return False

    def uses(content: str) -> int:
        return count_imports(library, content, path) if library else _uses(text, content)

    written = uses(call.text[:TEXT_LIMIT])
    if written and call.tool == "Write":
        return written > uses(files.read(full_path, TEXT_LIMIT).decode("utf-8", "replace"))
    return written > uses(call.old_text[:TEXT_LIMIT])


def _uses(text: str, content: str) -> int:
    """How often `text` stands in `content` as whole words. A call in a comment or a string is only mentioned."""
    is_code = text in _TYPES or (_is_word(text[0]) and ("." in text or "(" in text))
    count, at = 0, content.find(text)
    while at >= 0:
        end = at + len(text)
        before = content[max(0, at - _LOOK_BACK) : at].rpartition("\n")[2]
        joined = (_is_word(text[0]) and _is_word(before[-1:])) or (
            _is_word(text[-1]) and _is_word(content[end : end + 1])
        )
        count += not (joined or (is_code and _is_in_comment_or_string(before)))
        at = content.find(text, end)
    return count


def _is_in_comment_or_string(before: str) -> bool:
    if before.lstrip().startswith(_COMMENTS) or " // " in before or "  # " in before:
        return True
    return any(before.count(quote) % 2 for quote in '"`') or (before.count("'") % 2 == 1 and "<'" not in before)


def _is_word(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")
