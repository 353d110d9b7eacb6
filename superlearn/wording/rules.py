"""Finds the plainest rules in a prompt: forms that can't be an order for now, a question or a fragment."""

import re
from typing import Literal, NamedTuple

from superlearn.wording.bans import PLAIN_PROGRAMS
from superlearn.wording.craft import subject
from superlearn.wording.languages import in_english
from superlearn.wording.lexicon import LIMITS, VERBS
from superlearn.wording.prose import instruction, masked, read_prose, split_reason, without_lead_in

Kind = Literal["rule", "correction", "signal"]

_LIVE = ("rule", "correction")
PROMPT_LIMIT = 8000
SENTENCE_LIMIT = 300
SHORT_PROMPT = 400  # past this, an order that doesn't say that it lasts is likely one of the task's own terms
BRIEF_PROMPT = 1500  # and past this, even "always" is
ONE_OFF = re.compile(
    r"\b(?:(?:this|just|for) once|this time|for (?:now|the moment)|right now|today|yet|temporarily|in this case"
    r"|(?:for|in|on) this (?:one|task|pr|change|fix|commit|run|session|step|ticket|chat)|e(?:sta|ssa) vez)\b"
    r"|这一?次|今回|этот раз",
    re.I,
)
_TAKING_BACK = re.compile(r"(?<!n't )(?<!not )(?<!never )\b(?:forget|disregard|scratch that)\b|\bno longer\b", re.I)
_POINTING = re.compile(
    r"^(?:\S+ ){0,7}(?:this|these|those)\b(?! (?:repo|repository|project|codebase|machine)\b)"
    r"|^(?:\S+ ){1,3}(?:it|them|that)\b|\b(?:above|below|option|step \d)\b|https?://|:$"
)
_LIMIT = re.compile(r"(?:but )?(?:unless|except|only (?:if|when)|not (?:in|on|for|when))\b", re.I)

_VERB = rf"(?:(?:{'|'.join(VERBS)})\b(?!-)|[\u3040-\u9fff])"
_NOT = r"(?:don'?t|do not)"
_MUST = r"(?:should|must|needs? to|ha(?:ve|s) to)"
_WHERE = r"(?:(?:when|whenever|before|after|in|for) [^,]{3,60}, )?"
_YOU = rf"(?:you {_MUST} |make sure (?:to|you) |i want you to )?"
_ORDER = rf"{_YOU}(?:(?:always|never|only|not|{_NOT}) )?{_VERB}"
_LIKELY_ORDER = r"(?:always|never),? (?!(?:mind|the|\w+(?:ed|en|ing|[^s]s))\b)"  # with a verb that we don't know
_PROGRAM = rf"(?:{'|'.join(map(re.escape, PLAIN_PROGRAMS))})"
_NOTES = r"(?:(?:claude|agents|gemini)[. ]md|cursor ?rules?|your memory)"
_IN_GENERAL = r"(?:(?:where|wherever|whenever|as much as) possible|every (?:time|run|commit)|at all times|everywhere)"
_JOINT = re.compile(r"(?:[;,](?: and| but)?| and(?= always| never| from now on)) (?:also,? )?", re.I)
_SETS_THE_SCENE = re.compile(rf"^(?:{'|'.join(LIMITS)})\b|\b(?:that|which|when|if|says?|said|{_MUST}|make|it)\b", re.I)
_RECORD = rf"\b(?:add|update|put|note|write|extend|remember|mention|ensure)\b[^.:]{{0,50}}?{_NOTES}"
_RECORD_THAT = re.compile(
    rf"(?:(?:can|could) you |let's )?{_RECORD}(?:(?<=md) that|:| to(?= always| never)"
    r"|[^.:]{0,30}? (?:say|state|mention|note|add|sure|ensure|clear) that) "
    rf"(?={_ORDER}|.*\b(?:always|never|{_MUST}|is|are|needs?|we)\b)",
    re.I,
)
_LEAD_INS = {"onward": "from now on|going forward", "remember": "remember(?: that|:| this:)"}
_REMEMBER_THAT = re.compile(r"(?:please )?remember th(?:is|at)\W*", re.I)
_RULE_LIKE = re.compile(rf"^(?:{_LIKELY_ORDER}|remember(?::| (?!th)))|\b{_MUST} (?:always|never)\b")
_WRITTEN_RULE = re.compile(
    rf"{_WHERE}(?:{_YOU}(?:always|never|{_NOT}|avoid|prefer)\b|only {_VERB}|use [^.]{{2,60}}\b(?:not|never|instead of) "
    rf"|(?!it |they )(?:[\w-]+ ){{1,4}}(?:must|should (?:always|never|not)) )"
)


