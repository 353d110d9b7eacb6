"""Splits what a person teaches into concepts, so that each can later be dropped without the others."""

import re
from dataclasses import dataclass

from superlearn.memory.describe import tidy
from superlearn.summarizer.offline import instruction, sentences
from superlearn.wording.claims import claims
from superlearn.wording.lexicon import CONDITIONS, PRONOUNS, VERBS
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import is_literal, terms, tokens

_VERBATIM = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|\([^)]*\)")
_JOINT = re.compile(
    r"; +(?!do |then |done\b)|；|,? +and also,? +|,? +and +(?=(?:always|never|don['’]t|do not) )|, and (?=[a-z]+ )",
    re.IGNORECASE,
)
_REASON = re.compile(
    r",? +(?:because|since(?= (?:it|they|the|we) ))[ ,]+| +[—–] +| +--? +(?=(?:we|it|they|the) )|，?因为", re.I
)
_EXPLAINS = re.compile(
    r"^(?:because|why:|reason:|otherwise|last time)|\b(?:broke|breaks|got burned|corrupts|failed|is (?:too )?slow)\b",
    re.I,
)
_CONTINUES = PRONOUNS | {
    "that",
    "they",
    "it's",
    "that's",
    "then",
    "instead",
    "but",
    "except",
    "unless",
    "so",
    "e.g",
    "not",
}
_PREAMBLE = terms("things rules facts few two three")
_COMMANDS = VERBS - {"is", "are"} | {"always", "never", "avoid", "no"}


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
    for part in (part for sentence in sentences(text) for part in _parts(sentence)):
        if found and _explains(part):
            found[-1].said += f" {part}"
            found[-1].why = f"{found[-1].why} {_as_said(re.sub(r'(?i)^(because|why:|reason:) +', '', part))}".strip()
        elif found and _continues(found[-1], part):
            found[-1].said += f" {part}"
            found[-1].action += f" {_as_said(part)}"
        elif found or terms(part) - _PREAMBLE:
            found.append(_concept(part))
    return found or [Concept(text, text)]


def _as_said(words: str) -> str:
    """Without its lead-in, unless that is a path or a name."""
    text = instruction(words)
    return tidy(words) if any(map(is_literal, terms(words) - terms(text))) and words.isascii() else text


def _masked(sentence: str) -> str:
    return _VERBATIM.sub(lambda match: "x" * len(match[0]), sentence)


def _parts(sentence: str) -> list[str]:
    """A leading condition governs the whole sentence, so that stays in one piece."""
    if (CONDITIONS | {"before", "after", "in", "for", "on"}).intersection(tokens(sentence)[:1]):
        return [sentence]
    parts, start = [], 0
    for joint in _JOINT.finditer(_masked(sentence)):
        ends_list = joint[0].lower() == ", and " and (
            "," in sentence[start : joint.start()] or not _commands(sentence[joint.end() :])
        )
        if not ends_list:
            parts.append(sentence[start : joint.start()])
            start = joint.end()
    return [part for part in (*parts, sentence[start:]) if part.strip()]


def _concept(part: str) -> Concept:
    reason = _REASON.search(_masked(part))
    if not reason or not terms(part[: reason.start()]) or _commands(part[reason.end() :]):
        return Concept(part, _as_said(part))
    return Concept(part, _as_said(part[: reason.start()]), _as_said(part[reason.end() :]))


def _commands(part: str) -> bool:
    words = [word for word in tokens(part) if word not in ("also", "please", "and", ",")]
    return bool(_COMMANDS.intersection(words[:1]))


def _explains(part: str) -> bool:
    return bool(_EXPLAINS.search(_masked(part))) and not _commands(part) and not _REASON.search(_masked(part))


def _continues(earlier: Concept, part: str) -> bool:
    """Whether `part` can't stand alone, or is the other half of a choice, or acts on the fact before it."""
    words = tokens(part)
    if not terms(part) or words[0] in _CONTINUES or "instead" in words or {"it", "them"}.intersection(words[1:3]):
        return True
    halves = [*claims(earlier.action), *claims(part)]
    wanted = next((claim for claim in halves if claim.wanted), None)
    if wanted and relate_texts(f"{earlier.action} {part}", " ".join(wanted.words)) == "same":
        return True
    return _commands(part) and not _commands(earlier.action) and len(terms(part) & terms(earlier.action)) > 1
