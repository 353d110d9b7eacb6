"""Sums up the records: corrections, repeats and catches over time, and what the gate kept out."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from superlearn.compiler.outcomes import Counts
from superlearn.pages.candidate import Verdict
from superlearn.pages.dates import parse_date

FEWEST_DAYS = 14
MOST_DAYS = 35
MOST_WEEKS = 52
_EXAMPLES = 5


@dataclass
class Correction:
    ts: str
    is_repeat: bool  # a page already said so, whether or not the agent had been shown it


@dataclass
class Period:
    start: datetime.date
    corrections: int = 0
    repeats: int = 0
    repeats_after_shown: int = 0
    catches: int = 0


@dataclass
class Trend:
    unit: str  # day or week
    periods: list[Period]  # oldest first, with the empty ones; the last ends today


def corrections_in(verdicts: list[Verdict]) -> list[Correction]:
    """One for each prompt that corrected the agent or stated a rule, however many rules it held."""
    said = [
        each for each in verdicts if each.session and each.kind in ("correction", "rule") and each.outcome != "drop"
    ]
    first = {(each.ref, each.topic) for each in said if each.wrote}
    again = {
        each.ref for each in said if each.outcome == "absorb" and each.topic and (each.ref, each.topic) not in first
    }
    return [Correction(ts, ref in again) for ref, ts in {each.ref: each.ts for each in said}.items()]


def timeline(corrections: list[Correction], by_day: Mapping[str, Counts], today: datetime.date) -> Trend:
    """Weeks are counted back from today, so that the last bar is as long as the others."""
    events = [
        ((today - day).days, name, count)
        for text, name, count in _events(corrections, by_day)
        if count and (day := parse_date(text[:10])) and day <= today
    ]
    span = max((age + 1 for age, _, _ in events), default=0)
    days = 1 if span <= MOST_DAYS else 7
    length = min(max(-(-span // days), FEWEST_DAYS // days), MOST_WEEKS)
    periods = [Period(today - datetime.timedelta(days=(back + 1) * days - 1)) for back in range(length)]
    for age, name, count in events:
        if age // days < length:
            setattr(periods[age // days], name, getattr(periods[age // days], name) + count)
    return Trend("day" if days == 1 else "week", periods[::-1])


def _events(corrections: list[Correction], by_day: Mapping[str, Counts]) -> Iterator[tuple[str, str, int]]:
    for correction in corrections:
        yield correction.ts, "corrections", 1
        yield correction.ts, "repeats", int(correction.is_repeat)
    for day, counts in by_day.items():
        yield day, "repeats_after_shown", counts.corrected_again
        yield day, "catches", counts.caught


@dataclass
class KeptOut:
    reason: str
    count: int
    examples: list[str]  # newest first


@dataclass
class GateLog:
    saved: int
    merged: int
    covered: int  # a document already said so
    dropped: int
    reasons: list[KeptOut]  # for the covered and the dropped, commonest first


def gate_log(verdicts: list[Verdict]) -> GateLog:
    outcomes = Counter("covered" if verdict.covered_by else verdict.outcome for verdict in verdicts)
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for verdict in reversed(verdicts):
        if verdict.outcome == "drop" or verdict.covered_by:
            by_reason[verdict.reason].append(verdict.action)
    reasons = [
        KeptOut(reason, len(actions), list(dict.fromkeys(filter(None, actions)))[:_EXAMPLES])
        for reason, actions in by_reason.items()
    ]
    reasons.sort(key=lambda refusal: -refusal.count)
    saved = outcomes["save"] + outcomes["improve"]
    return GateLog(saved, outcomes["absorb"], outcomes["covered"], outcomes["drop"], reasons)
