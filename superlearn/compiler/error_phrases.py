"""The error messages that a page is the known fix for."""

import re
from collections.abc import Iterator

from superlearn.compiler.vocabulary import rarity
from superlearn.live.base.terms import terms
from superlearn.live.base.text import one_line
from superlearn.live.recall.ranking import CERTAIN, NAMED
from superlearn.pages.page import Page

_PLACEHOLDER = re.compile(r"<[^<>]{0,30}>|\{[^{}]{0,30}\}|\*|…|\.\.\.|\b[NX]\b")
_VARIES = re.compile(r"(?<!\S)['\"(]?(?:[/~]\S+/\S+|0x[0-9a-f]+)|\b\d+\b")
_TROUBLE = re.compile(r"(?i)error|fail|exception|crash|says|reports|complains|denied|cannot|not found|报错|错误|エラー")
_QUOTED = re.compile(r"[\"“「]([^\"“”「」]{6,160})[\"”」]|`([^`]{6,160})`|(?<!\w)'([^']{6,160})'(?!\w)")
_CODE = re.compile(r"\b(?:[A-Z]\w{2,40}(?:Error|Exception)|ERR_[A-Z_]{3,40}|E[A-Z]{4,14}|[A-Z]{1,4}\d{4,5})\b")
_TOO_COMMON = frozenset(("TypeError", "ValueError", "RuntimeError", "AssertionError", "KeyError", "RuntimeException"))
_MESSAGE = re.compile(r"(?i)\b(?:fails?|failed|dies|errors?|crashes|exits) with:? (?:an? )?([^,;]{10,160}?)\.?$")


def error_postings(page: Page) -> list[tuple[str, list[object]]]:
    found: list[tuple[str, list[object]]] = []
    for phrase, points in (dict.fromkeys(page.errors, CERTAIN) or dict.fromkeys(_derived(page), NAMED)).items():
        if pieces := _fixed_pieces(phrase[:400]):
            anchor = max((term for piece in pieces for term in piece), key=lambda term: (rarity(term), len(term)))
            found.append((f"error {anchor}", [points, [" ".join(piece) for piece in pieces], one_line(phrase, 60)]))
    return found


def is_about_trouble(page: Page) -> bool:
    return bool(_TROUBLE.search(page.trigger[:600]))


def _fixed_pieces(phrase: str) -> list[list[str]]:
    """The parts that are the same each time. A short phrase such as "exit code 137" needs its number."""
    for varying in (_VARIES.sub("*", phrase), phrase):
        pieces = [found for piece in _PLACEHOLDER.split(varying) if (found := terms(piece, parts=False))]
        if sum(map(len, pieces)) >= 4:
            break
    return pieces


def _derived(page: Page) -> Iterator[str]:
    for text in (page.trigger[:600], page.why[:600]):
        codes = [code for code in _CODE.findall(text) if code not in _TOO_COMMON and _is_code(code)]
        yield from codes
        if _TROUBLE.search(text):
            quoted = ["".join(groups) for groups in _QUOTED.findall(text)]
            yield from (each for each in quoted if len(terms(each)) >= 3 and not _is_command(each, text))
            yield from [] if quoted or codes else _MESSAGE.findall(text)


def _is_code(word: str) -> bool:
    """ENOENT is one; EVERY is only shouting."""
    return not (word.isalpha() and word.isupper()) or rarity(terms(word)[0]) == rarity("enoent")


def _is_command(quoted: str, text: str) -> bool:
    return (
        f"`{quoted}`" in text
        and not _TROUBLE.search(quoted)
        and not re.search(rf"(?:with|:) `{re.escape(quoted)}", text)
    )
