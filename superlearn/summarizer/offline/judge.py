"""Decides whether a sentence holds a rule, and says why not."""

import re
from dataclasses import replace

from superlearn.knowledge.evidence import Kind
from superlearn.summarizer.offline.clause import Clause, clauses
from superlearn.summarizer.offline.doubt import STATEMENT, doubt_by_score, doubt_by_words
from superlearn.summarizer.offline.features import features
from superlearn.summarizer.offline.finding import NO_SHAPE, ONE_OFF, POINTS, Finding, Setting
from superlearn.summarizer.offline.grammar import Needs, pattern
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.scorer import score
from superlearn.summarizer.offline.subject import ABOUT_TASK

SENTENCE_LIMIT = 500
CONDITION_LIMIT = 100
CORRECTION_WORDS = 24
TASK_MARGIN = 0.5
TASK_BAR = 3.0  # the score at which an order that follows a task is more than one of its terms
TASK_PROMPT = 600  # past this, a plain order is more likely one of the task's own terms than a habit
BRIEF_PROMPT = 2000

_SHAPELESS = ("an order", STATEMENT)
_LASTING = ("always or never", "a preference", "a complaint", "a project fact", "a reminder")
_NEXT_RULE = pattern(r"(?:,? and|;|, also|, but) (?:also )?(?=(?:always|never) (?!use\b)\w+ (?!it\b|them\b)\S)")
_OWN_SUBJECT = pattern(r"\b(?:should|must|will|would|needs? to|has to|so that|which|make it|it to|wants?)\b")


def judge(sentence: str, setting: Setting) -> list[Finding]:
    """The rules of a sentence, or else one finding that says why it holds none."""
    if len(sentence) > SENTENCE_LIMIT:
        return [Finding("too long to be one rule")]
    cuts = [0, *(edge for match in _NEXT_RULE.finditer(mask(sentence)) for edge in match.span()), len(sentence)]
    first, *others = (_best(sentence[start:end], setting) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    if others and (not first.kind or first.trigger):  # a condition covers all that follows it
        return [_best(sentence, setting)]
    return [first, *(finding for finding in others if finding.kind)]


def _best(sentence: str, setting: Setting) -> Finding:
    """The first clause that is a rule; else the first that nearly is."""
    found = [clause for clause in clauses(sentence, setting.language) if _applies(clause, setting)]
    scores = [score(features(clause, recording=setting.recording)) if clause.scored else 0 for clause in found]
    tried = [
        _weigh(clause, points, setting)
        for at, (clause, points) in enumerate(zip(found, scores, strict=True))
        # A task that leads up to a rule borrows the rule's words, and scores less than the rule alone.
        if clause.shape.name not in _SHAPELESS or clause.standing or points + TASK_MARGIN > max(scores[at:])
    ]
    return min(tried, key=lambda finding: (finding.kind is None, finding.kind == "signal"), default=Finding(NO_SHAPE))


def _applies(clause: Clause, setting: Setting) -> bool:
    if clause.shape.name == STATEMENT:
        return not clause.before
    return clause.shape.needs is not Needs.MARKER or clause.standing or setting.refusing


def _weigh(clause: Clause, points: float, setting: Setting) -> Finding:
    if veto := _veto(clause):
        return Finding(veto)
    shape, action = clause.shape, clause.action
    kind: Kind = "rule" if clause.standing else shape.kind
    doubt = doubt_by_score(clause, points, kind, setting) if clause.scored else doubt_by_words(clause, kind, setting)
    if doubt and not doubt.kind:
        return doubt
    # A stated rule may say "this" once it has named its subject.
    pointer = clause.language.pointing.search(mask(clause.rule)) or clause.language.pointing.search(mask(action))
    if pointer and (kind != "rule" or pointer.start() < 32):
        return Finding(POINTS, "signal" if kind == "rule" and len(action.split()) > 4 else None, action)
    if len(clause.condition) > CONDITION_LIMIT or (kind != "rule" and len(action.split()) > CORRECTION_WORDS):
        return Finding(ABOUT_TASK)
    if kind != "rule" and setting.length > BRIEF_PROMPT:
        return Finding("one of the terms of a long task")
    if kind == "correction" and _may_be_task_term(clause, points, setting):
        doubt = Finding(f"{shape.name}, perhaps for this task only", "signal")
    return replace(doubt or Finding(shape.name, kind), action=action, trigger=clause.trigger, why=clause.why)


def _may_be_task_term(clause: Clause, points: float, setting: Setting) -> bool:
    says_it_lasts = clause.shape.name in _LASTING or setting.recording or setting.objecting or setting.refusing
    in_task = setting.length > TASK_PROMPT or (setting.assigning and clause.scored and points < TASK_BAR)
    return in_task and not says_it_lasts


def _veto(clause: Clause) -> str:
    language, before, rule = clause.language, mask(clause.before), mask(clause.rule)
    if _is_question(clause):
        return "a question"
    set_apart = clause.lead.startswith("but") or before.rstrip().endswith(";")
    why = "" if clause.standing or clause.shape.kind == "rule" else clause.why.replace(" yet", "")
    if language.one_off.search(f"{'' if set_apart else before} {clause.lead} {rule} {why}"):
        return ONE_OFF
    if language.not_a_rule.match(rule) or len(rule.strip(".!。")) < 4 or (rule.isascii() and " " not in clause.rule):
        return "an everyday phrase, or about this turn only"
    if language.hearsay.search(before) or language.hearsay.search(rule[:24]):
        return "hearsay or a guess"
    if clause.lead.startswith(("and", "but")) and not clause.condition and _OWN_SUBJECT.search(before):
        return "continues a description"
    return ""


def _is_question(clause: Clause) -> bool:
    """A polite order, such as "could you always…?", is none."""
    question, shape = clause.language.question, clause.shape
    emphatic = clause.standing or shape.kind == "rule" or clause.rule.lower().startswith("avoid")
    polite = bool(re.search(r"\byou\b|make sure", clause.lead)) and emphatic
    asked = not shape.may_ask and ((clause.asks and not polite) or question.match(mask(clause.rule)))
    return bool(asked or question.match(mask(clause.before)))
