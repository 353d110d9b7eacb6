"""Two tables for recall: how common a word is, and the subjects of everyday work, for pages that no model has read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from superlearn.live.base.terms import is_unspaced, terms

RARE = 1.0
_TIERS = {"everyday": 0.4, "working": 0.55, "generic": 0.18, "empty": 0.0}


@dataclass(frozen=True, eq=False)
class Job:
    """`subjects.txt` explains the fields."""

    name: str
    weight: float
    names: list[list[str]]  # each as its terms
    needs: frozenset[str]
    commands: list[str]
    files: list[str]
    has_rivals: bool


@lru_cache(maxsize=50_000)
def rarity(term: str) -> float:
    """From 0, for a word that says nothing, to 1. A few pages cannot tell an everyday word from a rare one."""
    if (known := _commonness().get(term)) is not None:
        return known
    if is_unspaced(term):  # pairs overlap, so one word gives several; hiragana is grammar
        is_hiragana, is_katakana = "\u3040" <= term < "\u30a0", "\u30a0" <= term < "\u3100"
        return 0.0 if is_hiragana or len(term) == 1 else 0.25 if is_katakana else 0.5
    if term.isdigit():
        return _TIERS["everyday"] if len(term) > 2 else 0.0
    return RARE if len(term) > 2 else _TIERS["everyday"] if len(term) == 2 else 0.0


def subjects_in(found: list[str]) -> Iterator[tuple[Job, list[str]]]:
    """Each subject that these terms name, with the name."""
    for at, term in enumerate(found):
        yield from (
            (subject, name) for subject, name in _by_first_term().get(term, ()) if found[at : at + len(name)] == name
        )


@cache
def subjects() -> list[Job]:
    def items(row: dict[str, str], key: str) -> list[str]:
        return [item.strip() for item in row.get(key, "").split(",") if item.strip()]

    return [
        Job(
            name,
            float(row.get("weight", 0.9)),
            [terms(phrase) for phrase in items(row, "names")],
            frozenset(terms(row.get("needs", ""))),
            items(row, "commands"),
            items(row, "files"),
            "rivals" in row,
        )
        for name, row in _sections("subjects").items()
    ]


@cache
def _by_first_term() -> dict[str, list[tuple[Job, list[str]]]]:
    found: dict[str, list[tuple[Job, list[str]]]] = {}
    for subject in subjects():
        for name in subject.names:
            found.setdefault(name[0], []).append((subject, name))
    return found


@cache
def _commonness() -> dict[str, float]:
    table = _sections("commonness")
    return {term: value for tier, value in _TIERS.items() for term in terms(table[tier]["words"])}


def _sections(name: str) -> dict[str, dict[str, str]]:
    """A table is `[section]` lines, each followed by `key: value` lines. An indented line continues a value."""
    found: dict[str, dict[str, str]] = {}
    for line in Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").replace("\n  ", " ").splitlines():
        if line.startswith("["):
            section = found[line.strip("[]")] = {}
        elif line and not line.startswith("#"):
            field, _, section[field] = line.partition(": ")
    return found
