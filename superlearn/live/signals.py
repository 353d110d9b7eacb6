"""Marks the prompts that may hold a rule."""

from __future__ import annotations

STRONG = ("always use", "never ", "from now on", "remember th", "no, use", "no, we", "ではなく", "じゃなく")
WEAK = ("always", "don't", "do not", "instead", ", not ", "prefer", "remember", "we use", "no,", "should", "不要")


def detect(text: str) -> str:
    """ "strong", "weak" or ""."""
    text = text[:8000].lower().replace("never mind", "")
    return "strong" if any(cue in text for cue in STRONG) else "weak" if any(cue in text for cue in WEAK) else ""
