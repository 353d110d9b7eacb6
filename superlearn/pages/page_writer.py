"""Renders a change to a page onto the file's present text, so that all a person wrote in it survives."""

import re

from superlearn.pages.evidence import parse_evidence, unite
from superlearn.pages.header import edit_header, load_header, plain_key, split_header
from superlearn.pages.page import Page
from superlearn.pages.sections import OURS, Section, escape, join_sections, split_sections

_FENCE_OR_HEADING = re.compile(r"^(?= {0,3}(?:```|~~~|#))", re.MULTILINE)
_ALWAYS = ("confidence", "evidence", "last_seen", "tags")


def render(after: Page, before: Page | None = None, text: str = "") -> str:
    """Only what differs from `before` is touched, and rendering twice gives the same text."""
    header, body = split_header(text)
    old, new = before.header() if before and text else {}, after.header()
    present = set(map(plain_key, load_header(header)))
    changes = {key: new.get(key) for key in [*new, *old] if old.get(key) != new.get(key)}
    missing = {key: new[key] for key in _ALWAYS if key not in present}

    sections = split_sections(body) if text else []
    for name in OURS[:3]:
        section = _section(sections, name)
        if not (before and text) or getattr(before, name) != getattr(after, name):
            section.body = escape(getattr(after, name))
    if not text:
        sections += [Section(f"## {title}", title, escape(said)) for title, said in after.extra_sections.items()]
    _section(sections, "evidence").body = _evidence_lines(_section(sections, "evidence").body, before, after)
    if missing or changes:
        header = edit_header(header, missing | changes)
    return f"---\n{header}\n---\n{join_sections(sections)}"


def _section(sections: list[Section], name: str) -> Section:
    """The section of that name, added in its usual place if it is missing."""
    found = next((section for section in sections if section.name == name), None)
    if found is None:
        found = Section(f"## {name.title()}", name.title())
        later = (place for place, section in enumerate(sections) if section.name in OURS[OURS.index(name) :])
        sections.insert(next(later, len(sections)), found)
    return found


def _evidence_lines(body: str, before: Page | None, after: Page) -> str:
    known = {item.ref for item in before.evidence} if before else set()
    added_since = [
        item for line in body.split("\n") if line.strip() and (item := parse_evidence(line)).ref not in known
    ]
    lines = "\n".join(item.line() for item in unite(after.evidence, added_since))
    # Evidence is a set, so a code block's two fences have become one, which would swallow the sections below.
    return _FENCE_OR_HEADING.sub(r"\\", lines) if "```" in lines or "~~~" in lines else lines
