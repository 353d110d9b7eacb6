"""Dates as people and other tools write them."""

import datetime
import re

_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})(?!\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4})(?!\d)")
_SPELLED_OUT = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y%m%d")


def parse_date(value: object) -> datetime.date | None:
    """None for what is no date, and for one like 03/04/2026 that could be two."""
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    text = str(value).strip()[:40]
    try:
        if match := _YEAR_FIRST.match(text):
            return datetime.date(*map(int, match.groups()))
        if match := _YEAR_LAST.match(text):
            first, second, year = int(match[1]), int(match[3]), int(match[4])
            if match[2] == "." or first > 12 or first == second:
                return datetime.date(year, second, first)
            return datetime.date(year, first, second) if second > 12 else None
    except ValueError:
        return None
    return _spelled_out(text) if re.search(r"\d{4}", text) else None


def _spelled_out(text: str) -> datetime.date | None:
    words = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|[,.-]", " ", text).split())
    for pattern in _SPELLED_OUT:
        try:
            return datetime.datetime.strptime(words, pattern).date()
        except ValueError:
            continue
    return None
