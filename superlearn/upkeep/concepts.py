"""Splits what a person teaches into concepts, so that each can later be dropped without the others."""

import re
from dataclasses import dataclass

from superlearn.wording.bans import plain_ban
from superlearn.wording.claims import claims
from superlearn.wording.lexicon import EXCEPTIONS, LIMITS, PRONOUNS, VERBS, word_set
from superlearn.wording.naming import plain_words
from superlearn.wording.prose import instruction, masked, split_reason, whole_sentences, without_lead_in
from superlearn.wording.relation import rivals_of
from superlearn.wording.subjects import subjects
from superlearn.wording.terms import terms

_JOINT = re.compile(r"; +(?!do |then |done\b)|；|,? +and +(?=(?:also|always|never|don't|do not) )|, and (?=[a-z]+ )")
_EXPLAINS = re.compile(r"^(?:because|why:|reason:) +|^otherwise |\b(?:broke|breaks|corrupts|failed)\b", re.I)
_CONTINUES = PRONOUNS | EXCEPTIONS | word_set("that they thats then but so e not")
_PREAMBLE = terms("things rules facts few two three")


@dataclass
class Concept:
    said: str  # word for word
    action: str
    why: str = ""


def concepts(text: str) -> list[Concept]:
    """Every word of `text` lands in one of them, apart from lead-ins such as "remember that"."""
    text = text.strip()
    heading, colon, _ = text.partition(":\n")
    if "```" in text or (colon and "\n" not in heading and terms(heading) - _PREAMBLE):
        return [Concept(text, text)]  # a snippet, or the steps of one procedure
    found: list[Concept] = []
    for part in (part for sentence in whole_sentences(text) for part in _parts(sentence)):
        action, why = split_reason(part)
        if found and not why and not _is_order(part) and _EXPLAINS.search(masked(part)):
            found[-1].said += f" {part}"
            found[-1].why = f"{found[-1].why} {instruction(re.sub(r'(?i)^(because|why:|reason:) ', '', part))}".strip()
        elif found and _continues(found[-1].action, part):
            found[-1].said += f" {part}"
            found[-1].action += f" {instruction(part, keep_lead_in=True)}"
        elif found or terms(part) - _PREAMBLE:
            found.append(Concept(part, instruction(action), instruction(why)))
    return found or [Concept(text, text)]


def _parts(sentence: str) -> list[str]:
    """A leading condition governs the whole sentence, so that stays in one piece."""
    if LIMITS.intersection(plain_words(sentence)[:1]):
        return [sentence]
    parts, start = [], 0
    for joint in _JOINT.finditer(re.sub(r"\([^)]*\)", lambda aside: "_" * len(aside[0]), masked(sentence))):
        one, other = sentence[start : joint.start()], sentence[joint.end() :]
        is_clause = joint[0][0] in ";；" or (_is_order(other) and not (joint[0] == ", and " and "," in one))
        if is_clause and _are_apart(one, other):
            parts.append(one)
            start = joint.end()
    return [part for part in (*parts, sentence[start:]) if part.strip()]


def _are_apart(one: str, other: str) -> bool:
    """Half a sentence may mean something else alone, so in doubt it stays whole."""
    ours, theirs = (set(subjects(half)) for half in (one, other))
    return bool(plain_ban(one) and plain_ban(other)) or bool(ours and theirs and ours.isdisjoint(theirs))


def _is_order(part: str) -> bool:
    return any(claim.verb in VERBS for claim in claims(without_lead_in(part))[:1])


def _continues(earlier: str, part: str) -> bool:
    """Whether `part` can't stand alone, or is the other half of a choice, or acts on the fact before it."""
    words = plain_words(part)
    if not terms(part) or words[0] in _CONTINUES or "instead" in words or {"it", "them"}.intersection(words[1:3]):
        return True
    sides = {claim.wanted for claim in claims(f"{earlier} {part}")}
    if len(sides) == 2 and any(rivals_of(term) & terms(earlier) for term in terms(part)):
        return True
    return _is_order(part) and not _is_order(earlier) and len(terms(part) & terms(earlier)) > 1
