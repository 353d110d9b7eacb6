"""Cuts a rule into what it forbids and what it recommends.

A prohibition that holds only under a condition is left out, since a guard can't see whether that is met.
"""

import re
from dataclasses import dataclass, field

from superlearn.compiler.guards.idioms import in_plain_words
from superlearn.compiler.guards.translation import in_english

TEXT_LIMIT = 2000
# Inside a code span, marks that would end a clause are swapped for private characters.
_HIDE = {ord(mark): 0xE000 + number for number, mark in enumerate(" ,;:!?()")}
_SHOW = {hidden: mark for mark, hidden in _HIDE.items()}

_SPAN = re.compile(r"`([^`\n]{1,200})`|(?<!\w)[\"“']([^\"”'\n]{1,200})[\"”'](?!\w)")
_SENTENCE_END = re.compile(r"(?<=\S)[.!]+(?:\s+|$)|(?<=\?)\s+|[\n;]|\s[-–—]+\s|—")
_REASON = re.compile(
    r",? (?:because|since|as it|as they|so that|otherwise|which|or else)\b.*|, (?:it|they|that|so)\b.*"
)
_CONSEQUENCE = re.compile(r",? so (?=(?:please )?(?:never|do not|don'?t|always|use|stop)\b)", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(
    r"(?:,| and) (?:always|I|we|(?:make|create|open|start) an?|branch off|work on)\b"
    r"(?!.*\b(?:only|fine|ok|okay|allow\w*|can|may|but|mean)\b).*",
    re.IGNORECASE,
)
_ON_REQUEST = re.compile(
    r",? ?\b(?:unless|until|except when|except if|without)"
    r"(?: (?:I|we|the|user|you|are|you're|explicitly|specifically|being|my|our|first|explicit|user's|getting))*"
    r" (?:ask\w*|told|tell\w*|say\w*|request\w*|instruct\w*|permission|approv\w+|confirm\w*|consent)\b[^,]*",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:unless|without|before|after|until|while|when|whenever|if|except|during|once|yet|today|for now|this time"
    r"|right now|sometimes|usually|maybe)\b|\?",
    re.IGNORECASE,
)
_ROUTINE = re.compile(
    r"\b(?:for|to|when|as) (?:(?:the|our|all|any|a|new|python|js|node|javascript|and|or) )*"
    r"(?:(?:install\w*|add(?:ing)?|manag\w+|packages?|dependenc\w+|deps|everything|anything|python|js|node|javascript"
    r"|and|or|new|search\w*|formatting|linting|tests|testing"
    r"|code|files|dates?|http|calls|requests)\b ?)+(?=,|:|$|instead|not\b|in this|here)",
    re.IGNORECASE,
)
_HERE = re.compile(
    r"\b(?:(?:in|for|on) (?:this|our|the|my) (?:repo(?:sitory)?|project|codebase|monorepo|workspace|machine|app|code)"
    r"|here|from now on|going forward|any ?more|again|ever|at all|please|anywhere|everywhere|remember(?: that| to)?"
    r"|directly|by hand|manually|yourself|on your own|automatically|straight|under any circumstances|locally|for me"
    r"|for any reason|at any (?:point|time)|no matter what|in any (?:case|form)|in new (?:code|files))\b",
    re.IGNORECASE,
)
_PROHIBITION = re.compile(
    r"(?:(?:^|(?<=[,:(])|\b(?:and|but|so|you|we|just|also))\s*(?:(?:should|must|can) )?"
    r"(?P<order>never|do not|don'?t|(?:must|should)(?: not|n'?t)|cannot|can'?t|avoid|stop|no(?: more)?|not)"
    r"|\b(?P<contrast>instead of|rather than|not|never|over))[, ]+(?:never )?",
    re.IGNORECASE,
)
_VERDICT = re.compile(
    r"^(?P<thing>.{1,80}?) (?:(?:is|are) (?:banned|forbidden|prohibited|not allowed)"
    r"|(?:must|should) (?:not|never) be (?P<verb>used|run|edited|modified|changed|touched|read))$",
    re.IGNORECASE,
)
_PLAIN_VERB = {"used": "use", "run": "run", "read": "read", "": "use"}
_ADVICE = re.compile(
    r"(?:^|(?<=[,:(])|\b(?:and|but|always|we|you|should|must|just|only|then|to|let's))\s*"
    r"\b(?P<verb>use|run|prefer|call|try|switch to|stick (?:to|with)|edit|change|read)\s+",
    re.IGNORECASE,
)
_USES = re.compile(r"^(?:this|the|our) (?:repo(?:sitory)?|project|codebase) uses\b", re.IGNORECASE)


@dataclass
class Prohibition:
    words: str  # such as "edit the files in gen/"
    lead: str  # the rest of its sentence, where a folder or a branch may be named
    advice: str = ""  # what that sentence asks for in its place


@dataclass
class Reading:
    forbidden: list[Prohibition] = field(default_factory=list)
    advised: list[str] = field(default_factory=list)
    conditional: bool = False
    on_request: bool = False  # "unless I ask": a request is then no sign that the rule is wrong


def read_rule(text: str) -> Reading:
    reading = Reading()
    text = in_plain_words(text[:TEXT_LIMIT].replace("’", "'"))
    text = _SPAN.sub(_hidden, text.replace("**", "\0")).replace("()", "()".translate(_HIDE))
    text = re.sub(r"(?<![/\w])\0(?=\w)|(?<=[\w.:`])\0(?!/)", "", text).replace("\0", "**")
    for sentence in _SENTENCE_END.split(in_english(text)):
        sentence, requests = _ON_REQUEST.subn("", _REASON.sub("", _without_premise(" ".join(sentence.split()))))
        sentence = _HERE.sub("", _ROUTINE.sub("", _USES.sub("use", sentence)))
        _read_sentence(re.sub(r" (?=,)", "", " ".join(sentence.split())).strip(" ,:-*"), reading)
        reading.on_request |= bool(requests)
    if re.search(r"(?:^|[.;] )(?:except|unless|but only|only (?:when|if))\b", text, re.IGNORECASE):
        reading.forbidden, reading.conditional = [], True
    return reading


def shown(text: str) -> str:
    """A word of a clause as it was written, without backticks."""
    return text.translate(_SHOW).strip("`")


def _without_premise(sentence: str) -> str:
    """In "it is slow, so never use it" the rule comes last. A premise that names a place or a time narrows it."""
    match = _CONSEQUENCE.search(sentence)
    premise = _HERE.sub("", sentence[: match.start()]) if match else ""
    if not match or _CONDITION.search(premise) or re.search(r"\b(?:in|on|for|now|currently|still)\b", premise, re.I):
        return sentence
    rule, subject = sentence[match.end() :], "".join(premise.lower().split()[:1])
    if _ADVICE.search(premise) or _PROHIBITION.match(premise):
        return f"{premise}, {rule}"
    return rule if subject in ("it", "it's", "they", "they're", *rule.lower().split()) else sentence


def _hidden(span: re.Match[str]) -> str:
    return f"`{(span[1] or span[2]).strip().translate(_HIDE)}`"


def _read_sentence(sentence: str, reading: Reading) -> None:
    if verdict := _VERDICT.match(sentence):
        sentence = f"never {_PLAIN_VERB.get(verdict['verb'] or '', 'edit')} {verdict['thing']}"
    marks = [mark for mark in _PROHIBITION.finditer(sentence) if _is_prohibition(mark, sentence)]
    lead = sentence[: marks[0].start()] if marks else sentence
    advised, forbidden = _advice(lead), []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        words = sentence[mark.end() : following.start() if following else None]
        turn = next((each for each in _ADVICE.finditer(words) if each.start()), None)
        if turn and not re.search(r"\bto\s*$", words[: turn.start("verb")]):
            advised += _advice(words[turn.start() :])
            words = words[: turn.start()]
        words = _NEXT_CLAUSE.sub("", words)
        forbidden.append(re.sub(r"(?:[ ,:()]|\b(?:and|but|instead|always)\b)+$", "", words[:300]))
    reading.advised += advised
    if _CONDITION.search(re.sub(r"`[^`]*`|(?<!\S)-\S+", "", sentence)):
        reading.conditional = True
    else:
        before = lead.strip(" ,:(")
        reading.forbidden += [Prohibition(words, before, advised[0] if advised else "") for words in forbidden]
        if forbidden and not advised and re.fullmatch(r"(?:no[, ]+)?(?:always )?\S+", before, re.IGNORECASE):
            reading.advised.append(f"use {before.split()[-1]}")  # "always pnpm, never yarn"


def _is_prohibition(mark: re.Match[str], sentence: str) -> bool:
    before, word = sentence[: mark.start()].lower(), (mark["order"] or mark["contrast"]).lower()
    if word == "no":
        return not re.match(
            r"(?i)no(?:,| (?:use|run|we|you|always|never|do|don'?t)\b)", sentence[mark.start("order") :]
        )
    if word == "over":
        return "prefer" in before or "use" in before
    if mark["contrast"] and word in ("not", "never"):
        return bool(re.search(r"\b(?:use|run|prefer|always) ", before)) and not before.endswith(
            ("is ", "does ", "will ")
        )
    return True


def _advice(words: str) -> list[str]:
    marks = list(_ADVICE.finditer(words))
    ends = [*(mark.start() for mark in marks[1:]), len(words)]
    return [words[mark.start("verb") : end].strip(" ,:(") for mark, end in zip(marks, ends, strict=False)]