class _Form(NamedTuple):
    name: str
    kind: Kind
    subjects: tuple[str, ...]  # what it may be about
    opening: str  # of the sentence in lower case, after its lead-in
    needs: str = ""  # circumstances that must all hold: facts of the prompt, lead-ins, or that it is in English


_CRAFT, _WORK, _ANY = ("craft",), ("craft", "work"), ("craft", "work", "")
_FORMS = (
    _Form("always or never", "rule", _ANY, rf"{_WHERE}{_YOU}(?:always|never|{_NOT} ever) {_VERB}", "brief"),
    _Form("always or never", "correction", _WORK, rf"{_WHERE}{_YOU}{_LIKELY_ORDER}", "short english"),
    _Form("whenever you", "correction", _WORK, rf"(?:whenever|every time|each time) you {_VERB}[^,]*, {_ORDER}"),
    _Form("always or never", "rule", _WORK, rf"we (?:always|never) use |(?:always|never) {_PROGRAM}\b"),
    _Form("from now on", "rule", _ANY, rf"{_WHERE}{_ORDER}", "onward"),
    _Form(
        "from now on", "rule", _ANY, rf"from now on,? {_ORDER}|{_ORDER}.* (?:from now on|going forward)(?: please)?\W*$"
    ),
    _Form("from now on", "rule", _WORK, rf"(?:in (?:the )?future|next time),? (?:please )?{_ORDER}"),
    _Form("a request to remember", "rule", _WORK, r"(?!.*\b(?:i|you|we) \w+ed\b)", "remember"),
    _Form("a request to remember", "rule", _ANY, r"(?:\S+ ){1,4}(?:is|are) ", "remember"),
    _Form("a request to remember", "rule", _ANY, r"remember(?::| que) "),
    _Form("a request to record it", "correction", _WORK, rf"(?:\S+ ){{1,3}}(?:always|never|{_MUST} not) ", "record"),
    _Form("a choice of tool", "correction", _CRAFT, rf"(?:we |this \w+ )?uses? {_PROGRAM}(?: \S+){{0,2}}$", "first"),
    _Form("a choice of tool", "correction", _CRAFT, rf"{_PROGRAM},? not {_PROGRAM}\W*$|no {_PROGRAM}(?:,|$)", "first"),
    _Form(
        "a choice",
        "correction",
        _CRAFT,
        r"(?:we )?(?:use|prefer) .{2,40}\b(?:not|never|instead of|rather than) ",
        "short",
    ),
    _Form("a choice", "correction", _CRAFT, r"(?:use|reply in|answer in) (?:english|chinese)[^,]*$", "short"),
    _Form("a preference", "correction", _CRAFT, rf"i (?:prefer|hate|{_NOT} (?:like|want)) ", "short"),
    _Form("a preference", "correction", _CRAFT, r"i(?:'d like| want) to avoid "),
    _Form("a prohibition", "correction", _CRAFT, rf"(?:we )?(?:{_NOT} {_VERB}|not use |avoid |stop \w+ing )", "short"),
    _Form("a standard", "correction", _WORK, rf"we {_MUST} (?:always|never|prefer|avoid|not {_VERB})"),
    _Form("a standard", "correction", _CRAFT, rf"(?:\S+ ){{1,3}}{_MUST} (?:always|never) ", "short"),
    _Form("a standard", "correction", _ANY, rf"(?:we {_MUST} \w+|use|avoid|{_NOT} \w+) .*{_IN_GENERAL}"),
)


class FoundRule(NamedTuple):
    sentence: str
    reason: str  # why it was or wasn't taken
    kind: Kind | None = None
    action: str = ""
    why: str = ""


def findings(prompt: str) -> list[FoundRule]:
    """One for each sentence, in order. A sentence with two rules has two."""
    prose = list(read_prose(prompt[:PROMPT_LIMIT].strip()))
    own = " ".join(masked(sentence.text) for sentence in prose if not sentence.foreign)
    facts = {"short": len(own) <= SHORT_PROMPT, "brief": len(own) <= BRIEF_PROMPT}
    facts["record"] = bool(re.search(_RECORD, own, re.I))
    found: list[FoundRule] = []
    heading = ""
    for at, sentence in enumerate(prose):
        facts["first"] = at == 0 or (at == 1 and " " not in prose[0].text)
        facts["remember"] = "remember" in heading.lower()
        if sentence.foreign:
            found, heading = [*found, FoundRule(*sentence)], ""
        elif ONE_OFF.search(heading):
            found.append(FoundRule(sentence.text, "meant for this once"))
        elif at and not prose[at - 1].foreign and _REMEMBER_THAT.fullmatch(sentence.text):
            found[-1:] = [_judged(found[-1].sentence, {"remember"}), FoundRule(sentence.text, "asks to remember that")]
        elif found and found[-1].kind and (whole := _completed(found[-1], sentence.text)):
            found[-1:] = [whole, FoundRule(sentence.text, "belongs to the sentence before")]
        else:
            rules = _rules_in(sentence.text, {name for name, holds in facts.items() if holds})
            is_in_doubt = heading and not re.search(rf"remember|rules|from now on|{_NOTES}", heading, re.I)
            found += _tentative(rules, "may be one of the terms of the task") if is_in_doubt else rules
            heading = sentence.text if sentence.text.endswith(":") else heading
    return _tentative(found, "may take a rule back") if _TAKING_BACK.search(own) else found


