"""The languages that the offline extractor reads."""

import re

from superlearn.summarizer.offline.grammar import Language, words
from superlearn.summarizer.offline.languages.english import ENGLISH

_ENGLISH = words("the|and|to|of|is|it|not|we|you|with|for|always|never|instead|don't|this|that|in")
_SPANISH = words(
    r"el|los|las|y|es|la|que|en|del|con|una|siempre|nunca|jamás|usa|uses"
    r"|utiliza|usamos|hagas|recuerda|prefiero|ahora|lugar|sí",
    r"debes|deja|recuérdalo|no \w+[ae]s (?:comentarios|el|la|los|las)",
)
_PORTUGUESE = words(
    r"n[aã]o|que|é|os|em|na|com|uma|sempre|nunca (?:use|faça|\w+[ea])"
    r"|jamais|voc[eê]|faça|lembre|prefiro|agora|invés|sim|neste",
    r"usamos|daqui|pare|evite|testes|de(?! ahora)|o",
)


def language_of(text: str) -> Language:
    """By script, else by common words. The others are imported on first use, as their patterns take time to compile."""
    if re.search(r"[\u3040-\u30ff]", text):
        from superlearn.summarizer.offline.languages.japanese import JAPANESE

        return JAPANESE
    english, spanish, portuguese = (len(common.findall(text)) for common in (_ENGLISH, _SPANISH, _PORTUGUESE))
    if len(re.findall(r"[\u4e00-\u9fff]", text)) > 2 * english:
        from superlearn.summarizer.offline.languages.chinese import CHINESE

        return CHINESE
    if len(re.findall(r"[а-яё]{2,}", text, re.IGNORECASE)) > english:
        from superlearn.summarizer.offline.languages.russian import RUSSIAN

        return RUSSIAN
    if english >= max(spanish, portuguese):
        return ENGLISH
    from superlearn.summarizer.offline.languages.portuguese import PORTUGUESE
    from superlearn.summarizer.offline.languages.spanish import SPANISH

    return SPANISH if spanish >= portuguese else PORTUGUESE
