"""Recalls pages by free text: a prompt, or the output of a failed command.

The score is BM25. A posting holds a term's weight in its page, and the hook multiplies that by the term's rarity
among the pages.
"""

from __future__ import annotations

from superlearn.live.base.terms import stem, terms, words
from superlearn.live.base.text import both_ends
from superlearn.live.recall.ranking import NAMED, Match, Situation

MOST_POSTINGS = 24
_TEXT_LIMIT = 6000
_MOST_TERMS = 120
_MOST_ERROR_TERMS = 400
_USUAL_LENGTH = 16
_SMALLEST_COLLECTION = 20  # a few pages can't tell a rare word from a common one
_FOR_OUTPUT = 0.6
_AT_STAKE, _SHORT_PROMPT = 2.0, 200


def for_prompt(situation: Situation, text: str, seen: set[str]) -> list[Match]:
    found = _terms_of(situation, text)
    return situation.best(by_bm25(situation, found, text) | _known_errors(situation, found), seen)


def for_error(situation: Situation, output: str, command: str, seen: set[str]) -> list[Match]:
    found = _terms_of(situation, f"{command[:200]} \n {output}")
    similar = by_bm25(situation, found, output)
    scores = {
        topic: (min(score * _FOR_OUTPUT, NAMED), reason)
        for topic, (score, reason) in similar.items()
        if score * _FOR_OUTPUT >= 1 and situation.cache.get(f"trouble:{topic}")
    }
    for topic, (score, reason) in _known_errors(situation, found).items():
        scores[topic] = score + 0.1 * min(similar.get(topic, (0, ""))[0], 2), reason
    return situation.best(scores, seen)


def puts_a_rule_at_stake(situation: Situation, text: str) -> bool:
    """Whether it names what a check forbids, or is short and all about one page."""
    found = _terms_of(situation, text)
    said = set(found)
    for term in _distinct(found, _MOST_TERMS):
        if any(said.issuperset(names) for _, names in situation.cache.get(f"stake:{term}", ())):
            return True
    scores = by_bm25(situation, found, "") if len(text) <= _SHORT_PROMPT else {}
    return any(score >= _AT_STAKE for score, _ in scores.values())


def pairs(found: list[str]) -> list[str]:
    """Neighbours count as a term too, so that a cue of two words means more than its words apart."""
    return [f"{one} {other}" for one, other in zip(found, found[1:], strict=False)]  # noqa: RUF007


def _terms_of(situation: Situation, text: str) -> list[str]:
    if not situation.cache.header.get("cards"):
        return []
    text = both_ends(text, _TEXT_LIMIT)
    situation.include([word.strip("@`'\"(),.:;?!") for word in text.split() if "/" in word or len(text) < 400][:80])
    return terms(text)


def by_bm25(situation: Situation, found: list[str], text: str) -> dict[str, tuple[float, str]]:
    pages = max(situation.cache.header.get("cards", 0), _SMALLEST_COLLECTION)
    shares: dict[str, dict[str, float]] = {}
    for term in (*_distinct(found, _MOST_TERMS), *_distinct(pairs(found), _MOST_TERMS)):
        if postings := situation.postings(f"word {term}"):
            more = situation.cache.get(f"more:recall:word {term}", 0) if len(postings) >= MOST_POSTINGS else 0
            rarity = _log2(1 + pages / (len(postings) + more)) / _log2(1 + pages)
            for topic, weight in postings:
                shares.setdefault(topic, {})[term] = weight * rarity
    # More words make for more matches that mean nothing.
    allowance = min(_USUAL_LENGTH / max(len(found), 1), 1) ** 0.5
    scores = {topic: sum(by_term.values()) * allowance for topic, by_term in shares.items()}
    return {topic: (score, _reason(shares[topic], text) if score >= 1 else "") for topic, score in scores.items()}


def _log2(number: float) -> float:
    """Exact at powers of two and straight between them, since importing `math` costs more than a look-up."""
    whole = int(number).bit_length() - 1
    return whole + number / (1 << whole) - 1


def _reason(shares: dict[str, float], text: str) -> str:
    best = [term for term in sorted(shares, key=shares.__getitem__, reverse=True) if " " not in term][:4]
    typed = words(text[:600].lower())
    as_typed = [next((word for word in typed if word.startswith(term) and stem(word) == term), term) for term in best]
    return f"fits the words {', '.join(as_typed)}"


def _known_errors(situation: Situation, found: list[str]) -> dict[str, tuple[float, str]]:
    scores, line = {}, f" {' '.join(found)} "
    for term in _distinct(found, _MOST_ERROR_TERMS) if situation.cache.get("recall:errors") else ():
        for topic, points, pieces, phrase in situation.postings(f"error {term}"):
            if all(f" {piece} " in line for piece in pieces):
                scores[topic] = points, f"error “{phrase}”"
    return scores


def _distinct(found: list[str], limit: int) -> list[str]:
    """Long text says what it is about at its start or its end."""
    distinct = list(dict.fromkeys(found))
    return distinct if len(distinct) <= limit else distinct[: limit // 2] + distinct[-(limit // 2) :]
