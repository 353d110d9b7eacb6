"""What an error of no known cause is about: the code, the moment, or the way in which the command was given."""

import re
from functools import lru_cache
from typing import Literal

Nature = Literal[
    "verdict",  # a test, compiler, linter or script judged the code
    "circumstance",  # the thing named is absent, taken, busy or not ready, which it won't be another day
    "refusal",  # the program would not work as it was started
    "",
]

_SIGNS: dict[Nature, str] = {
    "verdict": (
        r"\b[1-9]\d* (?:\w+ )?(?:fail|error|problem|issue|offen|warning|vulnerab)|\bfailures?: *[1-9]|^(?:--- )?fail\b"
        r"|^failed \S+::|(?:tests?|result:|hook|checks?|script) failed|assert|\bexpected:|\bpanic|traceback|reformat"
        r"|\.\w{1,5}(?::\d+[:\s]|\(\d+,\d+\))|error\[\w+\]|\b(?:type|key|value|attribute|index|name|syntax) ?error"
        r"|compil(?:e\b|ation)"
    ),
    "circumstance": (
        r"already|\bexists\b|in use|in progress|pending|\byet\b|conflict|\block|\bbusy|uncommitted|local (?:ch|mod)"
        r"|not ?found|no such|(?:not|n't) exist|\bno \w+(?: \w+)? found|\b40[49]\b|rejected|upstream|mergeable"
        r"|expired|logged in|is a directory|not empty|nothing to|you must first|no route|failed to connect"
    ),
    "refusal": (
        r"\bmust\b|\brequire[sd]\b|\bneeds?\b|\bspecify|\bprovide\b|\bplease\b|\binstead\b|\bdid you mean|\bonly\b"
        r"|\b(?:not|un) ?(?:allowed|supported|expected|available|recogni|enabled|configured|set\b|balanced)|\bis not\b"
        r"|\bcan(?:not| not|'t)\b|\bcould not\b|\bunable to\b|\binvalid\b|\billegal\b|\bunknown\b|\bdisabled\b"
        r"|deprecated|\bmissing\b|\bambiguous\b|\bno \w+|\bnot match|interactive|\bterminal\b|\blimit\b|failed to"
    ),
}
_PATTERNS = [(nature, re.compile(signs, re.MULTILINE)) for nature, signs in _SIGNS.items()]


@lru_cache(maxsize=256)
def nature_of(error: str) -> Nature:
    lowered = error[:1000].lower()
    return next((nature for nature, pattern in _PATTERNS if pattern.search(lowered)), "")
