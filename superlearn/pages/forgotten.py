"""Remembers what the user forgot, by refs and hashes alone, so that old evidence can't bring it back."""

import re

from pydantic import BaseModel

from superlearn.live.base.text import digest
from superlearn.pages.candidate import Candidate
from superlearn.pages.page import Page
from superlearn.pages.state import State
from superlearn.wording.claims import claims
from superlearn.wording.terms import terms

_SHARED_WORDS = 0.6
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]{3,}")
_FILLER = frozenset(("use", "the", "not", "never", "always", "don", "this", "for", "and", "instead", "repo", "here"))


class Tombstone(BaseModel):
    topic: str  # hashed, like the words
    ts: str
    refs: list[str]
    words: list[str]
    wanted: list[str] = []  # the things that it asks for
    refused: list[str] = []  # and those that it forbids

    def hides(self, team_page: Page) -> bool:
        """A team page stays in git, hidden from this user until the team rewrites it."""
        return self.topic == digest(team_page.topic) and self._says(team_page.action)

    def bars(self, candidate: Candidate) -> bool:
        """Saying it anew teaches it anew."""
        return candidate.ts <= self.ts and (candidate.evidence.ref in self.refs or self._says(candidate.action))

    def _says(self, action: str) -> bool:
        ours, theirs = set(self.words), _hashed_words(action)
        return len(ours & theirs) >= _SHARED_WORDS * len(ours | theirs) and not self._opposes(action)

    def _opposes(self, action: str) -> bool:
        """The opposite of a forgotten rule has the same words, and is another lesson."""
        wanted, refused = _hashed_sides(action)
        if refused.intersection(self.refused):
            return False
        return bool(refused.intersection(self.wanted) or wanted.intersection(self.refused))


def tombstone_for(page: Page, ts: str) -> Tombstone:
    refs = [item.ref for item in page.evidence if item.kind != "contradiction"]
    words, (wanted, refused) = sorted(_hashed_words(page.action)), map(sorted, _hashed_sides(page.action))
    return Tombstone(topic=digest(page.topic), ts=ts, refs=refs, words=words, wanted=wanted, refused=refused)


def save_tombstones(state: State, tombstones: list[Tombstone]) -> None:
    rows = [(digest(stone.topic, *stone.words, *stone.refused), stone.model_dump_json()) for stone in tombstones]
    state.db.executemany("INSERT OR REPLACE INTO forgotten VALUES (?, ?)", rows)


def load_tombstones(state: State) -> list[Tombstone]:
    return [Tombstone.model_validate_json(data) for (data,) in state.rows("SELECT data FROM forgotten")]


def _hashed_words(action: str) -> set[str]:
    return {digest(word)[:6] for word in set(_WORD.findall(action.lower())) - _FILLER or {action}}


def _hashed_sides(action: str) -> tuple[set[str], set[str]]:
    """What the action asks for and what it forbids, without what it names on both sides."""
    sides = ((claim.thing for claim in claims(action) if claim.wanted == side) for side in (True, False))
    wanted, refused = ({digest(term)[:6] for thing in side for term in terms(" ".join(thing))} for side in sides)
    return wanted - refused, refused - wanted
