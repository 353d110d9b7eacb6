"""Cuts text in any script into tokens, and reduces a token to the term that it is compared by."""

import re
import unicodedata
from functools import lru_cache

from superlearn.wording.glossary import COMPOUNDS, SPACED, SYNONYMS, UNSPACED
from superlearn.wording.lexicon import FILLER

LONGEST_TEXT = 2000
CODE = "`"  # opens a token that was written as code, and so is never grammar

_HAN, _KANA, _HANGUL = "\u3400-\u9fff", "\u3040-\u30ff", "\uac00-\ud7af"
_UNSPACED = f"{_HAN}{_KANA}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_BREAKS = ",;!?()—–。、"
_PUNCTUATION = frozenset(f"{_BREAKS}.:\n")
_WORD = rf"[^\s{_UNSPACED}{_HANGUL}{_BREAKS}`\"“”«»「」『』\[\]¿¡]+"
_TOKEN = re.compile(rf"[{_BREAKS}\n]|[\u30a1-\u30ff]+|[{_HANGUL}]+|[{_UNSPACED}]|{_WORD}")
_UNSPACED_WORD = re.compile("|".join(sorted([*UNSPACED, *COMPOUNDS.split()], key=len, reverse=True)))
_HERE = re.compile(
    r"\b(?:(?:in|for|on|across|throughout) )?(?:this|our|the) (?:whole )?"
    r"(?:repo|repository|project|codebase)\b(?!'| (?:root|is))",
    re.IGNORECASE,
)
_KEYWORD = re.compile(
    r"(?<=\buse )(?:any|as|just|with|set)(?= (?:in|for|on|instead)\b|[.,]|$)|(?<=\bthe )any(?= type)", re.IGNORECASE
)
_MOVED = re.compile(r"\b(?:mov|switch|migrat|chang)ed from (\S+) to (\S*\w)", re.IGNORECASE)
_PLAIN_COMPOUND = re.compile(r"[a-z]+(?:-[a-z]+)+")
_LITERAL = re.compile(rf"[\d/\\._=$@*:+#<>&|{_UNSPACED}]|^-")
_NO_MEANING = re.compile("[\u3040-\u309f]|[을를은는이가에로]$")  # grammar in Japanese and Korean
_PHRASE_STARTS = {phrase.split()[0] for phrase in SPACED}
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in SPACED)


def tokens(text: str) -> list[str]:
    """Words and punctuation in order, with known wordings replaced by their meaning."""
    text = unicodedata.normalize("NFKC", text[:LONGEST_TEXT]).replace("’", "'")
    text = _MOVED.sub(r"use \2 instead of \1", text)
    found: list[str] = []
    for position, part in enumerate(_KEYWORD.sub(r"`\g<0>`", text).split(CODE)):
        if position % 2:
            words = [part] if part in FILLER else _glossed(_cut(part))  # `any` is a name, though any is not
            found += [CODE + word + CODE * (part in FILLER) for word in words if word not in _PUNCTUATION]
            continue
        if not part.isascii():
            part = _UNSPACED_WORD.sub(lambda match: f" {UNSPACED.get(match[0], match[0])} ", part)
        found += _glossed(_cut(_HERE.sub(" ", part)))
    return found


def _cut(text: str) -> list[str]:
    found = []
    for token in _TOKEN.findall(text):
        word = token.rstrip(".:").strip("'‘").removeprefix("**").removesuffix("**")
        if word.strip("-"):
            found.append(word if word.startswith("-") else word.casefold())  # -d and -D are two flags
        if token[-1] in ".:" or not token.strip("-"):
            found.append("." if token[-1] == "." else ":")
    return found


def _glossed(words: list[str]) -> list[str]:
    found: list[str] = []
    start = 0
    while start < len(words):
        word, length = words[start], 1
        meaning = word.replace("-", " ") if "-" in word and _PLAIN_COMPOUND.fullmatch(word) else word
        for size in range(_LONGEST_PHRASE if word in _PHRASE_STARTS else 0, 0, -1):
            if (phrase := " ".join(words[start : start + size])) in SPACED:
                meaning, length = SPACED[phrase], size
                break
        found += meaning.split() if meaning != word else [word]
        start += length
    return found


@lru_cache(maxsize=1 << 16)
def term(token: str) -> str:
    """What `token` is compared by, or "" when it says nothing about a rule's subject."""
    word = token.removeprefix(CODE).removesuffix("'s").removeprefix("./")
    if word in FILLER or word in _PUNCTUATION or (_NO_MEANING.match(word[:1]) and len(word) == 1):
        return ""
    if is_literal(word):
        return word
    root = _stem(word)
    return _SYNONYM_ROOTS.get(root, root)


def terms(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(term, tokens(text))))


def is_literal(word: str) -> bool:
    """Whether this is a number, path, flag or ideograph, where a small difference is a different thing."""
    return bool(_LITERAL.search(word))


def _stem(word: str) -> str:
    if not word.isascii():
        return word[:-1] if len(word) > 2 and _NO_MEANING.search(word) else word
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and word != "string":
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


_SYNONYM_ROOTS = {_stem(word): _stem(meaning) for word, meaning in SYNONYMS.items()}
