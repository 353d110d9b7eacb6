"""Scores pages against a file that is read or edited."""

from __future__ import annotations

from superlearn.live.base.globs import matches
from superlearn.live.base.terms import terms
from superlearn.live.recall.by_words import for_terms
from superlearn.live.recall.index import NAMED, Index, Scores, folders_of

_PROSE = (".md", ".mdx", ".rst", ".txt")  # its name says what it describes, not what is being done
_SUPPORT = 0.3
_BY_WORDS_ALONE = 0.7
_BY_WORDS_AT_MOST = 1.25


def for_file(index: Index, path: str, written: str, *, is_edit: bool) -> Scores:
    scores, stack = Scores(), index.get(f"stack .{path.rpartition('.')[2]}", "")
    for anchor in _anchors(path):
        for card, points, glob, reason in index.postings(f"file {anchor}"):
            is_guess = points < NAMED
            if is_guess and (not is_edit or index.is_for_another_stack(card, stack)):
                continue
            if matches(glob, path) or (is_guess and matches(glob, path.lower())):
                scores.raise_to(card, points, reason)
    if not is_edit:
        return scores
    similar = for_terms(index, terms(path), signs=False)
    scores.support(similar, _SUPPORT)
    for card, points in similar.best_first()[:8] if not path.endswith(_PROSE) else ():
        if index.get(f"about code {card}") and not index.is_for_another_stack(card, stack):
            scores.raise_to(card, min(points * _BY_WORDS_ALONE, _BY_WORDS_AT_MOST), *similar.reasons[card])
    for card, points, text in index.postings("written") if written else ():
        fits = points >= NAMED or (stack and not index.is_for_another_stack(card, stack))
        if fits and _holds_name(written, text):
            scores.add(card, points, f"writes {text}")
    return scores


def _anchors(path: str) -> list[str]:
    """What a glob that fits may be kept under: a leading folder, a name, an ending, or nothing."""
    names = path.lower().split("/")[-12:]
    endings = names[-1].split(".")[1:][-3:]
    return [*(f"/{folder}" for folder in folders_of(path.lower())), *names, *(f".{each}" for each in endings), ""]


def _holds_name(text: str, name: str) -> bool:
    at = text.find(name)
    return at >= 0 and not text[max(at - 1, 0) : at].isalnum()
