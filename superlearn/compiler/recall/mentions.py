"""Finds the commands, paths and pieces of code that a page's sentences mention."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from superlearn.compiler.recall.commonness import RARE, rarity
from superlearn.compiler.recall.general import items, sections
from superlearn.compiler.recall.stacks import stack_programs
from superlearn.live.base.terms import stem

_TOKEN = re.compile(
    r"`[^`\n]{1,200}`|[,;:.!?](?!\S)|[，；。、！？]|[!-+\--:<-_a-~]*[\w/*)>=+-]|不要|不用|禁止|而不是|别", re.ASCII
)
_NEGATIONS = frozenset(
    ("not", "never", "don't", "avoid", "instead", "rather", "no", "over", "不要", "不用", "禁止", "而不是", "别")
)
_STARTS_AFRESH = frozenset((*";.!?:；。！？，", "use", "but", "prefer", "always", "unless", "because", "since"))
_RUNS = frozenset(("run", "runs", "running", "call", "calling", "use", "using", "with", "via", "through", "invoke"))
_KINDS = ("command", "commands", "CLI")
_BINARY = re.compile(r"(?:build|target|out|dist)/(?:[\w-]+/)*(?:debug|release)/[\w-]+")
_SCRIPT = re.compile(r"(?:\./|(?:[\w.-]+/)*(?:bin|scripts?|tools|hack)/)[\w./-]*\w|[\w./-]+\.sh")


@dataclass(frozen=True)
class Mention:
    words: list[str]
    is_command: bool
    is_negated: bool  # the sentence says not to
    is_quoted: bool = False


def mentions(text: str) -> Iterator[Mention]:
    tokens = _TOKEN.findall(text)
    at, negated = 0, False
    while at < len(tokens):
        token, before = tokens[at], tokens[at - 1].lower() if at else ""
        lower, length = token.lower(), 1
        if lower in _NEGATIONS:
            negated = lower != "instead" or tokens[at + 1 : at + 2] == ["of"]
        elif lower in _STARTS_AFRESH:
            negated = negated and before in _NEGATIONS and lower == "use"
        elif token.startswith("`"):
            words = token.strip("`").split()
            while words and "=" in words[0]:
                del words[0]
            if words:
                is_command = _starts_command(words[0], "run", words[1:]) or (len(words) > 1 and _is_plain(words[0]))
                yield Mention(words, is_command, negated, is_quoted=True)
        elif _is_ordinary(token):
            pass
        elif _starts_command(token, before, following := tokens[at + 1 : at + 6]):
            words = [token, *_arguments(token, following)]
            length = len(words)
            yield Mention(words, True, negated)
        elif not token.isalpha() or not (token[1:].islower() or token.isupper()) or token.endswith("file"):
            yield Mention([token], False, negated)
        at += length


@lru_cache(maxsize=20_000)
def _is_ordinary(word: str) -> bool:
    is_listed = word in _programs() or word in _everyday_programs()
    return not is_listed and word.isalpha() and word[1:] == word[1:].lower() and rarity(stem(word.lower())) < RARE


def _starts_command(word: str, before: str, following: list[str]) -> bool:
    first = following[0] if following else ""
    if before in ("a", "an") and not any(each.startswith("-") for each in following[:2]):
        return False
    if word in _everyday_programs():
        return first.startswith("-") or first in _verbs() or (before in _RUNS and _is_name(first))
    if word in _programs() or _SCRIPT.fullmatch(word) or _BINARY.fullmatch(word):
        return True
    if not _is_plain(word) or _is_ordinary(word) or len(word) < 2:
        return False
    return first.startswith("--") or first in _verbs() or first in _KINDS or before in ("run", "running")


def _arguments(program: str, following: list[str]) -> Iterator[str]:
    """A command in a sentence ends where ordinary words begin."""
    previous = program
    for at, word in enumerate(following):
        is_verb = word in _verbs() and (at < 2 or previous in _verbs() or previous.startswith("--"))
        if not (is_verb or word.startswith("-") or (_is_name(word) and at < 2) or previous in ("run", "-m")):
            return
        if not word[-1].isalnum() or not word.isascii():
            return
        yield word
        previous = word


def _is_plain(word: str) -> bool:
    return word.isascii() and word.islower() and word.replace("-", "").isalnum() and word[0] != "-"


def _is_name(word: str) -> bool:
    """Whether it is the name of a script or a target, and no word of the sentence."""
    if not word.isascii() or not word.islower() or "/" in word or word in _programs():
        return False
    return not word.isalpha() or rarity(stem(word)) == RARE or (len(word) == 2 and rarity(word) > 0)


@cache
def _table() -> dict[str, frozenset[str]]:
    return {name: frozenset(items(row["words"])) for name, row in sections("programs").items()}


@cache
def _programs() -> frozenset[str]:
    return stack_programs() | _table()["programs"] | _table()["many purposes"]


def _everyday_programs() -> frozenset[str]:
    return _table()["everyday words"]


def _verbs() -> frozenset[str]:
    return _table()["verbs"]


def is_program(word: str) -> bool:
    return word in _programs() and word not in _everyday_programs()


def has_many_purposes(program: str) -> bool:
    return program in _table()["many purposes"] or program in _everyday_programs()
