"""Turns text into the terms that the cache is keyed by. Pages and queries go through the same code."""

from __future__ import annotations

_MARKS = '!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~“”‘«»…—–·、。，！？：；（）「」『』【】《》・'
_SPACES = str.maketrans(_MARKS, " " * len(_MARKS), "'’")
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ss", "ss"), ("us", "us"), ("s", ""))
_SUFFIXES = (
    ("isation", "iz"),
    ("ization", "iz"),
    ("ation", "at"),
    ("etion", "et"),
    ("ently", "ent"),
    ("ing", ""),
    ("eed", "eed"),
    ("ed", ""),
)
_SUFFIX_NAMES = tuple(suffix for suffix, _ in _SUFFIXES)
# Stemming would turn each of these into a different word.
_KEPT = frozenset(
    ("string", "news", "rails", "redis", "windows", "staging", "pandas", "spring", "theme", "timing", "setting", "note")
)
_MOST_REMEMBERED = 50_000
_remembered: dict[str, tuple[list[str], list[str]]] = {}  # compiling reads the same words over and over


def terms(text: str, *, parts: bool = True) -> list[str]:
    """Stems in order, then the `parts` of camelCase names. A script without spaces gives pairs of characters."""
    found: list[str] = []
    inner: list[str] = []
    for word in words(text):
        whole, pieces = _remembered.get(word) or _terms_of(word)
        found += whole
        inner += pieces
    return found + inner if parts else found


def _terms_of(word: str) -> tuple[list[str], list[str]]:
    if is_unspaced(word):
        return [word[start : start + 2] for start in range(max(len(word) - 1, 1))], []
    is_plain = word[1:].islower() or word[:-1].isupper() or word.isdigit()
    result = [stem(word.lower())], [] if is_plain else _camel_parts(word)
    if len(_remembered) < _MOST_REMEMBERED:
        _remembered[word] = result
    return result


def words(text: str) -> list[str]:
    text = text.replace("++", "pp").replace("C#", "csharp").translate(_SPACES)
    if text.isascii():
        return text.split()
    from unicodedata import normalize

    return [run for word in normalize("NFKC", text).translate(_SPACES).split() for run in _by_script(word)]


def is_unspaced(word: str) -> bool:
    """Whether the word is in Chinese, Japanese, Korean or Thai."""
    return "\u3040" <= word[0] <= "\ud7af" or "\u0e00" <= word[0] <= "\u0e7f"


def stem(word: str) -> str:
    if len(word) < 3 or word in _KEPT:
        return word
    if word[-1] in "sd" and len(word) > 3:
        word = _cut(word, _ENDINGS, 2)
    if word in _KEPT:
        return word
    if word in ("using", "used"):
        return "use"
    if word.endswith(_SUFFIX_NAMES):
        word = _cut(word, _SUFFIXES, 3)
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]) and word[-1].isalpha():
        word = word[:-1]
    return word[:-1] + "z" if len(word) > 6 and word.endswith("is") else word


def _cut(word: str, endings: tuple[tuple[str, str], ...], shortest: int) -> str:
    for ending, replacement in endings:
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            return word[: -len(ending)] + replacement
    return word


def _camel_parts(word: str) -> list[str]:
    starts = [
        at
        for at in range(1, len(word))
        if word[at].isupper() and (word[at - 1].islower() or word[at + 1 : at + 2].islower())
    ]
    spans = zip([0, *starts], [*starts, len(word)], strict=True)
    return [stem(word[start:end].lower()) for start, end in spans] if starts else []


def _by_script(word: str) -> list[str]:
    starts = [at for at in range(1, len(word)) if _script(word[at]) != _script(word[at - 1])]
    return [word[start:end] for start, end in zip([0, *starts], [*starts, len(word)], strict=True)]


def _script(letter: str) -> int:
    """Japanese changes script where a word ends, which is as good as a space."""
    if not is_unspaced(letter):
        return 0
    return 1 if "\u3040" <= letter < "\u30a0" else 2 if "\u30a0" <= letter < "\u3100" else 3
