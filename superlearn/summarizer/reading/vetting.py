"""Turns a model's answer into candidates, and gives the reason for each item that it refuses."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from superlearn.live.base.text import one_line
from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Kind
from superlearn.pages.page import Only
from superlearn.summarizer.reading.answer import Answer, Item
from superlearn.summarizer.reading.grounding import Grounds, occurs, words_of
from superlearn.summarizer.reading.request import PROMPT_LIMIT, Batch

_MOST_ITEMS = 200
_MOST_A_PROMPT = 8
_TEXT_LIMIT = 600
_KINDS: dict[str, Kind] = {"rule": "rule", "correction": "correction"}


class Refusal(NamedTuple):
    ref: str  # empty when the item names no prompt of the batch
    action: str
    reason: str


@dataclass
class Vetted:
    candidates: list[Candidate] = field(default_factory=list)
    wishes: list[Candidate] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    settled: set[str] = field(default_factory=set)  # the refs for which this answer replaces the offline verdict


class _RefusedError(Exception):
    pass


def vet(answer: Answer, batch: Batch) -> Vetted:
    grounds = {episode.prompt.ref: Grounds(episode) for episode in batch.episodes}
    vetted, counts = Vetted(), Counter[str]()
    for fields in answer.lessons[:_MOST_ITEMS]:
        try:
            item = Item.model_validate(fields)
        except ValidationError:
            vetted.refusals.append(Refusal("", "", "the model's item doesn't fit the schema"))
            continue
        counts[item.ref] += item.relation != "withdraws"
        try:
            if item.ref not in grounds:
                raise _RefusedError("it cites no prompt that the model was given")
            if counts[item.ref] > _MOST_A_PROMPT:
                raise _RefusedError("too many lessons from one prompt")
            is_wish = item.kind == "wish" and item.target not in batch.pages
            accepted = {candidate.action for candidate in vetted.candidates}
            (vetted.wishes if is_wish else vetted.candidates).append(
                _candidate(item, grounds[item.ref], batch, accepted)
            )
        except _RefusedError as error:
            vetted.refusals.append(Refusal(item.ref if item.ref in grounds else "", item.action, str(error)))
    vetted.candidates.sort(key=lambda candidate: candidate.ts)
    vetted.settled = _settled(vetted, batch)
    return vetted


def _candidate(item: Item, grounds: Grounds, batch: Batch, accepted: set[str]) -> Candidate:
    """`accepted` has the actions that earlier prompts of the batch vouch for, as a page vouches for its own."""
    if max(len(item.quote), len(item.action)) > _TEXT_LIMIT:
        raise _RefusedError("too long for one lesson")
    known = batch.pages | batch.wishes
    if item.relation != "new" and item.target not in known:
        raise _RefusedError("it bears on a page that the model wasn't shown")
    if not (quote := grounds.own_quote(item.quote)):
        raise _RefusedError("the quoted words are not the user's")
    page = known[item.target] if item.relation != "new" else item.action * (item.action in accepted)
    action = page if item.relation == "withdraws" else one_line(item.action) or page
    if not action or not grounds.has_seen(action, page):
        raise _RefusedError("the action goes beyond the user's words")
    kind = _KINDS.get(item.kind, "signal")
    if not grounds.says(action, page):
        if not item.agreed:
            raise _RefusedError("the action goes beyond the user's words")
        kind = "signal" if kind == "signal" else "confirmation"
    # Without a claim the gate compares the pages itself. It would take "new" as a promise that none is reversed.
    has_claim = item.relation != "new" and (item.target in batch.pages or item.kind == "wish")
    reason = words_of(item.why)
    candidate = Candidate(
        action=action,
        trigger=one_line(item.trigger, 160) if grounds.has_seen(item.trigger, action, by_names=True) else "",
        why=one_line(item.why, 400) if len(reason & words_of(grounds.spoken)) * 2 >= len(reason) else "",
        source="user-stated",
        tags=["-".join(re.findall(r"\w+", tag.lower()))[:30] for tag in item.tags[:4]],
        only=Only(
            dir=[folder for folder in item.only.dir[:6] if occurs(folder.rstrip("/*"), grounds.spoken)],
            branch=[branch for branch in item.only.branch[:6] if occurs(branch.rstrip("/*"), grounds.spoken)],
        ),
        relation=item.relation if has_claim else None,
        target=item.target if has_claim else "",
        everywhere=item.everywhere,
        evidence=grounds.episode.evidence(kind, quote),
    )
    return grounds.episode.attributed(candidate)


def _settled(vetted: Vetted, batch: Batch) -> set[str]:
    """Silence means "no lesson here" only if the model saw the whole prompt, and no botched item was meant for it."""
    botched = {refusal.ref for refusal in vetted.refusals}
    whole = {episode.prompt.ref for episode in batch.episodes if len(episode.prompt.text) <= PROMPT_LIMIT}
    answered = {candidate.evidence.ref for candidate in vetted.candidates}
    return (answered if "" in botched else answered | whole) - botched
