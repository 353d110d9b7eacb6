"""Confidence as a function of evidence."""

import datetime

from superlearn.live.base.text import digest
from superlearn.pages.evidence import Evidence, compact, unite
from superlearn.pages.page import Page

TENTATIVE, RECALLED, INDEXED, STRONG, STATED = BANDS = (0.3, 0.5, 0.7, 0.85, 0.9)
HALF_LIFE_DAYS = 14
_BY_SOURCE = {"user-stated": STATED, "observed": RECALLED, "inferred": TENTATIVE}
_CONFIRMING = ("correction", "confirmation", "fix", "observed", "rule", "import")
_COUNTED = (*_CONFIRMING, "signal", "note")


def band(value: float) -> float:
    """The highest band that `value` reaches."""
    return max((level for level in BANDS if level <= value + 1e-9), default=TENTATIVE)


def earned(source: str, claimed: float | None = None, events: int = 1) -> float:
    """What a caller or an import may claim: its number, from 0 to 1, can lower that but never raise it."""
    level = max(_BY_SOURCE.get(source, TENTATIVE), BANDS[min(events, 3)] if events > 1 else TENTATIVE)
    return level if claimed is None else min(level, band(claimed))


def confidence(evidence: list[Evidence]) -> float:
    manual, later = _split_at_manual(evidence)
    confirming = [item for item in later if item.kind in _CONFIRMING and _worth(item) >= RECALLED]
    start = _worth(manual) if manual else TENTATIVE
    steps = BANDS.index(band(start)) + sum(min(item.count, BANDS.index(band(_worth(item)))) for item in confirming)
    level = max([start, BANDS[min(steps, 3)], *map(_worth, confirming)])

    # Stating the rule again answers earlier contradictions, and any recurrence answers earlier silence.
    stated_on = _latest([item for item in confirming if item.kind == "rule"])
    floor = INDEXED if level >= STATED else TENTATIVE
    for _ in _since(later, "stale", _latest(confirming)):
        level = max(_band_below(level), floor)
    for _ in _since(later, "contradiction", stated_on):
        level = _band_below(level)
    return level


def event_count(evidence: list[Evidence]) -> int:
    manual, later = _split_at_manual(evidence)
    return (manual.count if manual else 0) + sum(item.count for item in later if item.kind in _COUNTED)


def last_seen(evidence: list[Evidence]) -> datetime.date:
    return _latest([item for item in evidence if item.kind in (*_COUNTED, "reinforced")])


def accounted_evidence(page: Page) -> list[Evidence]:
    """The page's evidence, with a `manual` line for a header that a person set apart from it."""
    if (page.confidence, page.evidence_count) == (confidence(page.evidence), event_count(page.evidence)):
        return page.evidence
    ref = digest("manual", page.topic, str(page.confidence), str(page.evidence_count), str(len(page.evidence)))
    date = _latest(page.evidence) if _latest(page.evidence) > datetime.date.min else page.last_seen
    return [
        *page.evidence,
        Evidence(date=date, kind="manual", ref=ref, worth=page.confidence, count=page.evidence_count),
    ]


def with_evidence(page: Page, *more: Evidence, without_ref: str = "") -> Page:
    """The page with its evidence changed, and its header derived again."""
    kept = [item for item in accounted_evidence(page) if item.ref != without_ref]
    evidence = compact(unite(kept, more))
    return page.with_(
        evidence=evidence,
        confidence=confidence(evidence),
        evidence_count=event_count(evidence),
        last_seen=max(page.last_seen, last_seen(evidence)),
    )


def is_live(page: Page) -> bool:
    return page.status == "active" and page.confidence >= RECALLED


def waits(page: Page) -> bool:
    """Whether the page waits for `superlearn review`."""
    return page.status == "needs-review" or (page.status == "active" and page.confidence < RECALLED)


def weight(page: Page, today: datetime.date) -> float:
    """For ranking only. Age can at most halve it, so an old rule still outranks a fresh guess."""
    recency: float = 0.5 ** (max((today - page.last_seen).days, 0) / HALF_LIFE_DAYS)
    return round(page.confidence * (0.5 + 0.5 * recency) * (1 + 0.15 * min(page.reinforcements, 5)), 4)


def _worth(item: Evidence) -> float:
    if item.worth is not None:
        return item.worth
    return STATED if item.kind == "rule" else RECALLED


def _split_at_manual(evidence: list[Evidence]) -> tuple[Evidence | None, list[Evidence]]:
    """A person's header stands for every line before it."""
    for position in reversed(range(len(evidence))):
        if evidence[position].kind == "manual":
            return evidence[position], evidence[position + 1 :]
    return None, evidence


def _latest(evidence: list[Evidence]) -> datetime.date:
    return max((item.date for item in evidence if item.date), default=datetime.date.min)


def _since(evidence: list[Evidence], kind: str, date: datetime.date) -> list[Evidence]:
    return [item for item in evidence if item.kind == kind and (item.date or date) >= date]


def _band_below(value: float) -> float:
    return max((level for level in BANDS if level < value), default=min(value, TENTATIVE))
