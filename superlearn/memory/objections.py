"""Reasons not to keep a candidate. Each is narrow, because a dropped rule has to be said again."""

import re

from superlearn.pages.candidate import Candidate
from superlearn.wording.terms import terms

_STANDING = re.compile(r"\b(?:always|never|from now on|going forward|every time|whenever|in (?:the )?future)\b", re.I)
_ONE_OFF = re.compile(
    r"\b(?:(?:just|only|for) this (?:once|time)|just once|this time only|for now|for the moment|just for today"
    r"|(?:for|in) this (?:one )?(?:task|session|run|ticket|conversation|chat) only"
    r"|(?:just|only) for this (?:one|task|session|run|pr|commit|ticket|change)|só desta vez|solo esta vez)\b"
    r"|就这一次|仅此一次|这次先|今回だけ|今回のみ",
    re.IGNORECASE,
)
_EMPTY_WORDS = terms("""
    thing things stuff way that's what said told better right wrong properly correctly careful carefully more less
    good bad other another something nice well try harder happen mistake same work time think sure how too much
    very one stop
""")
_PLATITUDES = [
    terms(saying)
    for saying in (
        "write good clean readable maintainable high quality code",
        "follow good best coding programming practices",
        "use good meaningful descriptive clear variable names",
        "handle errors exceptions properly gracefully",
        "avoid introducing bugs errors mistakes in code",
        "fix syntax errors typos",
    )
]
_OBVIOUS = re.compile(
    r"(?:this|the|our) (?:project|repo|repository|codebase|app) (?:uses|is written in|is built with|is in|is an?) "
    r"(?:typescript|javascript|python|rust|go|java|ruby|php|c\+\+|c#|react|vue|django|rails|node|git)"
    r"(?: project| app)?\.?",
    re.IGNORECASE,
)


def objection(candidate: Candidate) -> str:
    """Why the candidate should be dropped, or "" to keep it."""
    action = " ".join(candidate.action.split())
    words = terms(action)
    has_subject = candidate.avoid or candidate.files or candidate.commands or candidate.errors
    if not any(letter.isalnum() for letter in action) or (words <= _EMPTY_WORDS and not has_subject):
        return "too vague to follow"
    if _ONE_OFF.search(re.sub(r"`[^`]*`|\"[^\"]*\"", " ", action)) and not _STANDING.search(action):
        return "a one-off"
    if candidate.evidence.kind == "rule":  # what the user insists on isn't ours to call trivial
        return ""
    if len(words) > 1 and any(words <= saying for saying in _PLATITUDES):
        return "generic programming knowledge"
    return "obvious from the code" if _OBVIOUS.fullmatch(action) else ""
