"""Reads why a command failed."""

import re
from dataclasses import dataclass
from functools import lru_cache

from superlearn.summarizer.fixes.phrases import PHRASES, Kind

_PATTERNS = [(kind, re.compile(phrase, re.I | re.M)) for kind, phrases in PHRASES.items() for phrase in phrases]


@dataclass(frozen=True)
class Cause:
    kind: Kind
    name: str  # what the error blames, if it says
    phrase: str  # the words that matched


@lru_cache(maxsize=1024)
def causes_of(error: str) -> list[Cause]:
    """Every known cause that `error` gives, the most specific first. None is known for a failing test or compile."""
    found = ((kind, pattern.search(error[:1000])) for kind, pattern in _PATTERNS)
    return [Cause(kind, match.groupdict().get("name") or "", match[0]) for kind, match in found if match]
