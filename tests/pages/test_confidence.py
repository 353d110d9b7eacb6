import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superlearn.pages.confidence import BANDS, confidence, earned, weight
from superlearn.pages.evidence import Evidence, compact, parse_evidence, unite

START = datetime.date(2026, 3, 1)


def lines(*kinds):
    return [
        Evidence(date=START + datetime.timedelta(day), kind=kind, ref=f"{day:016x}", quote="said")
        for day, kind in enumerate(kinds)
    ]


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        ("signal", 0.3),
        ("signal signal signal", 0.3),
        ("correction", 0.5),
        ("fix", 0.5),
        ("correction fix", 0.7),
        ("correction fix confirmation", 0.85),
        ("fix fix fix fix fix", 0.85),
        ("rule", 0.9),
        ("correction reinforced reinforced", 0.5),
        ("rule contradiction", 0.85),
        ("correction correction contradiction", 0.5),
        ("correction contradiction contradiction", 0.3),
        ("rule contradiction rule", 0.9),
        ("correction correction stale", 0.5),
        ("correction stale correction", 0.7),
        ("rule stale stale stale stale", 0.7),
    ],
)
def test_confidence_follows_the_evidence(kinds, expected):
    assert confidence(lines(*kinds.split())) == expected


@pytest.mark.parametrize(
    ("source", "claimed", "events", "expected"),
    [
        ("user-stated", None, 1, 0.9),
        ("user-stated", 0.8, 1, 0.7),
        ("observed", 0.9, 1, 0.5),
        ("observed", 0.2, 1, 0.3),
        ("inferred", 1.0, 1, 0.3),
        ("observed", 0.9, 3, 0.85),
    ],
)
def test_a_claimed_number_can_only_lower(source, claimed, events, expected):
    assert earned(source, claimed, events) == expected


@given(st.lists(st.sampled_from(["signal", "correction", "fix", "rule", "contradiction", "stale"])), st.randoms())
def test_order_repeats_and_compaction_change_nothing(kinds, dice):
    evidence = lines(*kinds)
    shuffled = dice.sample(evidence, len(evidence))
    assert confidence(evidence) in BANDS
    assert confidence(shuffled) == confidence(compact(unite(shuffled, evidence))) == confidence(evidence)


def test_older_lines_lose_their_quotes_only():
    compacted = compact(lines(*["correction"] * 8))
    assert [item.quote for item in compacted] == [""] * 3 + ["said"] * 5
    assert [parse_evidence(item.line()) for item in compacted] == compacted


def test_the_half_life_ranks_and_reinforcement_lifts(workspace):
    workspace.write_page("a", "Use tabs.", last_seen=str(START))
    page = workspace.pages()["a"]
    after = [weight(page, START + datetime.timedelta(days)) for days in (0, 14, 1400)]
    assert after == [0.7, 0.525, 0.35]
    assert weight(page.with_(evidence=lines("reinforced")), START) > after[0]
