"""The words that a rule is compared by."""

import re
import unicodedata
from functools import lru_cache

from superlearn.live.base import terms as base
from superlearn.live.shell.programs import TOOLS
from superlearn.wording.lexicon import FILLER

LONGEST_TEXT = 2000
_BETWEEN_WORDS = re.compile(r"[\s,;!?()\[\]`\"“”«»—–]+|(?<=[!-~])(?=[\u3000-\ud7af])|(?<=[\u3000-\ud7af])(?=[!-~])")
_LITERAL = re.compile(r"[\d/\\._=$@*:+#<>&|]|^-")


def terms(text: str) -> frozenset[str]:
    """Stems without filler. A number, a path or a flag stays whole."""
    words = _BETWEEN_WORDS.split(unicodedata.normalize("NFKC", text[:LONGEST_TEXT]))
    return frozenset(term for word in words for term in _terms_of(word))


def is_literal(word: str) -> bool:
    """Whether a small difference makes it a different thing."""
    return bool(_LITERAL.search(word))


@lru_cache(maxsize=1 << 16)
def _terms_of(typed: str) -> tuple[str, ...]:
    typed = typed.replace("’", "'").rstrip(".:").strip("'‘").removeprefix("**").removesuffix("**").removeprefix("./")
    word = typed if typed.startswith("-") else typed.casefold()  # -d and -D are two flags
    if word in FILLER or not any(map(str.isalnum, word)):
        return ()
    if (is_literal(word) and not base.is_unspaced(word)) or ("-" in word and word in TOOLS):
        return (word,)
    return tuple(base.terms(word.removesuffix("'s"), parts=False))
