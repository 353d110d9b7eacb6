"""Fills in what a candidate leaves empty, and says why one isn't worth keeping, from its own words alone."""

import re

from superlearn.live.base.terms import stem
from superlearn.live.base.text import one_line
from superlearn.pages.candidate import Candidate
from superlearn.wording.bans import named
from superlearn.wording.lexicon import FILLER, VERBS, word_set
from superlearn.wording.naming import plain_words
from superlearn.wording.prose import without_lead_in
from superlearn.wording.relation import rivals_of
from superlearn.wording.subjects import ANY_TASK, Subject, situation, subjects
from superlearn.wording.terms import terms

__all__ = ["objection", "sharpen"]

_CONDITION = re.compile(
    r"(?:^|(?<=\s))(?<!not )(?<!only )(?<!even )(?<!never )"
    r"(?:when|whenever|before|after|while|if) (?:[^,;.!?—]|\.(?=\S)){3,90}?"
    r"(?=[,;!?—]|\.(?:\s|$)|$| (?:always|never|don't|do not|because|use|make sure) | - )",
    re.IGNORECASE,
)
_TOUCHING = re.compile(r"\b(?:edit|touch|modify|change|read)\b", re.IGNORECASE)
_NAME = re.compile(r"`[^`]+`|(?<=\w )[A-Z]\w+")
_NO_TAG = (
    FILLER
    | VERBS - {"test", "lint"}
    | word_set("""
    dont before after unless until except rather repo project because since sure they more less other out about what
    which get take going forward future time times own new old too very like stop called named over file files src
    live lives goes belongs want runs
""")
)
_TYPES = (  # the first that fits; a way to behave comes before a fact, since it applies more widely
    ("reference", r"https?://"),
    ("decision", r"\b(?:decided|decision|we chose|agreed|settled on)\b"),
    ("workflow", r"\b(?:before|after)\b.*\b(?:commit|push|merg|releas|deploy|prs?\b|pull request)"),
    ("preference", r"\b(?:always|never|prefers?|don't|do not|avoid|instead of|rather than)\b|^use\b"),
    ("quirk", r"\b(?:conflicts with|only works|flaky|on (?:macos|windows|linux))\b"),
    ("pitfall", r"\b(?:fails?|breaks?|crash(?:es)?|silently|hangs?)\b"),
    ("context", r"\b(?:is|are|lives?|runs?|listens?) (?:at|in|on|under|located|called|named)\b"),
)
_TYPE_BY_EVIDENCE = {"fix": "pitfall", "observed": "pattern"}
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


def sharpen(candidate: Candidate) -> Candidate:
    """A copy with a tidy action, and a trigger, type, domain and tags where it had none."""
    action = tidy(candidate.action)
    found = subjects(" ".join([action, candidate.trigger, *candidate.commands, *candidate.tags]))
    kind = candidate.type or _type(action, candidate.evidence.kind)
    domain = candidate.domain or (found[0].domain if found else "domain" if kind == "context" else "workflow")
    return candidate.model_copy(
        update={
            "action": action,
            "trigger": one_line(candidate.trigger) or _trigger(candidate, action),
            "type": kind,
            "domain": domain,
            "tags": candidate.tags or _tags(action, found, [domain, kind]),
        }
    )


def tidy(action: str) -> str:
    """The same words as a sentence, without a lead-in such as `No,` or `remember that`."""
    text = action.strip()
    if "\n" in text:
        return text
    text = without_lead_in(text)
    first = text.partition(" ")[0].rstrip(",")
    if first in FILLER | VERBS | {"don't", "before", "after"}:  # any other word may be a name, such as npm
        text = text[0].upper() + text[1:]
    last = text.rpartition(" ")[2]
    return f"{text}." if last.isascii() and last.isalnum() else text


def _trigger(candidate: Candidate, action: str) -> str:
    if candidate.errors:
        return one_line(f'An error says "{candidate.errors[0]}".', 160)
    if (condition := _CONDITION.search(action[:600])) and terms(condition[0].partition(" ")[2]):
        return f"{condition[0][0].upper()}{one_line(condition[0][1:])}."
    if paths := candidate.files or candidate.avoid.files or candidate.only.dir:
        return one_line(f"Working on {', '.join(paths[:3])}.", 160)
    path = next((path for path, _ in named(action[:600]).paths), "")
    if path and _TOUCHING.search(action.partition(path)[0]):
        return f"Working with {path}."
    if stock := situation(action):
        return stock
    if commands := candidate.avoid.commands or candidate.commands:
        return one_line(f"Running `{commands[0]}`.", 160)
    return f"Working with {path}." if path and _TOUCHING.search(action[:600]) else ANY_TASK


def _type(action: str, evidence_kind: str) -> str:
    if evidence_kind == "fix":
        return "pitfall"
    fitting = (name for name, pattern in _TYPES if re.search(pattern, action[:600], re.IGNORECASE))
    return next(fitting, _TYPE_BY_EVIDENCE.get(evidence_kind, "preference"))


def _tags(action: str, found: list[Subject], fallback: list[str]) -> list[str]:
    """Its subjects, then the names in it, then its other nouns."""
    action = action[:400]
    names = set(plain_words(" ".join(_NAME.findall(action))))
    words = [word for word in plain_words(action) if 2 < len(word) <= 20 and word not in _NO_TAG and word[0].isalpha()]
    words.sort(key=lambda word: word not in names and not rivals_of(stem(word)))
    by_term: dict[str, str] = {}
    for word in [*(subject.tag for subject in found[:2]), *words]:
        by_term.setdefault(stem(word), word)
    tags = list(by_term.values())[:4]
    return tags if len(tags) > 1 else list(dict.fromkeys([*tags, *fallback]))[:2]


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
