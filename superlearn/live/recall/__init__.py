"""The right page at the right moment, and otherwise nothing.

All the judgement is compiled into the cache by `superlearn.compiler.recall`. This side looks keys up and adds points.
"""

from __future__ import annotations

from superlearn.live.base.cache import Cache
from superlearn.live.base.terms import stem, words
from superlearn.live.base.text import both_ends
from superlearn.live.recall.index import CERTAIN, ENOUGH, Index, Scores
from superlearn.live.recall.query import Match, Query

__all__ = ["Match", "Query", "recall"]

MOST_PAGES = 3
_TEXT_LIMIT = 6000
_MOST_CANDIDATES = 48
_SHARE_OF_BEST = 0.8
_FOR_A_SECOND = 1.15


def recall(cache: Cache, query: Query, seen: set[str]) -> list[Match]:
    """The pages that fit, best first, without those whose topic is in `seen`."""
    scores = _scores(cache, query)
    matches: list[Match] = []
    floor = 0.0
    for number, score in scores.best_first()[:_MOST_CANDIDATES]:
        if score < max(floor, ENOUGH) or len(matches) >= 4 * MOST_PAGES:
            break
        card = cache.card(number)
        if not card.holds_for(query.branch, query.agent):
            continue
        # A page that was shown still sets the floor, or its weaker rivals would turn up the second time.
        floor = floor or min(max(score * _SHARE_OF_BEST, _FOR_A_SECOND), CERTAIN)
        if card.topic not in seen:
            matches.append(Match(card, round(score, 2), _reason(scores.reasons[number], query)))
    return sorted(matches, key=lambda match: -_rank(match, query.branch))[:MOST_PAGES]


def _reason(reasons: list[str], query: Query) -> str:
    """A reason without a space is a term that the page shares. It is shown as it was typed."""
    shared = [reason for reason in reasons if " " not in reason][:4]
    typed = words(query.text[:600].lower()) if shared else []
    as_typed = [next((word for word in typed if word.startswith(term) and stem(word) == term), term) for term in shared]
    given = [reason for reason in reasons if " " in reason]
    return "; ".join(given + [f"fits the words {', '.join(as_typed)}"] * bool(shared))


def _rank(match: Match, branch: str) -> float:
    return match.score * (1 + 0.25 * match.card.weight) * (1.1 if branch in match.card.learned_on else 1)


def _scores(cache: Cache, query: Query) -> Scores:
    """Each kind has its own module, since a hook pays for every import."""
    if query.kind == "command":
        from superlearn.live.recall.by_command import for_command

        return for_command(cache, query.text[:_TEXT_LIMIT], query.dir)
    if query.kind == "file":
        from superlearn.live.recall.by_file import for_file

        path = query.text[:1024]
        return for_file(Index(cache, [path]), path, query.written, is_edit=query.tool != "Read")
    from superlearn.live.recall.by_words import for_error, for_prompt

    text = both_ends(query.text, _TEXT_LIMIT)
    command = query.command[:200]
    places = [word.strip("@`'\"(),.:;?!") for word in f"{command} {text}".split()]
    index = Index(cache, [query.dir, *sorted(places, key=lambda word: "/" not in word)])
    return for_error(index, text, command) if query.kind == "error" else for_prompt(index, text)
