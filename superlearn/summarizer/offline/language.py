"""Tells which of the extractor's languages a sentence is in."""

import re
from functools import lru_cache

from superlearn.summarizer.offline.grammar import Language, load_language, words

_COMMON_WORDS = {
    "english": words("the|and|to|of|is|it|not|we|you|with|for|always|never|instead|don't|this|that|in"),
    "spanish": words(
        r"el|los|las|y|es|la|que|en|del|con|una|siempre|nunca|jamás|usa|utiliza|utilices|usamos|hagas|recuerda|evita",
        r"prefiero|ahora|lugar|sí|debes|deja|recuérdalo|comentarios|no (?:uses|agregues|añadas|pongas|escribas)",
    ),
    "portuguese": words(
        r"n[aã]o|que|é|os|em|na|com|uma|sempre|nunca(?= \w+[ea]\b)|jamais|voc[eê]|faça|lembre|prefiro|agora|invés|sim",
        r"neste|usamos|daqui|pare|evite|testes|de(?! ahora)|o",
    ),
}
# Every word in the patterns of the other languages. Most English text has none, and needs no counting.
_WORD = re.compile(r"[a-z]+")
_FOREIGN_WORDS = frozenset(_WORD.findall(_COMMON_WORDS["spanish"].pattern + _COMMON_WORDS["portuguese"].pattern))
_FOREIGN_WORDS = (_FOREIGN_WORDS | {"nao", "voce"}) - {"a", "no"}
SAMPLE = 1000


@lru_cache(maxsize=256)
def language_of(text: str) -> Language:
    """By script, else by common words. A tie goes to English."""
    text = text[:SAMPLE]
    if text.isascii() and _FOREIGN_WORDS.isdisjoint(_WORD.findall(text.lower())):
        return load_language("english")
    counts = {name: len(common.findall(text)) for name, common in _COMMON_WORDS.items()}
    if re.search(r"[\u3040-\u30ff]", text):
        return load_language("japanese")
    if len(re.findall(r"[\u4e00-\u9fff]", text)) > 2 * counts["english"]:
        return load_language("chinese")
    if len(re.findall(r"[а-яё]{2,}", text, re.IGNORECASE)) > counts["english"]:
        return load_language("russian")
    return load_language(max(counts, key=counts.__getitem__))
