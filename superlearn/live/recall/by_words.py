"""Scores pages against free text: a prompt, or the output of a failed command."""

from __future__ import annotations

from superlearn.live.base.terms import terms
from superlearn.live.recall.index import NAMED, Index, Scores

_MOST_TERMS = 120
_MOST_ERROR_TERMS = 400
_USUAL_LENGTH = 16
_OTHER_TERMS = 1.2
_FURTHER = 0.4
_MOST_STRENGTH = 1.3
_FOR_A_QUESTION = 0.6
_FOR_OUTPUT = 0.6
_SUPPORT = 0.1
_ASKS_TO_BE_TOLD = (
    *("how does ", "how is ", "how are ", "how did ", "how hard ", "how many ", "how much ", "how come ", "which "),
    *("what ", "what's ", "whats ", "where ", "where's ", "who ", "when did ", "when was ", "why do we "),
    *("does ", "do we ", "is there ", "are there ", "explain", "describe ", "summari", "tell me ", "show me "),
    *("remind me ", "walk me through ", "can you explain ", "list ", "thank", "why did we "),
)


def for_prompt(index: Index, text: str) -> Scores:
    found = terms(text)
    share = _allowing_for_length(found[: 2 * _MOST_TERMS])
    if text.lstrip().lower().startswith(_ASKS_TO_BE_TOLD):  # most pages are about doing
        share *= _FOR_A_QUESTION
    scores = Scores()
    scores.take(for_terms(index, found), share)
    if index.get("has errors"):
        scores.take(_known_errors(index, found))
    return scores


def for_error(index: Index, output: str, command: str) -> Scores:
    found = terms(output)
    scores, similar = _known_errors(index, found), for_terms(index, terms(command) + found, signs=False)
    scores.support(similar, _SUPPORT)
    share = _FOR_OUTPUT * _allowing_for_length(found)
    for card, points in similar.best_first()[:8]:
        if index.get(f"about trouble {card}"):
            scores.raise_to(card, min(points * share, NAMED), *similar.reasons[card])
    return scores


def for_terms(index: Index, found: list[str], *, signs: bool = True) -> Scores:
    """Two terms that each fit a page say more than one term that fits it in several ways."""
    by_card: dict[int, dict[str, float]] = {}
    for facet, (strength, term) in _facets(index, found, signs).items():
        for card, points in index.postings(facet):
            by_term = by_card.setdefault(card, {})
            by_term[term] = _combined(by_term[term], points * strength) if term in by_term else points * strength
    scores = Scores()
    for card, by_term in by_card.items():
        best = max(by_term.values())
        scores.points[card] = best + _OTHER_TERMS * (sum(by_term.values()) - best)
        scores.reasons[card] = sorted(by_term, key=by_term.__getitem__, reverse=True)
    return scores


def _combined(one: float, other: float) -> float:
    """Two pieces of evidence that partly say the same."""
    return max(one, other) + _FURTHER * min(one, other)


def _facets(index: Index, found: list[str], signs: bool) -> dict[str, tuple[float, str]]:
    """A term counts for itself and for the subjects that it names or, with `signs`, hints at."""
    line = f" {' '.join(found)} "
    facets: dict[str, tuple[float, str]] = {}
    for term in _distinct(found, _MOST_TERMS):
        facets[f"word {term}"] = 1.0, term
        for phrase, facet, strength in index.get(f"means {term}"):
            if (signs or strength >= 1) and f" {phrase} " in line:
                earlier, first = facets.get(facet, (0.0, term))
                both = max(earlier, strength) if first == term else _combined(earlier, strength)
                facets[facet] = min(both, _MOST_STRENGTH), first
    return facets


def _known_errors(index: Index, found: list[str]) -> Scores:
    scores, line = Scores(), f" {' '.join(found)} "
    for term in _distinct(found, _MOST_ERROR_TERMS):
        for card, points, pieces, phrase in index.postings(f"error {term}"):
            if all(f" {piece} " in line for piece in pieces):
                scores.raise_to(card, points, f"error “{phrase}”")
    return scores


def _distinct(found: list[str], limit: int) -> list[str]:
    """Long text says what it is about at its start or its end."""
    distinct = list(dict.fromkeys(found))
    return distinct if len(distinct) <= limit else distinct[: limit // 2] + distinct[-(limit // 2) :]


def _allowing_for_length(found: list[str]) -> float:
    """More words make for more matches that mean nothing."""
    return float((_USUAL_LENGTH / max(len(found), 1)) ** 0.2)