def stands_alone(text: str, *, may_be_bare: bool) -> bool:
    """Whether a document's passage opens with a rule that needs nothing around it. A bare order has no "never"."""
    said = in_english(masked(text)).lower()
    if _POINTING.search(said) or ONE_OFF.search(said) or said.endswith(("?", "？")) or "? " in said.partition(". ")[0]:
        return False
    return bool(_WRITTEN_RULE.match(said) or (may_be_bare and re.match(rf"{_WHERE}{_ORDER}", said)))


def is_limit(sentence: str) -> bool:
    return bool(_LIMIT.match(sentence))


def _tentative(found: list[FoundRule], reason: str) -> list[FoundRule]:
    return [each._replace(kind="signal", reason=reason) if each.kind else each for each in found]


def _rules_in(sentence: str, circumstances: set[str]) -> list[FoundRule]:
    """A rule may follow a task in one sentence, but not words that could say what it is about or where it holds."""
    whole, hidden = _judged(sentence, circumstances), masked(sentence)
    for joint in _JOINT.finditer(hidden[:SENTENCE_LIMIT]) if not ONE_OFF.search(hidden) else ():
        before, rest = sentence[: joint.start()], sentence[joint.end() :]
        if _SETS_THE_SCENE.search(without_lead_in(before)):
            break
        is_other_half = whole.kind and not re.match(rf"(?:always|never) (?!use ){_VERB}", rest, re.I)
        if not is_other_half and (last := _judged(rest, circumstances - {"first", "short"})).kind in _LIVE:
            return [_judged(before, circumstances), last]
    return [whole]


def _judged(sentence: str, circumstances: set[str]) -> FoundRule:
    text = without_lead_in(sentence)
    lead_in = in_english(sentence.removesuffix(text))
    circumstances = circumstances | {name for name, words in _LEAD_INS.items() if re.search(words, lead_in, re.I)}
    recording = _RECORD_THAT.match(masked(text))
    action, why = split_reason(text[recording.end() :] if recording else text)
    if len(action) > SENTENCE_LIMIT:
        return FoundRule(sentence, "too long to be one rule")
    if sentence.endswith(("?", "？")) and not recording:
        return FoundRule(sentence, "a question")
    if ONE_OFF.search(masked(sentence)):
        return FoundRule(sentence, "meant for this once")
    said = in_english(re.sub('[`"]', "", action)).lower()
    if in_english(action) == action:
        circumstances.add("english")
    about, stands_alone = subject(said), not _POINTING.search(said) and not masked(action).startswith("_")
    taken = FoundRule(sentence, "may be a rule, but is not plain", "signal", instruction(action), instruction(why))
    if recording:
        return taken._replace(reason="a request to record it", kind="rule") if stands_alone else taken
    for form in _FORMS if stands_alone else ():
        if about in form.subjects and circumstances.issuperset(form.needs.split()) and re.match(form.opening, said):
            return taken._replace(reason=form.name, kind=form.kind)
    if not _RULE_LIKE.search(said) and not circumstances & _LEAD_INS.keys():
        return FoundRule(sentence, "has no plain form of a rule")
    is_description = about == "product" and not re.match(_ORDER, said)
    return FoundRule(sentence, "describes the product being built") if is_description else taken


def _completed(rule: FoundRule, sentence: str) -> FoundRule | None:
    """The rule with `sentence`, if that limits it, explains it or says what to do instead."""
    hidden = masked(sentence)
    if ONE_OFF.search(hidden) and len(ONE_OFF.sub("", hidden).split()) <= 2:
        return FoundRule(rule.sentence, "meant for this once")
    is_ban = re.match(rf"never|{_NOT}", rule.action, re.I)
    is_other_half = is_ban and re.fullmatch(r"(?:use|run) .{2,60} instead\W*", hidden, re.I)
    if _LIMIT.match(hidden) or is_other_half:
        return rule._replace(action=f"{rule.action} {instruction(sentence, keep_lead_in=True)}")
    if not rule.why and re.match(r"(?:because|otherwise|it breaks) ", hidden, re.I):
        return rule._replace(why=instruction(re.sub(r"(?i)^because ", "", sentence)))
    return None
