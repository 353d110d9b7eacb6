"""Corrections, repeats and catches, counted in equal periods of UTC days."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from superlearn.knowledge.candidate import Verdict
from superlearn.knowledge.dates import parse_date
from superlearn.knowledge.outcomes import Counts

FEWEST_DAYS = 14
MOST_DAYS = 35
MOST_WEEKS = 52


@dataclass
class Period:
    start: datetime.date
    corrections: int = 0
    repeats: int = 0
    catches: int = 0


@dataclass
class Timeline:
    unit: str  # day or week
    periods: list[Period]  # oldest first, with the empty ones; the last ends today


def correction_times(verdicts: list[Verdict]) -> list[str]:
    """One time for each prompt that corrected the agent or stated a rule, however many rules it held."""
    said = (each for each in verdicts if each.kind in ("correction", "rule") and each.outcome != "drop")
    return list({verdict.ref: verdict.ts for verdict in said if verdict.session}.values())


def timeline(corrections: list[str], by_day: Mapping[str, Counts], today: datetime.date) -> Timeline:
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
    return Timeline("day" if days == 1 else "week", periods[::-1])


def _events(corrections: list[str], by_day: Mapping[str, Counts]) -> Iterator[tuple[str, str, int]]:
    for time in corrections:
        yield time, "corrections", 1
    for day, counts in by_day.items():
        yield day, "repeats", counts.corrected_again
        yield day, "catches", counts.caught
