"""How little it means to share a word. A few pages cannot tell an everyday word from a rare one, so a table does."""

from functools import cache, lru_cache

from superlearn.compiler.recall.general import sections
from superlearn.live.base.terms import is_unspaced, terms

RARE = 1.0
_TIERS = {"everyday": 0.4, "working": 0.55, "generic": 0.18, "empty": 0.0}


@lru_cache(maxsize=50_000)
def rarity(term: str) -> float:
    """From 0, for a word that says nothing, to 1."""
    if (known := _known().get(term)) is not None:
        return known
    if is_unspaced(term):  # pairs overlap, so one word gives several; hiragana is grammar
        is_hiragana, is_katakana = "\u3040" <= term < "\u30a0", "\u30a0" <= term < "\u3100"
        return 0.0 if is_hiragana or len(term) == 1 else 0.25 if is_katakana else 0.5
    if term.isdigit():
        return _TIERS["everyday"] if len(term) > 2 else 0.0
    return RARE if len(term) > 2 else _TIERS["everyday"] if len(term) == 2 else 0.0


@cache
def _known() -> dict[str, float]:
    table = sections("commonness")
    return {term: value for tier, value in _TIERS.items() for term in terms(table[tier]["words"])}
