"""What the reader needs to know about a language, loaded from `languages/<name>.toml`.

Each list in such a file holds alternative regular expressions, matched in any letter case. `<NAME>` stands for an entry
of `[terms]`, and ’ for an apostrophe. The fields of `Language` come from `[patterns]`, or from `[words]` to match whole
words only.
"""

import re
import tomllib
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from superlearn.knowledge.evidence import Kind

Pattern = re.Pattern[str]


class Needs(Enum):
    """What a clause must be about before its shape counts. The weaker the shape, the more it needs."""

    NOTHING = "nothing"
    NO_PRODUCT = "no_product"  # anything but the behaviour of the product being built
    BREVITY = "brevity"  # the same, as the point of a short prompt
    WORK = "work"  # code, tests, commits or the like
    HABIT = "habit"  # a tool or a point of style; or work, said in general terms
    CRAFT = "craft"  # a tool or a point of style
    BREADTH = "breadth"  # work or craft in general terms, or craft set against something
    CONTRAST = "contrast"  # craft set against something
    MARKER = "marker"  # words such as "from now on"


class Shape(NamedTuple):
    """One way to open a rule."""

    name: str
    opens: Pattern
    needs: Needs
    kind: Kind = "correction"
    say: str | None = None  # replaces the opening, to make an instruction
    may_ask: bool = False  # it can be put as a question


@dataclass(frozen=True)
class Language:
    shapes: tuple[Shape, ...]  # the first that fits a clause wins
    instead_of: str  # a format with `action` and `rival`
    lead_in: Pattern  # "ok", "please": words before a clause that add nothing
    reminder: Pattern  # "remember that": words that `instruction` drops too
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
    craft: Pattern  # points of style and ways of working; to name one is nearly always to speak of a convention
    work: Pattern  # the everyday nouns of programming
    product: Pattern  # "button", "users"
    keep_this: Pattern  # "remember this"
    agreement: Pattern  # "yes, we always do it that way"
    recording: Pattern  # "update CLAUDE.md": the prompt is about rules
    heading: Pattern  # "my rules:", before a list


def pattern(*alternatives: str) -> Pattern:
    return re.compile("|".join(alternatives), re.IGNORECASE)


def words(*alternatives: str) -> Pattern:
    """Whole words, which may touch Chinese or Japanese text."""
    letter = r"[a-z0-9_À-ÿа-яё]"
    return pattern(rf"(?<!{letter})(?:{'|'.join(alternatives)})(?!{letter})")


@cache
def load_language(name: str) -> Language:
    file = resources.files("superlearn.summarizer.offline") / "languages" / f"{name}.toml"
    table = tomllib.loads(file.read_text(encoding="utf-8"))

    def expand(alternatives: list[str]) -> str:
        text = "|".join(alternatives).replace("’", "'")
        return re.sub(r"<([A-Z_]+)>", lambda term: f"(?:{expand(table['terms'][term[1]])})", text)

    def shape(opens: list[str], needs: str, **keys: Any) -> Shape:
        return Shape(opens=pattern(expand(opens)), needs=Needs(needs), **keys)

    return Language(
        shapes=tuple(shape(**entry) for entry in table["shapes"]),
        instead_of=table["instead_of"],
        **{field: pattern(expand(alternatives)) for field, alternatives in table["patterns"].items()},
        **{field: words(expand(alternatives)) for field, alternatives in table.get("words", {}).items()},
    )
