"""Finds rules in what the user typed, with no model."""

import re

from superlearn.knowledge.candidate import Candidate
from superlearn.knowledge.evidence import Kind
from superlearn.summarizer.episode import PromptEpisode

_LEAD = re.compile(
    r"^(?:(?:no[,.!]|please|remember(?: that| this| to)?\b:?|from now on|actually|いいえ|いや)[,、 ]*)+", re.I
)
_RULE = re.compile(r"(?:^|, )(?:we )?(?:always|never(?! mind)) \w|^remember\b|from now on", re.I)
_CORRECTION = re.compile(r"^no[,.!] (?:we )?use |^use .*(?:, not|instead of) |^(?:いいえ|いや).*使って", re.I)


def sentences(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<=[.!?])(?<![Nn]o\.)\s+|(?<=。)|\n", text) if part.strip()]


def instruction(sentence: str) -> str:
    text = _LEAD.sub("", sentence.strip())
    return text[:1].upper() + text[1:] + ("." if text[-1:].isascii() and text[-1:] not in ".!" else "")


def extract(episode: PromptEpisode) -> list[Candidate]:
    found = []
    for sentence in sentences(episode.prompt.text):
        kind: Kind | None = "rule" if _RULE.search(sentence) else "correction" if _CORRECTION.search(sentence) else None
        if kind and "this once" not in sentence and not sentence.endswith("?"):
            evidence = episode.evidence(kind, sentence)
            found.append(Candidate(action=instruction(sentence), evidence=evidence, source="user-stated"))
    return found
