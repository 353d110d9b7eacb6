"""Words a document's paragraphs and list items so that each means the same without the heading or lead-in above it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from superlearn.wording.lexicon import VERBS, word_set
from superlearn.wording.markdown import Block, read_blocks
from superlearn.wording.prose import whole_sentences
from superlearn.wording.relation import makes_exception
from superlearn.wording.rules import SENTENCE_LIMIT, is_limit, stands_alone

_CHECKBOX = re.compile(r"\[.\] ")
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


class Passage(NamedTuple):
    block: Block
    text: str  # empty where its sense can't be told from the words above it: its opposite would be worse
    is_placed: bool = False  # nothing above it is left that could limit it, or make it an example
    is_under_rules: bool = False  # so a bare order is meant, and is neither a step nor a thing to avoid


class PlainRule(NamedTuple):
    line: int
    text: str
    is_whole: bool  # no exception follows it


def passages(text: str) -> Iterator[Passage]:
    """One for each paragraph and list item that says more than what follows it."""
    headings: list[tuple[int, str]] = []  # by level
    lead_ins: list[tuple[int, str]] = []  # by depth; an item that merely has others nested in it has no words here
    for block, said in _texts(text):
        if block.kind == "heading":
            outer = (above for above in headings if above[0] < block.level)
            headings, lead_ins = [*outer, (block.level, _title(said))], []
            continue
        is_marked = bool(_BAD_MARK.match(said) or _GOOD_MARK.match(said))
        depth = block.depth + (not block.marker and (block.depth > 0 or is_marked))
        lead_ins = [above for above in lead_ins if above[0] < depth]
        titles, labels = [words for _, words in headings], [words for _, words in lead_ins]
        lead_in = ""
        if said.endswith((":", "：")):
            *whole, lead_in = whole_sentences(said) or [said]
            said = " ".join(whole)
        elif block.kind == "html" or (len(said) < 60 and _forbids_what_follows(said)):
            said, lead_in = "", said
        if lead_in or block.marker:
            lead_ins.append((depth, lead_in.rstrip(":： ")))
        if said := said[emphasis.end() :] if (emphasis := _EMPHASIS.match(said)) else said:
            is_placed = all(_takes_a_side(label) or _CONDITION.match(label) or _RULES.search(label) for label in labels)
            nearest = next(reversed([*titles, *labels]), "")
            is_ruled = _RULES.search(nearest) or not (nearest or block.marker[:1].isdigit())
            said = _in_context(said, titles, list(filter(None, labels)), is_listed=depth > 0)
            yield Passage(block, said, is_placed, bool(is_ruled))


def plain_rules(text: str) -> tuple[list[PlainRule], list[int]]:
    """The passages that are rules by themselves, and the lines of those that only a reader could judge."""
    found, rules, passed_over = list(passages(text)), [], []
    for at, (block, said, is_placed, is_under_rules) in enumerate(found):
        if is_placed and len(said) <= SENTENCE_LIMIT and stands_alone(said, may_be_bare=is_under_rules):
            nearby = [each.text for each in found[at + 1 : at + 6]]
            is_limited = any(map(is_limit, nearby[:1])) or any(makes_exception(other, said) for other in nearby)
            goes_on = any(each.block.depth > block.depth for each in found[at + 1 : at + 2])
            rules.append(PlainRule(block.start, said, not (is_limited or goes_on)))
        else:
            passed_over.append(block.start)
    return rules, passed_over


def _texts(text: str) -> Iterator[tuple[Block, str]]:
    """Each on one line and without bold type. A bold label, or a line marked as good or bad, stands by itself."""
    for block in read_blocks(text):
        lines: list[str] = []
        for line in block.text.split("\n") if block.kind in ("heading", "paragraph", "html") else ():
            line = " ".join(line.split())
            is_label = line.startswith("**") and line.endswith(("**", "**:")) and len(line) < 60
            if lines and not (_BAD_MARK.match(line) or _GOOD_MARK.match(line) or is_label):
                lines[-1] += f" {line}"
            else:
                lines.append(line)
        for at, said in enumerate(lines):
            part = block._replace(depth=0, marker="") if at and said.startswith("**") else block
            yield part, _BOLD.sub(r"\2", said[4:] if _CHECKBOX.match(said) else said)


def _title(heading: str) -> str:
    """Without the parts that say nothing of its items' sense."""
    return re.sub(
        r"(?i)^\W+ |\bdo['’]?s (?:and|&) don['’]?ts\b|\([^)]*(?:skip|ignore|optional)[^)]*\)", "", heading[:200]
    ).strip("#:： ")


def _in_context(said: str, headings: list[str], lead_ins: list[str], *, is_listed: bool) -> str:
    if mark := _GOOD_MARK.match(said):
        said = said[mark.end() :]
    elif mark := _BAD_MARK.match(said):
        said = _forbidden(said[mark.end() :])
    elif above := next((words for words in reversed([*headings, *lead_ins]) if _takes_a_side(words)), ""):
        if _forbids_what_follows(above):
            is_in_doubt = _FAULTS.intersection(_words(above)) and _is_order(said)
            said = "" if is_in_doubt else _forbidden(said, above) if is_listed or _is_order(said) else said
        elif _FORBIDDING.intersection(_words(above)) and not _OWN_SIDE.search(said):
            return f"{above}: {said}" if above in lead_ins else ""  # "Never edit these files", with one of them
    for condition in filter(_CONDITION.match, reversed([*headings, *lead_ins])):
        said = f"{condition}, {_uncapitalized(said)}" if said and len(condition) < 120 else ""
    return said


def _forbidden(said: str, label: str = "") -> str:
    if _NEGATIVE.match(said) or not said:
        return said
    if _OWN_SIDE.search(said):  # "Use X instead" may be the mistake or its remedy
        return ""
    opening = "Never" if _is_order(said) else "Never:" if "never" in _words(label) else "Avoid"
    return f"{opening} {_uncapitalized(said, always=True)}"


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
