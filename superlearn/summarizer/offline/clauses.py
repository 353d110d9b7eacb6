"""Finds the rules inside one sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from superlearn.knowledge.evidence import Kind
from superlearn.summarizer.offline.grammar import Language, Needs, Shape
from superlearn.summarizer.offline.prose import Sentence, mask
from superlearn.summarizer.offline.subject import ABOUT_PRODUCT, ABOUT_TASK, shortfall
from superlearn.summarizer.offline.wording import skip, tidy

SENTENCE_LIMIT = 500
CONDITION_LIMIT = 100
CORRECTION_WORDS = 30
NO_SHAPE = "has no shape of a rule"
ONE_OFF = "meant for this once"
POINTS = "points at something in the conversation"

_BREAK = re.compile(r"[,;:] | [-–—]+ |[，；：—(]|,(?=[^\x00-\x7f])| (?=(?:but|and|so) )")
_NEXT_RULE = re.compile(
    r"(?:,? and|;|, also|, but) (?:also )?(?=(?:always|never) (?!use\b)\w+ (?!it\b|them\b)\S)", re.I
)
_OWN_SUBJECT = re.compile(r"\b(?:should|must|will|would|needs? to|has to|so that|which|make it|it to|wants?)\b", re.I)


@dataclass(frozen=True)
class Finding:
    """What one clause gave: a rule when `kind` is set, and in any case the reason."""

    reason: str
    kind: Kind | None = None
    action: str = ""
    trigger: str = ""
    why: str = ""


@dataclass(frozen=True)
class Setting:
    """What the rest of the prompt says about a sentence."""

    language: Language
    objecting: bool = False  # the prompt opens with "no", or refuses a call
    refusing: bool = False


def findings(sentence: Sentence, setting: Setting) -> list[Finding]:
    """The rules of a sentence, or else one finding that says why it holds none."""
    if len(sentence.text) > SENTENCE_LIMIT:
        return [Finding("too long to be one rule")]
    cuts = [0, *(edge for match in _NEXT_RULE.finditer(sentence.masked) for edge in match.span()), None]
    first = _best(sentence.text[: cuts[1]], setting)
    if not first.kind or first.trigger or len(cuts) == 2:
        return [_best(sentence.text, setting) if len(cuts) > 2 else first]
    others = (_best(sentence.text[start:end], setting) for start, end in zip(cuts[2::2], cuts[3::2], strict=True))
    return [first, *(finding for finding in others if finding.kind)]


def _best(text: str, setting: Setting) -> Finding:
    """The first clause that is a rule; else the first that nearly is."""
    masked = mask(text)
    starts = dict.fromkeys([0, *(match.end() for match in _BREAK.finditer(masked))])
    tried = [finding for start in starts for finding in _attempts(text, masked, start, setting)]
    return min(tried, key=lambda finding: (finding.kind is None, finding.kind == "signal"), default=Finding(NO_SHAPE))


def _attempts(text: str, masked: str, start: int, setting: Setting) -> Iterator[Finding]:
    language = setting.language
    opening = skip(masked, start, language.lead_in)
    for shape in language.shapes:
        if match := shape.opening.match(masked, opening):
            said = text[opening:] if shape.say is None else shape.say + text[match.end() :]
            finding = _judge(shape, text[:start], masked[start:opening], tidy(said, language), text, setting)
            if finding.reason != NO_SHAPE:
                yield finding


def _judge(shape: Shape, before: str, lead: str, said: str, sentence: str, setting: Setting) -> Finding:
    language = setting.language
    standing = bool(language.standing.search(mask(split_reason(sentence, language)[0])))
    if shape.needs is Needs.MARKER and not (standing or setting.refusing):
        return Finding(NO_SHAPE)
    rule, why = split_reason(_without_task(said, language), language)
    if shape.name == "a complaint":
        rule = re.sub(r" (?:here|(?:for|in) (?:this|these)(?: \w+){0,2})\W*$", "", rule)
    before = before[skip(mask(before), 0, language.lead_in) :]
    condition = before.rstrip(" ,:，-") if language.condition.match(mask(before)) else ""
    if len(condition) > CONDITION_LIMIT:
        return Finding(ABOUT_TASK)
    asks = (
        sentence.rstrip(")!").endswith(("?", "？"))
        and sentence.rstrip("?？!)").endswith(said.rstrip("?？!)")[-8:])
        and _without_task(said, language) == said
    )
    requested = shape.may_ask or (
        " you " in f" {lead.lower()}" and (standing or shape.kind == "rule" or rule.lower().startswith("avoid"))
    )
    if (
        (asks and not requested)
        or language.question.match(mask(before))
        or (not shape.may_ask and language.question.match(mask(rule)))
    ):
        return Finding("a question")
    if veto := _veto(mask(before), lead, mask(rule), condition, language):
        return Finding(veto)
    action = (
        f"{condition}{', ' if condition.isascii() or ' ' in condition else '，'}{_lowered(rule)}" if condition else rule
    )
    needs = Needs.NO_PRODUCT if standing and shape.needs is not Needs.NOTHING else _eased(shape, rule, setting)
    if lack := shortfall(action, needs, language):
        unsure = (
            lack == ABOUT_PRODUCT and shape.kind == "rule" and shape.say is None and not before and len(sentence) < 100
        )
        return (
            Finding(f"may be a rule, but {lack}", "signal", action)
            if unsure and shape.needs is Needs.NO_PRODUCT
            else Finding(lack)
        )
    kind: Kind = "rule" if standing else shape.kind
    finding = Finding(shape.name, kind, action, _trigger(condition, rule, language), why)
    if _points(action, rule, kind, language):
        return replace(finding, reason=POINTS, kind="signal" if kind == "rule" else None)
    if kind == "correction" and len(action.split()) > CORRECTION_WORDS:
        return Finding(ABOUT_TASK)
    return finding


def _veto(before: str, lead: str, rule: str, condition: str, language: Language) -> str:
    contrasted = lead.lower().startswith("but") or before.rstrip().endswith(";")
    if language.one_off.search(rule if contrasted else f"{before} {lead} {rule}"):
        return ONE_OFF
    if language.not_a_rule.match(rule) or len(rule.strip(".!。")) < 4 or (rule.isascii() and " " not in rule):
        return "an everyday phrase, or about this turn only"
    if language.hearsay.search(before) or language.hearsay.search(rule[:24]):
        return "hearsay or a guess"
    if lead.lower().startswith("and") and not condition and _OWN_SUBJECT.search(before):
        return "continues a description"
    return ""


def _eased(shape: Shape, rule: str, setting: Setting) -> Needs:
    """A short "no, use X" and the words of a refusal are corrections whatever X is."""
    short_choice = shape.name == "a choice of tool" and re.fullmatch(
        r"use (?!the |an? )\S+(?:,? (?:not|instead of) \S+| instead| here)?", rule, re.IGNORECASE
    )
    return Needs.NO_PRODUCT if setting.refusing or (setting.objecting and short_choice) else shape.needs


def _points(action: str, rule: str, kind: Kind, language: Language) -> bool:
    """A stated rule may say "this" once it has named its subject."""
    found = language.pointing.search(mask(rule)) or language.pointing.search(mask(action))
    return bool(found and (kind != "rule" or found.start() < 24))


def _without_task(text: str, language: Language) -> str:
    task = language.task.search(mask(text))
    return text[: task.start()] if task else text


def split_reason(text: str, language: Language) -> tuple[str, str]:
    """A reason that goes on to limit the rule stays in it."""
    match = language.reason.search(mask(text), 1)
    if not match or re.search(r"\b(?:unless|except|instead)\b|, (?:just )?use ", text[match.end() :], re.IGNORECASE):
        return text, ""
    return text[: match.start()], text[match.end() :]


def _trigger(condition: str, rule: str, language: Language) -> str:
    if condition:
        return "" if re.match(r"unless|\w+ (?:this|our|my|este|этом) |neste", condition, re.IGNORECASE) else condition
    match = language.condition.search(mask(rule))
    if not match or match[0].lower() == "unless" or re.search(r"(?:except|even|not) $", rule[: match.start()]):
        return ""
    return (
        match[0]
        if len(match[0]) > 3 and not match[0].isascii() and " " not in match[0] and not match.start()
        else re.split(r"[,;，]| unless ", rule[match.start() :])[0]
    )


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() else text
