"""Turns findings into candidates for the gate."""

from typing import NamedTuple

from superlearn.pages.candidate import Candidate
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline.context import corrected_call
from superlearn.summarizer.offline.neighbours import Note
from superlearn.summarizer.offline.reading import take_notes
from superlearn.summarizer.offline.wording import as_sentence


class Reading(NamedTuple):
    sentence: str
    reason: str  # why it was or wasn't taken
    candidate: Candidate | None


def extract(episode: PromptEpisode) -> list[Candidate]:
    """One candidate for each rule in the prompt."""
    return [reading.candidate for reading in read(episode) if reading.candidate]


def read(episode: PromptEpisode) -> list[Reading]:
    """A reading for every sentence of the prompt, in order. A sentence with two rules has two."""
    readings, seen = [], set()
    for note in take_notes(episode):
        candidate = _candidate(note, episode)
        if candidate and candidate.action.casefold() in seen:
            readings.append(Reading(note.sentence, "says the same again", None))
            continue
        seen.add(candidate.action.casefold() if candidate else "")
        readings.append(Reading(note.sentence, note.finding.reason, candidate))
    return readings


def _candidate(note: Note, episode: PromptEpisode) -> Candidate | None:
    finding = note.finding
    if not finding.kind or not (action := as_sentence(finding.action)):
        return None
    evidence = episode.evidence(finding.kind, note.sentence)
    tool, target = corrected_call(episode, action)
    return Candidate(
        action=action,
        trigger=as_sentence(finding.trigger),
        why=as_sentence(finding.why),
        source="inferred" if evidence.kind == "signal" else "user-stated",
        evidence=evidence,
        corrected_tool=tool,
        corrected_target=target,
    )
