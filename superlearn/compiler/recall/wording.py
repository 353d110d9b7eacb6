"""How much each word and subject of a page says that the page applies."""

from collections import Counter
from dataclasses import dataclass, field

from superlearn.compiler.recall.commonness import rarity
from superlearn.compiler.recall.postings import Postings
from superlearn.compiler.recall.subjects import Meaning, anchor_of, thesaurus
from superlearn.live.base.terms import terms
from superlearn.live.recall.index import key
from superlearn.pages.page import Page

_FIELD_LIMIT = 600
_TRIGGER, _LABEL, _ACTION, _WHY = 0.75, 0.65, 0.4, 0.35
_REPEAT = 0.35  # the worth of each field after the best one
_WHOLE_TRIGGER = 0.9  # shared out among its words, so that a trigger of everyday words can still be met
_HINTED = 0.6  # a page that only hints at a subject
_SAME_WORD = 0.6  # a word whose subject counts already
_OWN_NAME = 0.2
_USUAL_SIZE = 60
_MOST_MEANINGS = 96
_CUE = 1.1
_FAINT = 0.08


@dataclass
class Wording:
    """A facet is `word TERM` or `subject NAME`."""

    points: dict[str, float] = field(default_factory=dict)
    trigger: dict[str, float] = field(default_factory=dict)  # each facet's share of the trigger
    trigger_terms: list[str] = field(default_factory=list)
    trigger_meanings: list[Meaning] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)


def wording_of(page: Page, own_name: frozenset[str]) -> Wording:
    """The project's `own_name` turns up everywhere, so it says little."""
    wording = Wording(trigger_terms=terms((page.trigger or page.action)[:_FIELD_LIMIT]))
    wording.trigger_meanings = list(thesaurus().meanings_in(wording.trigger_terms))
    in_trigger = _facets(wording.trigger_terms, own_name)
    labels = " . ".join([*page.tags, *page.cues, *page.commands])
    fields = [
        (_TRIGGER, in_trigger),
        (_LABEL, _facets(terms(labels[:_FIELD_LIMIT]), own_name)),
        (_ACTION, _facets(terms(f"{page.action[:_FIELD_LIMIT]} {page.topic}"), own_name)),
        (_WHY, _facets(terms(page.why[:_FIELD_LIMIT]), own_name)),
    ]
    for worth, facets in fields:
        for facet, weight in facets.items():
            earlier, points = wording.points.get(facet, 0.0), worth * weight
            wording.points[facet] = max(earlier, points) + _REPEAT * min(earlier, points)
    total = max(sum(in_trigger.values()), 0.4)
    wording.trigger = {facet: weight / total for facet, weight in in_trigger.items()}
    for facet, share in wording.trigger.items():
        wording.points[facet] += _WHOLE_TRIGGER * share
    wording.cues = [" ".join(found) for cue in page.cues if any(map(rarity, found := terms(cue[:200], parts=False)))]
    return wording


def _facets(found: list[str], own_name: frozenset[str]) -> dict[str, float]:
    facets: dict[str, float] = {}
    covered: set[str] = set()
    known = thesaurus()
    for meaning in known.meanings_in(found):
        is_name, facet = meaning.strength >= 1, f"subject {meaning.subject}"
        weight = known.subjects[meaning.subject].weight * (1 if is_name else _HINTED)
        facets[facet] = max(facets.get(facet, 0.0), weight)
        if is_name:
            covered.update(meaning.phrase.split())
    for term in found:
        if weight := min(rarity(term), _OWN_NAME) if term in own_name else rarity(term):
            facets[f"word {term}"] = weight * _SAME_WORD if term in covered else weight
    return facets


def post_wordings(postings: Postings, wordings: list[Wording]) -> None:
    discounts = _discounts(wordings)
    for card, wording in enumerate(wordings):
        for facet, points in wording.points.items():
            if (points := points * discounts[facet]) >= _FAINT:
                postings.add(facet, card, points)
        for cue in wording.cues:
            postings.add(f"cue {cue}", card, _CUE)


def _discounts(wordings: list[Wording]) -> dict[str, float]:
    """What many pages share singles out none. And among many pages, some hold any one word by chance."""
    counts = Counter(facet for wording in wordings for facet in wording.points)
    usual, chance = 2 + len(wordings) / 100, min(_USUAL_SIZE / len(wordings), 1.0)
    return {
        facet: min(usual / count, 1.0) ** 0.35 * chance ** (0.12 if facet.startswith("word ") else 0.03)
        for facet, count in counts.items()
    }


def meaning_entries(wordings: list[Wording]) -> dict[str, object]:
    """Leads from a phrase to the subject or cue that it stands for, where some page has that."""
    used = {facet for wording in wordings for facet in wording.points}
    rows: dict[str, list[tuple[str, str, float]]] = {}
    for anchor, meanings in thesaurus().meanings.items():
        for meaning in meanings:
            if (facet := f"subject {meaning.subject}") in used:
                rows.setdefault(anchor, []).append((meaning.phrase, facet, meaning.strength))
    for cue in dict.fromkeys(cue for wording in wordings for cue in wording.cues):
        rows.setdefault(anchor_of(cue), []).append((cue, f"cue {cue}", 1.0))
    return {key(f"means {anchor}"): found[:_MOST_MEANINGS] for anchor, found in rows.items()}
