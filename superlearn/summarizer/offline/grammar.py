"""What the reader needs to know about a language."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from superlearn.knowledge.evidence import Kind

Pattern = re.Pattern[str]


def pattern(*alternatives: str) -> Pattern:
    return re.compile("|".join(alternatives) or "(?!)", re.IGNORECASE)


def words(*alternatives: str) -> Pattern:
    """Whole words, which may touch Chinese or Japanese text."""
    letter = r"[a-z0-9_À-ÿа-яё]"
    return pattern(rf"(?<!{letter})(?:{'|'.join(alternatives)})(?!{letter})")


class Needs(Enum):
    """What a clause must be about before its shape counts. The weaker the shape, the more it needs."""

    NOTHING = auto()
    NO_PRODUCT = auto()  # anything but the behaviour of the product being built
    WORK = auto()  # code, tests, commits or the like
    HABIT = auto()  # a tool or a point of style; or work, said in general terms
    CRAFT = auto()  # a tool or a point of style
    BREADTH = auto()  # work, said in general terms; or a habit set against another
    CONTRAST = auto()  # a tool or a point of style, set against another
    MARKER = auto()  # words such as "from now on"


class Shape(NamedTuple):
    """One way to open a rule. `say` replaces the opening to make an instruction; None keeps it."""

    name: str
    kind: Kind
    opening: Pattern
    needs: Needs
    say: str | None = None
    may_ask: bool = False  # it can be put as a question


def shape(name: str, kind: Kind, needs: Needs, *openings: str, say: str | None = None, may_ask: bool = False) -> Shape:
    return Shape(name, kind, pattern(*openings), needs, say, may_ask)


@dataclass(frozen=True)
class Language:
    shapes: tuple[Shape, ...]  # the first that fits a clause wins
    lead_in: Pattern  # "ok", "please": words before a clause that add nothing
    reminder: Pattern  # "remember that", "I want you to": words that `instruction` drops too
    objection: Pattern  # "no,"
    standing: Pattern  # "from now on"
    one_off: Pattern  # "just this once"
    not_a_rule: Pattern  # "never mind", "don't worry", "don't write code"
    question: Pattern
    hearsay: Pattern  # "the docs say", "maybe"
    pointing: Pattern  # "this", "that one": words that mean nothing outside the conversation
    condition: Pattern  # "when", "before"
    reason: Pattern  # "because"
    task: Pattern  # ", now fix the build"
    contrast: Pattern  # "instead of"
    general: Pattern  # "everywhere"
    craft: Pattern
    work: Pattern
    product: Pattern
    keep_this: Pattern  # "remember this"
    agreement: Pattern  # "yes, we always do it that way"
    instead_of: str  # a format with `action` and `rival`
