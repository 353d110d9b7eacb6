"""One line of a page's Evidence section."""

import datetime
import re
from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from superlearn.live.base.text import digest, one_line
from superlearn.pages.dates import parse_date

Kind = Literal[
    "signal",  # tentative: an unsure reading, an inference or a repeated workflow
    "correction",
    "confirmation",
    "fix",
    "observed",  # reported by a caller of the library
    "rule",
    "import",
    "manual",  # a header as a person wrote it
    "contradiction",
    "exception",  # the user narrowed the rule or took it back
    "stale",
    "reinforced",
    "note",  # any other line that a person wrote
]
QUOTE_LIMIT = 240
QUOTED_LINES = 5
_FIRMNESS = {"signal": 0, "rule": 2}

_LINE = re.compile(
    rf"(?P<date>\S+) +(?P<kind>{'|'.join(get_args(Kind))}) +(?P<ref>[0-9a-f]{{8,64}})"
    r"(?: +\((?P<worth>[01](?:\.\d+)?) x(?P<count>\d{1,9})\))?(?: +[\"“](?P<quote>.*)[\"”])?",
    re.IGNORECASE,
)


class Evidence(BaseModel):
    """`worth` and `count` are set where a line stands for a confidence and a number of events from elsewhere."""

    model_config = ConfigDict(frozen=True)

    date: datetime.date | None
    kind: Kind
    ref: str
    quote: str = ""
    worth: float | None = None
    count: int = 1

    def line(self) -> str:
        if self.kind == "note":
            return self.quote
        weight = "" if self.worth is None else f" ({self.worth:g} x{self.count})"
        quote = f' "{one_line(self.quote, QUOTE_LIMIT)}"' if self.quote else ""
        return f"- {self.date} {self.kind} {self.ref}{weight}{quote}"


def parse_evidence(line: str) -> Evidence:
    """Any line is evidence: one that isn't in our form is kept as a note, word for word."""
    content = line.strip().lstrip("-*+•").strip()
    match = _LINE.fullmatch(content)
    if match and match["kind"].lower() != "note" and (date := parse_date(match["date"])):
        fields = {name: value for name, value in match.groupdict().items() if value}
        return Evidence.model_validate({**fields, "date": date, "kind": match["kind"].lower()})
    return Evidence(date=parse_date(content.partition(" ")[0]), kind="note", ref=digest(content), quote=line.rstrip())


def unite(*sides: Iterable[Evidence]) -> list[Evidence]:
    """The union by ref, oldest first. Lines of one day, and lines with no date, keep their order.

    One event counts once, so a firm reading of it takes the place of a weaker one.
    """
    by_ref: dict[str, Evidence] = {}
    sort_dates: dict[str, datetime.date] = {}
    for side in sides:
        date = datetime.date.min
        for item in side:
            date = item.date or date
            sort_dates.setdefault(item.ref, date)
            held = by_ref.setdefault(item.ref, item)
            if _FIRMNESS.get(item.kind, 1) > _FIRMNESS.get(held.kind, 1):
                by_ref[item.ref] = item
    return sorted(by_ref.values(), key=lambda item: sort_dates[item.ref])


def without_quote(item: Evidence) -> Evidence:
    return item if item.kind == "note" else item.model_copy(update={"quote": ""})


def compact(evidence: list[Evidence]) -> list[Evidence]:
    """All but the newest lines lose their quotes."""
    return [*map(without_quote, evidence[:-QUOTED_LINES]), *evidence[-QUOTED_LINES:]]
