"""The recall entries of the cache, and the scores that they add up to.

A posting is `[card, points, ...]`. Those of a page that holds in one folder only are kept under that folder's name, so
that the many parts of a monorepo do not crowd each other out of a bounded list.
"""

from __future__ import annotations

import posixpath

from superlearn.live.base.cache import Cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENOUGH = 1.0  # the score at which a page is shown
NAMED = 1.5  # the page's sentences name this command, file or error
CERTAIN = 2.0  # the page's header lists it
_MOST_PLACES = 40
_DEEPEST = 8


def key(name: str, folder: str = "") -> str:
    return f"recall:{name}@{folder}" if folder else f"recall:{name}"


class Index:
    """The entries for the pages that hold in any of `places`."""

    def __init__(self, cache: Cache, places: list[str]) -> None:
        self._cache = cache
        self._folders = [""]
        if self.get("has folders"):
            top = cache.header["worktree"]
            above = dict.fromkeys(
                folder for place in places[:_MOST_PLACES] for folder in folders_of(_below(top, place))
            )
            self._folders += [folder for folder in above if self.get(f"folder {folder}")]

    def get(self, name: str, default: Any = ()) -> Any:
        return self._cache.get(key(name), default)

    def postings(self, name: str) -> list[list[Any]]:
        return [posting for folder in self._folders for posting in self._cache.get(key(name, folder), ())]

    def is_for_another_stack(self, card: int, stack: str) -> bool:
        """Whether the page is about other languages only, as a rule for pytest is when jest runs."""
        stacks = self.get(f"stacks {card}") if stack else ()
        return bool(stacks) and stack not in stacks


def _below(top: str, path: str) -> str:
    return path.removeprefix(f"{top}/")


def folders_of(path: str) -> list[str]:
    """`a/b` gives `a` and `a/b`."""
    names = posixpath.normpath(path).split("/", _DEEPEST)[:_DEEPEST]
    return ["/".join(names[: count + 1]) for count in range(len(names))]


class Scores:
    def __init__(self) -> None:
        self.points: dict[int, float] = {}
        self.reasons: dict[int, list[str]] = {}

    def add(self, card: int, points: float, reason: str) -> None:
        self.points[card] = self.points.get(card, 0.0) + points
        self.reasons.setdefault(card, []).append(reason)

    def raise_to(self, card: int, points: float, *reasons: str) -> None:
        if points > self.points.get(card, 0.0):
            self.points[card], self.reasons[card] = points, list(reasons)

    def take(self, other: Scores, share: float = 1.0) -> None:
        """Each page keeps the better of its two scores."""
        for card, points in other.points.items():
            if points * share > self.points.get(card, 0.0):
                self.points[card], self.reasons[card] = points * share, other.reasons[card]

    def support(self, other: Scores, share: float) -> None:
        """The pages that are here already gain a share of their other score."""
        for card in self.points.keys() & other.points.keys():
            self.points[card] += min(other.points[card], CERTAIN) * share

    def best_first(self) -> list[tuple[int, float]]:
        return sorted(self.points.items(), key=lambda item: -item[1])
