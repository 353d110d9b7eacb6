"""What the reader needs to know about a language, loaded from `languages/<name>.toml`.

Each list in such a file holds alternative regular expressions, matched in any letter case. `<NAME>` stands for an entry
of `[terms]`, and ’ for an apostrophe. The fields of `Language` come from `[patterns]`, or from `[words]` to match whole
words only.
"""

import re
import tomllib
from enum import Enum
from functools import cache, cached_property
from importlib import resources
from typing import Any, NamedTuple

from superlearn.knowledge.evidence import Kind

Pattern = re.Pattern[str]


class Needs(Enum):
    """What a clause must be about before its shape counts. The weaker the shape, the more it needs."""

    NOTHING = "nothing"
    NO_PRODUCT = "no_product"  # anything but the behaviour of the product being built
    WORK = "work"  # code, tests, commits or the like
    HABIT = "habit"  # a tool or a point of style; or work, said in general terms
    CRAFT = "craft"  # a tool or a point of style
    BREADTH = "breadth"  # work or craft in general terms, or craft set against something
    MARKER = "marker"  # words such as "from now on"
    SCORE = "score"  # whatever the scorer takes for a lasting rule: the default, for English only


class Shape(NamedTuple):
    """One way to open a rule."""

    name: str
    opens: Pattern
    needs: Needs
    kind: Kind = "correction"
    say: str | None = None  # replaces the opening, to make an instruction
    may_ask: bool = False  # it can be put as a question


class _OnDemand:
    """A pattern of a language, compiled at its first use. Most callers need only a few."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, language: "Language", owner: type) -> Pattern:
        section, build = ("patterns", pattern) if self.name in language.table["patterns"] else ("words", words)
        compiled = vars(language)[self.name] = build(language.expand(language.table[section][self.name]))
        return compiled


class Language:
    lead_in = _OnDemand()  # "ok", "please": words before a clause that add nothing
    reminder = _OnDemand()  # "remember that": words that `instruction` drops too
    objection = _OnDemand()  # "no,"
    standing = _OnDemand()  # "from now on"
    one_off = _OnDemand()  # "just this once"
    not_a_rule = _OnDemand()  # "never mind", "don't worry", "don't write code"
    question = _OnDemand()
    hearsay = _OnDemand()  # "the docs say", "maybe"
    pointing = _OnDemand()  # "this", "that one": words that mean nothing outside the conversation
    condition = _OnDemand()  # "when", "before"
    reason = _OnDemand()  # "because"
    task = _OnDemand()  # ", now fix the build"
    assignment = _OnDemand()  # "refactor the parser": opens a task, whose terms may follow. English only
    contrast = _OnDemand()  # "instead of"
    general = _OnDemand()  # "everywhere"
    craft = _OnDemand()  # points of style and ways of working, seldom named except in a convention
    work = _OnDemand()  # the everyday nouns of programming
    product = _OnDemand()  # "button", "users"
    keep_this = _OnDemand()  # "remember this"
    agreement = _OnDemand()  # "yes, we always do it that way"
    recording = _OnDemand()  # "update CLAUDE.md": the prompt is about rules
    heading = _OnDemand()  # "my rules:", before a list

    def __init__(self, table: dict[str, Any]) -> None:
        self.table = table
        self.instead_of: str = table["instead_of"]  # a format with `action` and `rival`

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """The first that fits a clause wins."""

        def shape(opens: list[str], needs: str = "score", **keys: Any) -> Shape:
            return Shape(opens=pattern(self.expand(opens)), needs=Needs(needs), **keys)

        return tuple(shape(**entry) for entry in self.table["shapes"])

    def expand(self, alternatives: list[str]) -> str:
        text = "|".join(alternatives).replace("’", "'")
        return re.sub(r"<([A-Z_]+)>", lambda term: f"(?:{self.expand(self.table['terms'][term[1]])})", text)


def pattern(*alternatives: str) -> Pattern:
    return re.compile("|".join(alternatives), re.IGNORECASE)


def words(*alternatives: str) -> Pattern:
    """Whole words, which may touch Chinese or Japanese text."""
    letter = r"[a-z0-9_À-ÿа-яё]"
    return pattern(rf"(?<!{letter})(?:{'|'.join(alternatives)})(?!{letter})")


@cache
def load_language(name: str) -> Language:
    file = resources.files("superlearn.summarizer.offline") / "languages" / f"{name}.toml"
    return Language(tomllib.loads(file.read_text(encoding="utf-8")))
