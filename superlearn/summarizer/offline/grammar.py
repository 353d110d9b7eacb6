"""What the reader needs to know about a language, loaded from `languages/<name>.toml`.

Each list in such a file holds alternative regular expressions, matched in any letter case. `<NAME>` stands for an entry
of `[terms]`, and ’ for an apostrophe. The fields of `Language` come from `[patterns]`, or from `[words]` to match whole
words only. `<name>_cues.toml` holds looser shapes, for the sentences that match its `cue`.
"""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial
from importlib import resources
from typing import Any, NamedTuple

from superlearn.pages.evidence import Kind

Pattern = re.Pattern[str]
_NOTHING = re.compile(r"(?!)")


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
    loose: bool = False  # it is tried only where a cue shows that the sentence is meant to last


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
    behaviour: Pattern = _NOTHING  # "the parser should", "always return": what a program does
    cue: Pattern = _NOTHING  # "always", "remember", anywhere in a sentence
    loose_shapes: Callable[[], tuple[Shape, ...]] = tuple  # compiled when first needed


def pattern(*alternatives: str) -> Pattern:
    return re.compile("|".join(alternatives), re.IGNORECASE)


def words(*alternatives: str) -> Pattern:
    """Whole words, which may touch Chinese or Japanese text."""
    letter = r"[a-z0-9_À-ÿа-яё]"
    return pattern(rf"(?<!{letter})(?:{'|'.join(alternatives)})(?!{letter})")


@cache
def load_language(name: str) -> Language:
    table, cues = _table(name), _table(f"{name}_cues")
    expand = partial(_expand, table["terms"] | cues.get("terms", {}))

    def shape(opens: list[str], needs: str, **keys: Any) -> Shape:
        return Shape(opens=pattern(expand(opens)), needs=Needs(needs), **keys)

    return Language(
        shapes=tuple(shape(**entry) for entry in table["shapes"]),
        instead_of=table["instead_of"],
        cue=pattern(expand(cues["cue"])) if cues else _NOTHING,
        loose_shapes=cache(lambda: tuple(shape(**entry, loose=True) for entry in cues["shapes"])),
        **{field: pattern(expand(alternatives)) for field, alternatives in table["patterns"].items()},
        **{field: words(expand(alternatives)) for field, alternatives in table.get("words", {}).items()},
    )


def _table(name: str) -> dict[str, Any]:
    file = resources.files("superlearn.summarizer.offline") / "languages" / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def _expand(terms: dict[str, list[str]], alternatives: list[str]) -> str:
    text = "|".join(alternatives).replace("’", "'")
    return re.sub(r"<([A-Z_]+)>", lambda term: f"(?:{_expand(terms, terms[term[1]])})", text)
