"""Reads Markdown as paragraphs and list items that mean the same without the heading or lead-in above them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from superlearn.wording.lexicon import VERBS, word_set

_NOT_PROSE = re.compile(r"(?ms)\A---\n.*?\n---\n|^ *(```|~~~).*?(?:^ *\1[^\n]*|\Z)|<!--.*?(?:-->|\Z)")
_ITEM = re.compile(r"(?:(?:[-*+•]|\d+[.)]) +(?:\[.\] )?|(?=[❌✗✘🚫⛔✅✓✔]))")
_BOLD = re.compile(r"(?<![^\s(])(\*\*|__)(?=[\w`])(.{1,200}?)(?<=[\w.:!`])\1(?![\w/])")
_EMPHASIS = re.compile(r"(?i)(?:⚠️? *)?(?:(?:important|note|rule|critical|warning)!?: *)?")
_BAD_MARK = re.compile(r"(?i)[❌✗✘🚫⛔]\ufe0f? *(?:(?:bad|wrong|don['’]t): *)?|(?:bad|wrong|incorrect|don['’]t): +")
_GOOD_MARK = re.compile(r"(?i)[✅✓✔]\ufe0f? *(?:(?:good|right|do): *)?|(?:good|right|correct|do): +")
_NEGATIVE = re.compile(r"(?i)(?:don['’]t|do not|never|avoid|no|not)\b")
_OWN_SIDE = re.compile(r"(?i)\b(?:don['’]t|not|never|avoid|always|must|should|prefer|instead)\b")
_CONDITION = re.compile(r"(?i)(?:when|whenever|before|after|if|while|for|in) ")
_RULES = re.compile(r"(?i)\b(?:rule|convention|guideline|principle|style|standard|practice|instruction|important)")
_FAULTS = word_set("antipattern antipatterns bad mistakes")  # lists of these hold remedies too
_FORBIDDING = word_set("dont donts not never avoid forbidden prohibited banned") | _FAULTS
_FRAMING = word_set("""
    do the following these those this things what to you claude we agent must should ever any of are is strictly
    common actions practices patterns rules list please absolutely important critical circumstances under
""")
_MAY_FORBID = re.compile(r"don|not|never|avoid|forbid|prohib|bann|anti|bad|mistak")  # most lines stop here
_ORDERS = VERBS | word_set("force skip change disable ignore assume rely bypass expose swallow catch throw mix leave")


class Block(NamedTuple):
    line: int
    text: str
    is_item: bool
    is_step: bool  # numbered, and not as one of a list of rules


def blocks(text: str) -> Iterator[Block]:
    """An item whose sense can't be told from the words above it is left out: its opposite would be worse."""
    headings: list[tuple[int, str]] = []  # by level
    lead_ins: list[tuple[int, str]] = []  # by indent; a paragraph's is -1
    for line, indent, raw in _raw_blocks(text):
        item = _ITEM.match(raw)
        said = raw[item.end() :] if item else raw
        said = _BOLD.sub(r"\2", said) if "**" in said or "__" in said else said
        if raw.startswith("#"):
            level = len(raw) - len(raw.lstrip("#"))
            headings, lead_ins = [*(above for above in headings if above[0] < level), (level, _title(said))], []
            continue
        lead_ins = [above for above in lead_ins if item and above[0] < indent]
        if said.endswith((":", "：")) or (len(said) < 60 and _forbids_what_follows(said)):
            lead_ins.append((indent if item else -1, said.rstrip(":： ")))
            continue
        said = said[emphasis.end() :] if (emphasis := _EMPHASIS.match(said)) else said
        if item or _BAD_MARK.match(said) or _GOOD_MARK.match(said):
            said = _in_context(said, [words for _, words in headings], [words for _, words in lead_ins])
        if said:
            labels = (words for _, words in (*headings, *lead_ins))
            is_step = bool(item) and raw[0].isdigit() and not any(map(_RULES.search, labels))
            yield Block(line, said, bool(item), is_step)


def _title(heading: str) -> str:
    """Without the parts that say nothing of its items' sense."""
    return re.sub(
        r"(?i)\bdo['’]?s (?:and|&) don['’]?ts\b|\([^)]*(?:skip|ignore|optional)[^)]*\)", "", heading[:200]
    ).strip("# ")


def _in_context(said: str, headings: list[str], lead_ins: list[str]) -> str:
    if mark := _GOOD_MARK.match(said):
        said = said[mark.end() :]
    elif mark := _BAD_MARK.match(said):
        said = _forbidden(said[mark.end() :])
    elif above := next((words for words in reversed([*headings, *lead_ins]) if _takes_a_side(words)), ""):
        if _forbids_what_follows(above):
            said = "" if _FAULTS.intersection(_words(above)) and _is_order(said) else _forbidden(said)
        elif _FORBIDDING.intersection(_words(above)) and not _OWN_SIDE.search(said):
            return f"{above}: {said}" if above in lead_ins else ""  # "Never edit these files", with one of them
    if said and lead_ins and _CONDITION.match(lead_ins[-1]) and len(lead_ins[-1]) < 120:
        return f"{lead_ins[-1]}, {_uncapitalized(said)}"
    return said


def _forbidden(said: str) -> str:
    if _NEGATIVE.match(said) or not said:
        return said
    if _OWN_SIDE.search(said):  # "Use X instead" may be the mistake or its remedy
        return ""
    return f"{'Never' if _is_order(said) else 'Avoid'} {_uncapitalized(said, always=True)}"


def _is_order(said: str) -> bool:
    return "".join(_words(said)[:1]) in _ORDERS


@lru_cache(maxsize=256)
def _takes_a_side(label: str) -> bool:
    return bool((_FORBIDDING | {"do", "dos", "always", "instead", "good", "prefer"}).intersection(_words(label)))


def _forbids_what_follows(label: str) -> bool:
    words = set(_words(label)) - _FRAMING if _MAY_FORBID.search(label.lower()) else set()
    return bool(words) and words <= _FORBIDDING


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"['’]|(?<=anti)-", "", text[:200].lower()))


def _uncapitalized(text: str, *, always: bool = False) -> str:
    """Unless told otherwise, a word that isn't a known verb may be a name."""
    first = text.partition(" ")[0]
    is_plain = always or first.lower() in _ORDERS or _OWN_SIDE.match(first)
    return text[0].lower() + text[1:] if is_plain and first[1:].islower() else text


def _raw_blocks(text: str) -> Iterator[tuple[int, int, str]]:
    """Each heading, table row, paragraph or item on one line, with its line number and its indent."""
    lines = _NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    block: list[str] = []
    start = indent = 0
    for number, line in enumerate([*lines, ""], 1):
        words = " ".join(line.split()).lstrip("> ")
        alone = words.startswith(("#", "|")) or (len(words) < 60 and not block and _forbids_what_follows(words))
        if block and (alone or not words or _ITEM.match(words) or _BAD_MARK.match(words) or _GOOD_MARK.match(words)):
            yield start, indent, " ".join(block)
            block = []
        if not block:
            start, indent = number, len(line) - len(line.lstrip())
        if alone:
            yield start, indent, words
        elif words:
            block.append(words)
