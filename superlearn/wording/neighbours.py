"""Finds the few lessons worth comparing with a new one."""

import heapq
import math
from collections import defaultdict

from superlearn.pages.page import Lesson
from superlearn.wording.rivals import FAMILY_OF
from superlearn.wording.terms import terms


class Neighbours:
    """An inverted index over actions. Adding a key again replaces its lesson."""

    def __init__(self) -> None:
        self._keys_by_term: defaultdict[str, set[str]] = defaultdict(set)
        self._terms_by_key: dict[str, frozenset[str]] = {}

    def add(self, key: str, lesson: Lesson) -> None:
        for word in self._terms_by_key.get(key, ()):
            self._keys_by_term[word].discard(key)
        self._terms_by_key[key] = _index_terms(lesson)
        for word in self._terms_by_key[key]:
            self._keys_by_term[word].add(key)

    def near(self, lesson: Lesson, limit: int = 12) -> list[str]:
        """The keys of the lessons that share most with this one, best first. Rare words count most."""
        scores: defaultdict[str, float] = defaultdict(float)
        for word in sorted(_index_terms(lesson)):
            keys = self._keys_by_term.get(word, set())
            weight = math.log(1 + len(self._terms_by_key) / (len(keys) or 1))
            for key in keys:
                scores[key] += weight
        return heapq.nsmallest(limit, scores, key=lambda key: (-scores[key] / len(self._terms_by_key[key]) ** 0.5, key))


def _index_terms(lesson: Lesson) -> frozenset[str]:
    """`tabs` must find `spaces`, so a rival also stands under its family's name."""
    words = terms(lesson.action) or frozenset([lesson.action.casefold().strip(". ")])
    return words | {f"family {min(FAMILY_OF[word].members)}" for word in words if word in FAMILY_OF}
