"""Decides whether a sentence holds a rule, and says why not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from superlearn.pages.evidence import Kind
from superlearn.summarizer.offline.clause import Clause, clauses
from superlearn.summarizer.offline.grammar import Language, Needs, Shape, pattern
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.subject import ABOUT_PRODUCT, ABOUT_TASK, shortfall

SENTENCE_LIMIT = 500
CONDITION_LIMIT = 100
FRESH_STARTS = 6
CORRECTION_WORDS = 24
OBJECT_WORDS = 10
SHORT_PROMPT = 200
TASK_PROMPT = 600  # past this, a plain order is more likely one of the task's own terms than a habit
BRIEF_PROMPT = 2000
NO_SHAPE = "has no shape of a rule"
ONE_OFF = "meant for this once"
POINTS = "points at something in the conversation"

_LASTING = ("always or never", "a preference", "a complaint", "a project fact", "a reminder")
_NEXT_RULE = pattern(r"(?:,? and|;|, also|, but) (?:also )?(?=(?:always|never) (?!use\b)\w+ (?!it\b|them\b)\S)")
_OWN_SUBJECT = pattern(r"\b(?:should|must|will|would|needs? to|has to|so that|which|make it|it to|wants?)\b")
_MARKER = r"from now on|going forward|in (?:the )?future|next time|remember|(?:every|each) ?time you|add .{0,20}\.md"
_OUTRIGHT = pattern(rf"\b(?:always|never|ever|i prefer|told you|we (?:don'?t )?use|{_MARKER})\b")
_AFRESH = pattern(rf"(?:[,;]| and) also,? |[?!], |(?:,| and| but| -) (?={_MARKER})")
_RUN_ON = pattern(_AFRESH.pattern, r"(?:[,;]| but) (?=(?:please |we |you should )?(?:always|never|don'?t use) )")
_EMPHATIC = pattern(r"(?:always|never) ")
_PART_OF_A_RULE = pattern(r"\b(?:until|yet)\b")  # "never merge until I approve" sets no end to the rule
_SHORT_CHOICE = pattern(r"use (?!the |an? )\S+(?:,? (?:not|instead of) \S+| instead| here)?")


@dataclass(frozen=True)
class Finding:
    """A rule when `kind` is set, and in any case the reason."""

    reason: str
    kind: Kind | None = None
    action: str = ""
    trigger: str = ""
    why: str = ""

    @property
    def is_firm(self) -> bool:
        return self.kind not in (None, "signal")


@dataclass(frozen=True)
class Setting:
    """What the rest of the prompt says about a sentence."""

    language: Language
    objecting: bool = False  # it opens with "no"
    refusing: bool = False  # it was typed to refuse a tool call
    recording: bool = False  # it asks for something to be written down for later
    length: int = 0


def judge(sentence: str, setting: Setting) -> list[Finding]:
    """The rules of a sentence, or else one finding that says why it holds none."""
    too_long = len(sentence) > SENTENCE_LIMIT
    found = [Finding("too long to be one rule")] if too_long else _each_rule(sentence, setting)
    if found[0].is_firm:
        return found
    # What went before says nothing about a rule that starts afresh in mid-sentence.
    for joint in islice((_RUN_ON if too_long else _AFRESH).finditer(mask(sentence)), FRESH_STARTS):
        rest = sentence[joint.end() :]
        if len(rest) <= SENTENCE_LIMIT and _OUTRIGHT.search(mask(rest)):
            afresh = _each_rule(rest, setting)
            if afresh[0].is_firm:
                return afresh
    return found


def _each_rule(sentence: str, setting: Setting) -> list[Finding]:
    cuts = [0, *(edge for match in _NEXT_RULE.finditer(mask(sentence)) for edge in match.span()), len(sentence)]
    first, *others = (_best(sentence[start:end], setting) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    if others and (not first.kind or first.trigger):  # a condition covers all that follows it
        return [_best(sentence, setting)]
    return [first, *(finding for finding in others if finding.kind)]


def _best(sentence: str, setting: Setting) -> Finding:
    """The first clause that is a rule; else the first that nearly is."""
    language, tried = setting.language, []
    for finding in _readings(sentence, setting, language.shapes):
        if finding.is_firm:
            return finding
        tried.append(finding)
    if language.cue.search(mask(sentence)):
        loose = _readings(sentence, setting, language.loose_shapes())
        if firm := next((finding for finding in loose if finding.is_firm), None):
            return firm
    return min(tried, key=lambda finding: finding.kind is None, default=Finding(NO_SHAPE))


def _readings(sentence: str, setting: Setting, shapes: tuple[Shape, ...]) -> Iterator[Finding]:
    found = clauses(sentence, setting.language, shapes)
    return (_weigh(clause, setting) for clause in found if _applies(clause, setting))


def _applies(clause: Clause, setting: Setting) -> bool:
    if clause.shape.needs is Needs.BREVITY:
        return setting.length <= SHORT_PROMPT and not clause.before
    return clause.shape.needs is not Needs.MARKER or clause.standing or (setting.refusing and not clause.shape.loose)


def _weigh(clause: Clause, setting: Setting) -> Finding:
    if veto := _veto(clause):
        return Finding(veto)
    shape, action = clause.shape, clause.action
    kind: Kind = "rule" if clause.standing and not shape.loose else shape.kind
    stated = kind == "rule" or shape.loose
    # A term far from the verb is there by chance.
    subject = action if stated else f"{clause.condition} {' '.join(clause.rule.split()[:OBJECT_WORDS])}".strip()
    if lack := shortfall(subject, action, _needs(clause, setting), clause.language, stated=stated):
        plain_order = shape.kind == "rule" and shape.needs is Needs.NO_PRODUCT and not clause.before
        unsure = lack == ABOUT_PRODUCT and plain_order and len(action) < 100
        return Finding("may be a rule, or may describe the product", "signal", action) if unsure else Finding(lack)
    # A stated rule may say "this" once it has named its subject.
    pointer = clause.language.pointing.search(mask(clause.rule)) or clause.language.pointing.search(mask(action))
    if pointer and (not stated or pointer.start() < 32):
        return Finding(POINTS, "signal" if kind == "rule" and len(action.split()) > 4 else None, action)
    if len(clause.condition) > CONDITION_LIMIT or (not stated and len(action.split()) > CORRECTION_WORDS):
        return Finding(ABOUT_TASK)
    if not stated and setting.length > BRIEF_PROMPT:
        return Finding("one of the terms of a long task")
    if kind == "correction" and not stated and _may_be_task_term(clause, setting):
        return Finding(f"{shape.name}, perhaps for this task only", "signal", action, clause.trigger, clause.why)
    return Finding(shape.name, kind, action, clause.trigger, clause.why)


def _may_be_task_term(clause: Clause, setting: Setting) -> bool:
    says_it_lasts = clause.shape.name in _LASTING or setting.recording or setting.objecting or setting.refusing
    return setting.length > TASK_PROMPT and not says_it_lasts


def _veto(clause: Clause) -> str:
    language, before, rule = clause.language, mask(clause.before), mask(clause.rule)
    if _is_question(clause):
        return "a question"
    set_apart = clause.lead.startswith("but") or before.rstrip().endswith(";") or language.standing.search(clause.lead)
    emphatic = clause.standing or _EMPHATIC.match(rule)
    why = "" if clause.standing or clause.shape.kind == "rule" else clause.why.replace(" yet", "")
    said = f"{'' if set_apart else before} {clause.lead} {rule} {why}"
    if language.one_off.search(_PART_OF_A_RULE.sub("", said) if emphatic else said):
        return ONE_OFF
    if language.not_a_rule.match(rule) or len(rule.strip(".!。")) < 4 or (rule.isascii() and " " not in clause.rule):
        return "an everyday phrase, or about this turn only"
    if language.hearsay.search(before) or (not emphatic and language.hearsay.search(rule[:24])):
        return "hearsay or a guess"
    if clause.lead.startswith("and") and not clause.condition and _OWN_SUBJECT.search(before):
        return "continues a description"
    return ""


def _is_question(clause: Clause) -> bool:
    """A polite order, such as "could you always…?", is none."""
    question, shape = clause.language.question, clause.shape
    emphatic = clause.standing or shape.kind == "rule" or clause.rule.lower().startswith("avoid")
    polite = bool(re.search(r"\byou\b|make sure", clause.lead)) and emphatic
    asked = not shape.may_ask and ((clause.asks and not polite) or question.match(mask(clause.rule)))
    answers_itself = not clause.asks and shape.name in _LASTING and clause.before.lower().startswith("why")
    return bool(asked or (question.match(mask(clause.before)) and not answers_itself))


def _needs(clause: Clause, setting: Setting) -> Needs:
    """A refusal, "from now on" or a short "no, use X" shows by itself that a lesson is meant."""
    evident = clause.standing or setting.refusing or (setting.objecting and _SHORT_CHOICE.fullmatch(clause.rule))
    needs = clause.shape.needs
    if needs is Needs.MARKER and not clause.standing:
        return Needs.WORK
    if evident and needs is not Needs.NOTHING:
        return Needs.NO_PRODUCT
    return Needs.WORK if setting.recording and needs in (Needs.HABIT, Needs.CRAFT) else needs
