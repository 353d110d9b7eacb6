"""Renders an overview as one HTML file that can load nothing and run only its own script."""

import base64
import functools
import hashlib
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from superlearn import __version__
from superlearn.compiler.guards import Guard
from superlearn.live.base.text import printable
from superlearn.pages.confidence import band, waits
from superlearn.pages.page import Page
from superlearn.report.inbox import KINDS, command
from superlearn.report.overview import BAND_NAMES, Overview
from superlearn.upkeep.guarding import LOOKS_OVER

_ASSETS = Path(__file__).parent / "assets"
_STYLES = ("base.css", "summary.css", "pages.css")
_SCRIPTS = ("elements.js", "page.js", "list.js")
_CODE = re.compile(r"`([^`\n]+)`")
_PLAIN_COMMAND = re.compile(r"`(superlearn [a-z_ -]+)`")
EVIDENCE_SHOWN = 40
_MODES = {"remind": "Reminds once a session, and asks you if the agent insists.", "block": "Blocks every time."}
_COPIED = ("topic", "action", "trigger", "why", "shelf", "type", "tags", "confidence", "supersedes", "superseded_by")


def render(view: Overview) -> str:
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    peak = max(max(each.corrections, each.repeats_after_shown, each.catches) for each in view.timeline.periods)
    template = _environment().get_template("report.html")
    return template.render(
        view=view,
        pages=page_data(view),
        kinds=KINDS,
        band_names=BAND_NAMES,
        axis_top=axis_top(peak),
        version=__version__,
        policy=policy,
        style=Markup(style),
        script=Markup(script),
    )


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return " · superlearn</title>".encode() in file.read(4096)


def axis_top(peak: int) -> int:
    """A round, even number at or above `peak`, so that the middle line is a whole count too."""
    scale = 10 ** (len(str(peak)) - 1)
    return int(next(step * scale for step in (2, 4, 6, 8, 10) if step * scale >= peak))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(number="{:,}".format, printable=printable, prose=_prose, commands=_PLAIN_COMMAND.findall)
    return environment


def _prose(text: str) -> Markup:
    """Text, with what stands between backticks set as code."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(printable(text)))))


def _joined(names: tuple[str, ...]) -> str:
    return "".join((_ASSETS / name).read_text("utf-8") for name in names)


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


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
