"""Describes a clause to the scorer, in terms that carry over from one project and one person to the next."""

import re
from itertools import pairwise

from superlearn.summarizer.offline.clause import Clause
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.tools import TOOL

WINDOW = 16  # later words say more about the task than about the clause

_TOKEN = re.compile(r"`[^`]*`|\"[^\"]*\"|https?://\S+|[@#~./]*\w[\w'./-]*\w/?|(?<!\w)--?\w[\w-]*|\w|[,:;?(]|\.\.+| - ")
_CLASSES = {
    "<notes>": r".*(?i:(?:claude|agents?|gemini)\.md|cursorrules)`?",
    "<code>": r"`.*",
    "<quote>": r"\".*",
    ",": r"\.\.+| - |;",
    "<link>": r"@.*|https?:.*",
    "<flag>": r"-.*",
    "<number>": r"[#v\d.]*\d\w*",
    "<folder>": r".*/",
    "<file>": r".*[./].*",
    "<name>": r".*(?:_|[a-z][A-Z]).*",
}
_CLASS = re.compile("|".join(f"({form})" for form in _CLASSES.values()))
_CONTRACTED = re.compile(r"\b(do|does|did|is|are|was|should|must|would|have|ca|wo)n'?t\b", re.IGNORECASE)


def features(clause: Clause, *, recording: bool) -> dict[str, float]:
    """Words count for less in a long clause, so that length alone never makes a rule."""
    text = " ".join([*clause.condition.split()[:WINDOW], *clause.said.split()[:WINDOW]])
    tokens, opening = _tokens(text), _tokens(clause.said[:80])
    wording = [
        *(f"word {token}" for token in tokens),
        *(f"pair {one} {two}" for one, two in pairwise([*tokens, "$"])),
    ]
    topics = _topics(text, clause)
    traits = [
        *(f"opens {' '.join(opening[:size])}" for size in (1, 2)),
        *(f"lead {token}" for token in _tokens(clause.lead)),
        *(f"{clause.shape.name} with {topic}" for topic in topics),
        *(["recording"] * recording + ["standing"] * clause.standing + ["conditional"] * bool(clause.condition)),
    ]
    return {
        **dict.fromkeys(wording, (24 / (len(wording) + 6)) ** 0.5),
        **dict.fromkeys(traits, 1.0),
        **dict.fromkeys([f"shape {clause.shape.name}", *(f"topic {topic}" for topic in topics)], 2.0),
    }


def _tokens(text: str) -> list[str]:
    """Lower-case words, with code, paths and names replaced by their class."""
    tokens = []
    for token in _TOKEN.findall(_CONTRACTED.sub(r"\1 not", text.replace("’", "'"))):
        if TOOL.fullmatch(token):
            tokens.append("<tool>")
        elif match := _CLASS.fullmatch(token):
            tokens.append(list(_CLASSES)[(match.lastindex or 1) - 1])
        else:
            tokens += filter(None, token.lower().replace("'", "").split("-"))
    return tokens


def _topics(text: str, clause: Clause) -> list[str]:
    language, masked = clause.language, mask(text)
    found = {
        "tool": TOOL.search(text),
        "craft": language.craft.search(text),
        "work": language.work.search(text),
        "product": language.product.search(masked),
        "general": language.general.search(masked),
        "contrast": language.contrast.search(masked, 8),
        "pointing": language.pointing.search(masked),
        "passing": language.one_off.search(masked),
    }
    return [topic for topic, match in found.items() if match]
