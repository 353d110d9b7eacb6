"""Turns a model's answer into candidates, and gives the reason for each item that it refuses."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Kind
from superlearn.summarizer.reading.answer import Answer, Item
from superlearn.summarizer.reading.details import lesson_from
from superlearn.summarizer.reading.grounding import Grounds, words_of
from superlearn.summarizer.reading.phrases import STANDING
from superlearn.summarizer.reading.request import PROMPT_LIMIT, Batch

_MOST_ITEMS = 200
_MOST_A_PROMPT = 6
_TEXT_LIMIT = 600


class Refusal(NamedTuple):
    ref: str  # empty when the item names no prompt of the batch
    action: str
    reason: str


@dataclass
class Checked:
    candidates: list[Candidate] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    settled: set[str] = field(default_factory=set)  # the refs for which this answer replaces the offline verdict


class _RefusedError(Exception):
    pass


def check(answer: Answer, batch: Batch) -> Checked:
    grounds = {episode.prompt.ref: Grounds(episode) for episode in batch.episodes}
    checked, counts = Checked(), Counter[str]()
    for fields in answer.lessons[:_MOST_ITEMS]:
        try:
            item = Item.model_validate(fields)
        except ValidationError:
            checked.refusals.append(Refusal("", "", "the model's item doesn't fit the schema"))
            continue
        counts[item.ref] += 1
        try:
            if item.ref not in grounds:
                raise _RefusedError("it cites no prompt that the model was given")
            if counts[item.ref] > _MOST_A_PROMPT:
                raise _RefusedError("too many lessons from one prompt")
            checked.candidates.append(_candidate(item, grounds[item.ref], batch))
        except _RefusedError as error:
            checked.refusals.append(Refusal(item.ref if item.ref in grounds else "", item.action, str(error)))
    checked.candidates.sort(key=lambda candidate: candidate.ts)
    checked.settled = _settled(checked, batch)
    return checked


def _candidate(item: Item, grounds: Grounds, batch: Batch) -> Candidate:
    if max(len(item.quote), len(item.action)) > _TEXT_LIMIT:
        raise _RefusedError("too long for one lesson")
    if item.relation != "new" and item.target not in batch.pages:
        raise _RefusedError("it bears on a page that the model wasn't shown")
    quote = grounds.own_quote(item.quote)
    if not quote:
        raise _RefusedError("the quoted words are not the user's")
    page = batch.pages[item.target] if item.relation != "new" else ""
    is_own = grounds.says(item.action, quote, page if item.relation == "supports" else "")
    if not is_own and not grounds.adopts(item.action, quote):
        raise _RefusedError("the action goes beyond the user's words")
    kind: Kind = "confirmation" if not is_own else "rule" if STANDING.search(quote) else "correction"
    # Without a claim the gate compares the pages itself. It would take "new" as a promise that none is reversed.
    claim = {"relation": item.relation, "target": item.target} if words_of(page) & words_of(item.action) else {}
    evidence = grounds.episode.evidence(kind if item.certainty == "clear" else "signal", quote)
    candidate = Candidate.model_validate({**lesson_from(item, grounds).model_dump(), **claim, "evidence": evidence})
    return grounds.episode.attributed(candidate)


def _settled(checked: Checked, batch: Batch) -> set[str]:
    """Silence means "no lesson here" only if the model saw the whole prompt, and no botched item was meant for it."""
    botched = {refusal.ref for refusal in checked.refusals}
    whole = {episode.prompt.ref for episode in batch.episodes if len(episode.prompt.text) <= PROMPT_LIMIT}
    answered = {candidate.evidence.ref for candidate in checked.candidates}
    return (answered if "" in botched else answered | whole) - botched
