"""The thesaurus: the subjects that rules are about, with the words that name each and the words that hint at it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from superlearn.compiler.recall.commonness import rarity
from superlearn.compiler.recall.general import items, phrases, sections

SIGN = 0.8  # what a hint is worth beside a name


@dataclass(frozen=True)
class Subject:
    name: str
    weight: float  # how much it means to share it, on the scale of `rarity`
    commands: list[str]
    files: list[str]
    needs: frozenset[str]  # a trigger is about running `commands` only if it holds one of these terms
    has_rivals: bool  # its commands are different ways to do one job


@dataclass(frozen=True)
class Meaning:
    phrase: str
    subject: str
    strength: float


class Thesaurus:
    def __init__(self) -> None:
        self.subjects: dict[str, Subject] = {}
        self.meanings: dict[str, list[Meaning]] = defaultdict(list)  # by the rarest term of the phrase
        for name, row in (sections("subjects-workflow") | sections("subjects-code")).items():
            commands, files = items(row.get("commands", "")), items(row.get("files", ""))
            needs = frozenset(phrases(row.get("needs", "")))
            self.subjects[name] = Subject(name, float(row.get("weight", 0.9)), commands, files, needs, "rivals" in row)
            strengths = dict.fromkeys(phrases(row.get("signs", "")), SIGN) | dict.fromkeys(phrases(row["names"]), 1.0)
            for phrase, strength in strengths.items():
                self.meanings[anchor_of(phrase)].append(Meaning(phrase, name, strength))

    def meanings_in(self, found: list[str]) -> Iterator[Meaning]:
        line = f" {' '.join(found)} "
        for term in dict.fromkeys(found):
            for meaning in self.meanings.get(term, ()):
                if f" {meaning.phrase} " in line:
                    yield meaning


def anchor_of(phrase: str) -> str:
    return max(phrase.split(), key=lambda term: (rarity(term), len(term)))


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus()
