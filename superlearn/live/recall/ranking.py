"""Looks postings up, and picks the pages to show from their scores.

A posting is `[topic, points, ...]`. Those of a page that holds in one folder only are kept under that folder's name, so
that the many parts of a monorepo do not crowd each other out of a bounded list.
"""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

ENOUGH = 1.0  # the score at which a page is shown
NAMED = 1.5  # the page's sentences name this command, file or error
CERTAIN = 2.0  # its header lists it
MOST_PAGES = 3
FOLDERS_KEY = "folders"
_MOST_CANDIDATES = 48
_SHARE_OF_BEST = 0.85


class Match:
    def __init__(self, card: Card, score: float, reason: str) -> None:
        self.card, self.score, self.reason = card, score, reason


class Situation:
    """Where the agent is. `folder` goes from the worktree's top."""

    def __init__(self, cache: Cache, folder: str = "", branch: str = "", agent: str = "") -> None:
        self.cache, self._branch, self._agent = cache, branch, agent
        self._known: set[str] = {folder for _, folder in cache.get(FOLDERS_KEY, ())}
        self._folders = {""}
        self.include([folder])

    def move_to(self, paths: Iterable[str]) -> None:
        self._folders = {""}
        self.include(paths)

    def include(self, paths: Iterable[str]) -> None:
        """Also look at the pages for the folders that hold these."""
        top = f"{self.cache.header.get('worktree')}/"
        for path in paths if self._known else ():
            inside = path.removeprefix(top).removeprefix("./") + "/"
            self._folders.update(folder for folder in self._known if inside.startswith(f"{folder}/"))

    def postings(self, name: str) -> list[list[Any]]:
        return [posting for folder in self._folders for posting in self.cache.get(key(name, folder), ())]

    def best(self, scores: dict[str, tuple[float, str]], seen: set[str]) -> list[Match]:
        """Of a score and a reason for each topic. A page that was shown still sets the bar for its weaker rivals."""
        matches, floor = list[Match](), 0.0
        for topic, (score, reason) in sorted(scores.items(), key=lambda item: (-item[1][0], item[0]))[
            :_MOST_CANDIDATES
        ]:
            if score < max(floor, ENOUGH) or len(matches) >= 4 * MOST_PAGES:
                break
            card = self.cache.card(topic)
            if card and card.holds_for(self._branch, self._agent):
                floor = floor or score * _SHARE_OF_BEST
                matches += [] if topic in seen else [Match(card, round(score, 2), reason)]
        return sorted(matches, key=self._rank, reverse=True)[:MOST_PAGES]

    def _rank(self, match: Match) -> float:
        return match.score * (1 + 0.25 * match.card.weight) * (1.1 if self._branch in match.card.learned_on else 1)


def key(name: str, folder: str = "") -> str:
    return f"recall:{name}@{folder}" if folder else f"recall:{name}"
