"""Marks the prompts that may hold a rule. Any mark gets a prompt read offline; a strong one also buys a model call."""

from __future__ import annotations

from superlearn.live.capture.signal_cues import COMMON, FILLERS, HARMLESS, ONE_OFF, STRONG, WEAK, WORK

SCAN_LIMIT = 8000
SHORT = 70
CLAUSE_LIMIT = 100
_CLAUSE_ENDS = (". ", " - ", *",;:!?()\n—¡，。；：！？、")


def detect(text: str) -> str:
    """How likely `text` is to hold a rule: "strong", "weak" or ""."""
    clauses = _clauses(text[:SCAN_LIMIT])
    if _has(clauses, STRONG):
        return "weak" if _has(clauses, ONE_OFF) else "strong"
    if _has(clauses, WEAK) or (len(text) <= SHORT and _has(clauses, COMMON)):
        return "weak"
    about_work = (f"|{clause}|" for clause in clauses.split("|", CLAUSE_LIMIT)[:CLAUSE_LIMIT] if _has(clause, WORK))
    return "weak" if any(_has(clause, COMMON) for clause in about_work) else ""


def _has(text: str, cues: list[str]) -> bool:
    return any(map(text.__contains__, cues))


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
