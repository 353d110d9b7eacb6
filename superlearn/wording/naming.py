"""Names for pages, and the words that tags are made from."""

import re
import unicodedata

from superlearn.live.base.text import digest
from superlearn.wording.bans import named
from superlearn.wording.lexicon import FILLER, word_set

_RESERVED = re.compile(r"index|pending-doc-updates|readme|con|prn|aux|nul|(?:com|lpt)\d")
_PREAMBLE = re.compile(
    r"\b(?:from now on|going forward|make sure|any more|(?:in|for) this (?:repo|repository|project))\b"
)
_NEGATION = re.compile(r"\b(?:do not|don['’]?t|must not|mustn['’]t|should not|shouldn['’]t)\b")
_CONTRAST = re.compile(r"\b(?:instead of|rather than)\b")
_TELLING = word_set("keep write use never not no avoid stop skip without run prefer")
_MOST_WORDS = 6
_MOST_CHARACTERS = 48  # at four bytes each, with a suffix, still a legal file name
_MOST_IDEOGRAPHS = 24


def plain_words(text: str) -> list[str]:
    """The runs of letters and digits in lower case. Combining marks belong to their word."""
    text = re.sub(r"['’]s\b|['’]", "", unicodedata.normalize("NFKC", text[:400]).lower())
    return "".join(letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in text).split()


def slug(text: str) -> str:
    """`text` in kebab case, safe as a page's file name on every system; "" if it has no letters."""
    words = plain_words(text)
    name = "-".join(words)
    while len(name.encode()) > 200 or len(name) > 80:
        name = name[:-1].rstrip("-")
    return f"{name}-rule" if _RESERVED.fullmatch(name) else name


def topic_name(action: str) -> str:
    """A short name from the action's own telling words."""
    text = _CONTRAST.sub("not", _NEGATION.sub("never", _PREAMBLE.sub(" ", action[:400].lower())))
    sentence = re.split(r"[.!?;] |[。\n]|,? \(?e\.g\b| because | [—–-] ", text.strip())[0]
    code = [*re.findall(r"`(\w+)`", sentence), *(command for command, _ in named(sentence).commands)]
    telling = _TELLING.union(*map(plain_words, code))  # filler in prose, but not in `any` or `git add -A`
    words = [word for word in plain_words(sentence) if word in telling or word not in FILLER]
    words = list(dict.fromkeys(words))[:_MOST_WORDS] or plain_words(text)[:_MOST_WORDS]
    while len(words) > 1 and (len("-".join(words)) > _MOST_CHARACTERS or words[-1] in _TELLING | {"before", "after"}):
        words.pop()
    name = "-".join(words)
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in name)
    return slug(name[: _MOST_IDEOGRAPHS if is_wide else _MOST_CHARACTERS]) or f"lesson-{digest(action)[:6]}"
