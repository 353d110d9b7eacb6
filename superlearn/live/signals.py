"""Marks the prompts that may hold a rule. Any mark gets a prompt read offline; a strong one also buys a model call."""

from __future__ import annotations

from superlearn.live.signal_cues import FILLERS, HARMLESS, ONE_OFF, STRONG, WEAK, WEAK_IF_SHORT

SCAN_LIMIT = 8000
SHORT = 70
_CLAUSE_ENDS = (". ", " - ", *",;:!?()\n—¡，。；：！？、")


def detect(text: str) -> str:
    """How likely `text` is to hold a rule: "strong", "weak" or ""."""
    clauses = _clauses(text[:SCAN_LIMIT])
    if any(cue in clauses for cue in STRONG):
        return "weak" if any(cue in clauses for cue in ONE_OFF) else "strong"
    cues = WEAK + WEAK_IF_SHORT if len(text) <= SHORT else WEAK
    return "weak" if any(cue in clauses for cue in cues) else ""


def _clauses(text: str) -> str:
    """The prose of `text` as `| one clause | the next |`, each without its opening fillers."""
    prose = "\n".join(text.split("```")[::2]).lower().replace("’", "'").replace("**", "")
    prose = " ".join(f"{line} |" for line in prose.splitlines() if not line.startswith(">")).replace("|", " |")
    for mark in _CLAUSE_ENDS:
        prose = prose.replace(mark, " | ")
    kept = ["|"]
    for word in prose.split():
        if kept[-1] != "|" or not (word in FILLERS or word in "|-*•"):
            kept.append(word)
    clauses = f" {' '.join(kept)} "
    for phrase in HARMLESS:
        clauses = clauses.replace(phrase, " _ ")
    return clauses
