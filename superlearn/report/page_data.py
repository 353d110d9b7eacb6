"""The pages as the report's script reads them. Keys that would say nothing are left out, to keep the file small."""

from typing import Any

from superlearn.compiler.guards import Guard
from superlearn.live.base.text import printable
from superlearn.pages.confidence import band, waits
from superlearn.pages.page import Page
from superlearn.report.inbox import command
from superlearn.report.overview import BAND_NAMES, Overview
from superlearn.upkeep.guarding import LOOKS_OVER

EVIDENCE_SHOWN = 40
_MODES = {"remind": "Reminds once a session, and asks you if the agent insists.", "block": "Blocks every time."}
_COPIED = ("topic", "action", "trigger", "why", "shelf", "type", "tags", "confidence", "supersedes", "superseded_by")


def page_data(view: Overview) -> list[dict[str, Any]]:
    return [_tidy(_fields(view, page, view.guards.get(page.topic))) for page in view.pages]


def _fields(view: Overview, page: Page, guard: Guard | None) -> dict[str, Any]:
    outcome = view.outcomes.by_topic[page.topic]
    verbs = ("review --accept", "review --forget") if waits(page) else ("show", "edit", "forget")
    return {
        **{name: getattr(page, name) for name in _COPIED},
        "band": BAND_NAMES[band(page.confidence)],
        "state": _state(view, page),
        "seen": page.last_seen.isoformat(),
        "shown": outcome.shown,
        "caught": outcome.caught,
        "repeated": outcome.corrected_again,
        "overridden": outcome.overridden,
        "guarded": bool(guard and guard.mode != "off"),
        "facts": [[name, text] for name, text in _facts(view, page, guard) if text],
        "evidence": [[str(item.date or ""), item.kind, item.quote] for item in page.evidence[-EVIDENCE_SHOWN:]],
        "earlier": max(len(page.evidence) - EVIDENCE_SHOWN, 0),
        "commands": [command(verb, page.topic) for verb in verbs],
    }


def _state(view: Overview, page: Page) -> str:
    if page.topic in view.in_use:
        return "in use"
    return "to review" if waits(page) else "deprecated" if page.status == "deprecated" else "files gone"


def _facts(view: Overview, page: Page, guard: Guard | None) -> list[tuple[str, str]]:
    only = page.only
    return [
        *_protection(guard),
        *page.extra_sections.items(),
        ("Recalled by", _as_code(*page.commands, *page.files, *page.errors)),
        ("Only in", _as_code(*only.dir, *only.branch)),
        ("Also in", _as_code(page.promoted_to)),
        ("File", _as_code(view.project.store.relative(str(page.path)))),
    ]


def _protection(guard: Guard | None) -> list[tuple[str, str]]:
    if guard and guard.asks_for_review:
        return [("Guard", LOOKS_OVER)]
    if not (guard and guard.checks):
        return [("Guard", "None, so this page stops nothing.")]
    if guard.mode == "off":
        state = f"Off, so this page stops nothing ({guard.reason}). When on:"
    else:
        state = "Asks you, until it has new checks." if guard.is_provisional else _MODES[guard.mode]
    return [("Guard", state), *(("Check", f"{guard.in_words(check)}.") for check in guard.checks)]


def _as_code(*texts: str) -> str:
    return " ".join(f"`{text}`" for text in texts if text)


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items() if item}
    if isinstance(value, list):
        return list(map(_tidy, value))
    return printable(value) if isinstance(value, str) and not value.isprintable() else value
