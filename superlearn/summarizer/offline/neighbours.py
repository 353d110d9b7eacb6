"""Folds a sentence that limits, explains or completes the rule before it into that rule."""

from dataclasses import dataclass, replace

from superlearn.summarizer.offline.clause import split_reason
from superlearn.summarizer.offline.grammar import Language, pattern
from superlearn.summarizer.offline.judge import ONE_OFF, Finding
from superlearn.summarizer.offline.prose import Sentence
from superlearn.summarizer.offline.wording import as_sentence, skip

_LIMIT = pattern(r"unless|except|only (?:if|when)|not (?!sure|yet|now|bad|really|that|like|good|work)\S+(?: \S+)?$")
_NOTHING_ELSE = pattern(r"(?:\W|just|only|though|at least|for|i mean|solo|só|только|就|だけ|です)*")
_BAN = pattern(r"never|do not|don'?t|avoid")
_INSTEAD = pattern(r"instead,? (?!of)|.* instead[.!]*$")


@dataclass
class Note:
    """One sentence, and what has been made of it so far."""

    sentence: str
    finding: Finding


def joined(last: Note, sentence: Sentence, language: Language) -> bool:
    """Changes `last` and returns True where `sentence` belongs to it."""
    rule = last.finding
    start = skip(sentence.masked, 0, language.lead_in)
    text, masked = sentence.text[start:], sentence.masked[start:]
    if not rule.kind or masked.endswith(("?", "？")):
        return False
    if language.one_off.search(masked) and _NOTHING_ELSE.fullmatch(language.one_off.sub("", masked)):
        last.finding = Finding(ONE_OFF)
    elif _LIMIT.match(masked):
        last.finding = replace(rule, action=f"{rule.action.rstrip('.!')}, {text[0].lower()}{text[1:]}")
    elif _is_alternative(masked, rule.action, language):
        instead, why = split_reason(text, language)
        last.finding = replace(rule, action=f"{as_sentence(rule.action)} {as_sentence(instead)}", why=rule.why or why)
    elif not rule.why and (reason := language.reason.match(masked)):
        last.finding = replace(rule, why=text[reason.end() :])
    else:
        return False
    return True


def _is_alternative(masked: str, ban: str, language: Language) -> bool:
    """Whether a sentence says what to do in place of what the one before forbade."""
    offers = _INSTEAD.match(masked) or (masked.lower().startswith("use ") and " use " in ban.lower())
    passing = language.pointing.search(masked) or language.one_off.search(masked)
    return bool(_BAN.match(ban) and offers and not passing and len(masked) < 100)
