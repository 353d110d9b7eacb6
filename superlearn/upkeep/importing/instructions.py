"""The rules in CLAUDE.md or AGENTS.md. Their pages point back to the file, and add recall and guards."""

import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.knowledge.header import split_header
from superlearn.summarizer import offline
from superlearn.upkeep.importing.entry import BadRow, Entry, Lesson, candidate_from

_NOT_PROSE = re.compile(r"(?ms)^ *(```|~~~).*?(?:^ *\1[^\n]*|\Z)|<!--.*?(?:-->|\Z)|^ *[|@][^\n]*")
_ITEM = re.compile(r" *(?:[-*+•]|\d+[.)]) +(?:\[.\] )?")
_IMPERATIVE = re.compile(
    r"(?i)(?:[^:.]{1,40}: |(?:when|before|after|if|for|in|to) [^,.]{1,120}, )?(?:use|run|keep|write|add"
    r"|put|place|name|follow"
    r"|store|check|make|ensure|update|commit|test|format|import|call|return|ask|read|create|include|pass|set|install|build"
    r"|do|no|only|wrap|log|validate|handle|treat|leave|stay|stick|indent|deploy|push|open|define|throw|raise|document) "
)
_NORMATIVE = re.compile(
    r"(?i)\b(?:always|never|must|should|don['’]t|do not|avoid|prefer|instead of|we use|required|forbidden"
    r"|siempre|nunca|sempre|não"
    r"|всегда|никогда|не \w+(?:й|йте))\b|必须|不要|禁止|总是|始终|使用|必ず|しない|すること|ください"
)
_NEGATIVE_HEADING = re.compile(
    r"(?i)\W*(?:don['’]?ts?|do not|never|avoid|forbidden|things to avoid|what not to do|anti-?patterns)(?: do)?\W*"
)


def read(path: Path, text: str, promoted_to: str) -> Iterator[Entry]:
    for line, block, forbidden in _blocks(text):
        for rule in _rules(
            re.sub(r"(?<!\S)(\*\*|__)(?=\w)(.{1,200}?)(?<=[\w.:!`])\1(?![\w/])", r"\2", block), forbidden
        ):
            try:
                yield Lesson(candidate_from(path, rule, "user-stated", promoted_to=promoted_to, relation="new"))
            except ValueError as error:
                yield BadRow.of(path, line, error)


def _rules(block: str, forbidden: bool) -> list[str]:
    """A list item is one rule, and a paragraph may hold several."""
    item = _ITEM.match(block)
    statements = [block[item.end() :]] if item else offline.sentences(block)
    if item and forbidden and not _NORMATIVE.search(block) and not statements[0].lower().startswith("no "):
        return [f"Don't {statements[0][0].lower()}{statements[0][1:]}"] if _IMPERATIVE.match(statements[0]) else []
    return [
        said for said in statements if not said.endswith(":") and (_IMPERATIVE.match(said) or _NORMATIVE.search(said))
    ]


def _blocks(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each paragraph or list item on one line, with its line number and whether it stands under "Don't"."""
    body = split_header(text)[1]
    first_line = text.count("\n") - body.count("\n") + 1
    lines = _NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), body).split("\n")
    block: list[str] = []
    forbidden = False
    for number, line in enumerate([*lines, ""], first_line):
        is_label = line.startswith("#") or bool(line.strip() and _NEGATIVE_HEADING.fullmatch(line))
        if block and (is_label or not line.strip() or _ITEM.match(line)):
            yield number - len(block), " ".join(block), forbidden
            block = []
        if is_label:
            forbidden = bool(_NEGATIVE_HEADING.fullmatch(line))
        elif line.strip():
            block.append(line.strip().lstrip("> "))
