"""Finds the few lessons worth comparing with a new one."""

import heapq
import math
from collections import defaultdict
from typing import Protocol

from superlearn.wording.languages import in_english
from superlearn.wording.relation import rivals_of
from superlearn.wording.terms import terms


class Worded(Protocol):
    @property
    def action(self) -> str: ...


class Neighbours:
    """An inverted index over actions. Adding a key again replaces its lesson."""

    def __init__(self) -> None:
        self._keys_by_term: defaultdict[str, set[str]] = defaultdict(set)
        self._terms_by_key: dict[str, list[str]] = {}

    def add(self, key: str, lesson: Worded) -> None:
        self.add_terms(key, index_terms(lesson))

    def add_terms(self, key: str, words: list[str]) -> None:
        for word in self._terms_by_key.get(key, ()):
            self._keys_by_term[word].discard(key)
        self._terms_by_key[key] = words
        for word in words:
            self._keys_by_term[word].add(key)

    def near(self, lesson: Worded, limit: int = 12) -> list[str]:
        """The keys of the lessons that share most with this one, best first. Rare words count most."""
        scores: defaultdict[str, float] = defaultdict(float)
        for word in index_terms(lesson):
            keys = self._keys_by_term.get(word, set())
            weight = math.log(1 + len(self._terms_by_key) / (len(keys) or 1))
            for key in keys:
                scores[key] += weight
        return heapq.nsmallest(limit, scores, key=lambda key: (-scores[key] / len(self._terms_by_key[key]) ** 0.5, key))


def index_terms(lesson: Worded) -> list[str]:
    """`tabs` must find `spaces`, so a thing also stands under the first name among its rivals."""
    words = terms(in_english(lesson.action)) or frozenset([lesson.action.casefold().strip(". ")])
    return sorted(words | {f"job {min(word, *rivals)}" for word in words if (rivals := rivals_of(word))})
