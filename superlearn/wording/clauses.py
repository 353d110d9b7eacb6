"""Cuts a rule into sentences, and those into clauses that each ask for or forbid one thing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from superlearn.wording.lexicon import CHOOSING, CONDITIONS, LIGHT_VERBS, VERBS
from superlearn.wording.terms import term, tokens

_SENTENCE_ENDS = frozenset(".!?。\n")
_PAUSES = frozenset(",;:()—–、")
_OPENERS = VERBS | {"always", "never", "avoid", "no", "we", "only", "instead"}


@dataclass
class Clause:
    words: list[str] = field(default_factory=list)
    joint: str = ""  # what joins it to the clause before: a pause, `and` or `versus`

    @property
    def says_something(self) -> bool:
        return any(map(term, self.words))


def sentences(text: str) -> Iterator[list[Clause]]:
    """The clauses of each sentence, without the reason that it gives."""
    words: list[str] = []
    for token in [*tokens(text), "."]:
        if token not in _SENTENCE_ENDS:
            words.append(token)
            continue
        if clauses := [clause for clause in _clauses(words) if clause.says_something]:
            yield clauses
        words = []


def _clauses(words: list[str]) -> list[Clause]:
    clauses = [Clause()]
    for position, word in enumerate(words):
        current, rest = clauses[-1], words[position + 1 : position + 12]
        if word in _PAUSES:
            clauses.append(Clause(joint=","))
        elif word == "because":
            clauses.append(Clause(joint=word))
        elif _opens_contrast(word, current):
            clauses.append(Clause(joint="versus"))
        elif word in ("and", "but", "so") and _opens_clause(current, rest):
            clauses.append(Clause(joint="and" if word == "and" else ","))
        elif _ends_condition(word, current) or (word == "never" and _has_chosen(current)):
            clauses.append(Clause([word], ","))
        else:
            current.words.append(word)
    return [clause for clause in clauses if clause.joint != "because"]


def _opens_contrast(word: str, current: Clause) -> bool:
    if word == "over":
        return bool({"prefer", "prefers", "favor", "favour", "choose"}.intersection(current.words))
    return word == "versus" or (word == "not" and not CONDITIONS.intersection(current.words))


def _opens_clause(current: Clause, rest: list[str]) -> bool:
    return bool(rest) and (
        rest[0] in _OPENERS - {"test", "lint", "build"} or ("for" in rest and "for" in current.words)
    )


def _has_chosen(current: Clause) -> bool:
    return bool(CHOOSING.intersection(current.words)) and current.says_something and current.words[0] not in CONDITIONS


def _ends_condition(word: str, current: Clause) -> bool:
    """People leave out the comma in `when testing use the stub`."""
    opened = bool(current.words) and current.words[0] in CONDITIONS | {"before", "after", "for", "in"}
    return (
        opened
        and word in ("use", "always", "never", "run")
        and bool(term(current.words[-1]))
        and (word in LIGHT_VERBS or current.words[0] not in ("if", "unless"))
    )
