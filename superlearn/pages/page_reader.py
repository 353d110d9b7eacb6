"""Reads a page as a person may have saved it."""

import datetime
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from superlearn.pages import confidence
from superlearn.pages.checks import parse_checks
from superlearn.pages.dates import parse_date
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence, parse_evidence, unite
from superlearn.pages.files import read_text
from superlearn.pages.header import load_header, plain_key, split_header
from superlearn.pages.page import OPTIONAL_KEYS, Page, Shelf
from superlearn.pages.sections import OURS, split_sections

PAGE_LIMIT = 1 << 20
CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)

_KEYS = ("confidence", "evidence", "last_seen", "tags", *OPTIONAL_KEYS)
_CHOICES = ("type", "domain", "source", "status", "guard", "agent")
_IN_WORDS = {"high": confidence.STRONG, "medium": confidence.RECALLED, "low": confidence.TENTATIVE}


def read_page(path: Path, shelf: Shelf) -> Page:
    if path.is_symlink() and shelf != "personal":
        raise SuperlearnError(f"{path}: is a symbolic link, and superlearn never goes through one")
    return parse_page(read_text(path, PAGE_LIMIT), path, shelf)


def parse_page(text: str, path: Path, shelf: Shelf) -> Page:
    try:
        return _page(text, path, shelf)
    except ValidationError as error:
        problem = error.errors()[0]
        raise SuperlearnError(f"{path}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from error
    except ValueError as error:
        raise SuperlearnError(f"{path}: {error}") from error


def parse_confidence(value: object) -> float:
    """0.7, 0,7, 70%, 7 and 7/10 are all the same."""
    text = str(value).strip().lower().replace(",", ".")
    if text in _IN_WORDS:
        return _IN_WORDS[text]
    if match := re.fullmatch(r"(\d{0,3}\.?\d{1,20}) *(%|/ *10)?", text):
        number = float(match[1])
        scale = 100 if match[2] == "%" or number > 10 else 10 if match[2] or number > 1 else 1
        if number <= scale:
            return round(number / scale, 4)
    raise ValueError(f"confidence {str(value)[:40]!r} is not a number from 0 to 1")


def _page(text: str, path: Path, shelf: Shelf) -> Page:
    if CONFLICT_MARKER.search(text):
        raise ValueError("holds a git conflict; `superlearn index` repairs it")
    header, body = split_header(text)
    written, sections = load_header(header), split_sections(body)
    fields = {key: value for key, value in _tidied(written).items() if key in _KEYS}
    said = {name: "\n\n".join(section.text for section in sections if section.name == name).strip() for name in OURS}
    if not said["action"]:
        raise ValueError("has no Action")
    lines = [line for section in sections if section.name == "evidence" for line in section.body.split("\n")]
    evidence = unite(parse_evidence(line) for line in lines if line.strip())
    checks, flaws = parse_checks(fields.get("checks") or [])
    known = [key for key in _KEYS if key != "checks" or not flaws]  # with a flaw, it is also kept as it was written
    return Page.model_validate(
        {
            **fields,
            **said,
            **_standing(fields, evidence, path),
            "topic": path.stem.encode("utf-8", "replace").decode(),
            "checks": checks,
            "flaws": flaws,
            "shelf": shelf,
            "path": path,
            "evidence": evidence,
            "extra_keys": {key: _typed(value) for key, value in written.items() if plain_key(key) not in known},
            "extra_sections": {s.title: s.text for s in sections if s.title and s.text and s.name not in OURS},
        }
    )


def _standing(fields: dict[str, Any], evidence: list[Evidence], path: Path) -> dict[str, object]:
    """The header stands as written. What it leaves out follows the evidence; with none, a person stated the rule."""
    recorded = any(item.kind != "note" for item in evidence)
    derived = confidence.confidence(evidence) if recorded else confidence.STATED
    count = str(fields.get("evidence", ""))
    seen = parse_date(fields.get("last_seen", confidence.last_seen(evidence)))
    if seen is None:
        raise ValueError(f"last_seen {str(fields['last_seen'])[:40]!r} is not one certain date; write it as YYYY-MM-DD")
    if seen == datetime.date.min:
        seen = datetime.date.fromtimestamp(path.stat().st_mtime) if path.exists() else datetime.date.today()
    return {
        "confidence": parse_confidence(fields.get("confidence", derived)),
        "evidence_count": int(count) if re.fullmatch(r"[0-9]{1,9}", count) else confidence.event_count(evidence),
        "last_seen": seen,
    }


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for written_key, value in values.items():
        key = plain_key(written_key)
        if value in ("", "~", "null"):
            continue
        if key in ("avoid", "only") and not isinstance(value, dict):
            value = {"commands" if key == "avoid" else "dir": value}
        if key in _CHOICES and isinstance(value, str):
            value = plain_key(value).replace("_", "-")
        tidy[key] = (
            "off" if (key, value) == ("guard", "false") else _tidied(value) if isinstance(value, dict) else value
        )
    return tidy


def _typed(value: Any) -> Any:
    """Whole numbers and booleans among a person's own keys; anything that could be misread stays text."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if re.fullmatch(r"-?(?:0|[1-9][0-9]{0,14})", value):
        return int(value)
    return {"true": True, "false": False}.get(value, value)
