"""Instinct files: one or several small headers, each with an `id`, and a short body."""

import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.pages.header import is_switched_off, loose_header
from superlearn.pages.page import DOMAINS
from superlearn.pages.sections import split_sections
from superlearn.upkeep.importing.entry import BadRow, Entry, ImportedLesson, candidate_from


def read(path: Path, text: str) -> Iterator[Entry]:
    opening, *parts = re.split(r"(?m)^--- *$", text)
    line = opening.count("\n") + 1
    for header, body in zip(parts[::2], [*parts[1::2], ""], strict=False):
        try:
            if header.strip():
                yield _instinct(path, header[:8000], body)
        except ValueError as error:
            yield BadRow.of(path, line, error)
        line += header.count("\n") + body.count("\n")


def _instinct(path: Path, header: str, body: str) -> ImportedLesson:
    fields = {key: str(value) for key, value in loose_header(header).items()}
    if not fields.get("id"):
        raise ValueError("has no id")
    if is_switched_off(fields):
        raise ValueError("is switched off")
    sections = {section.name: section.text for section in split_sections(body)}
    bullet = re.search(r"(?im)^- action: *(.+)", body)
    domain = fields.get("domain", "").lower()
    candidate = candidate_from(
        path,
        fields.get("action") or (bullet[1] if bullet else sections.get("action")),
        "user-stated" if fields.get("source", "").lower() == "user-stated" else "observed",
        claimed=fields.get("confidence"),
        events=fields.get("evidence"),
        when=fields.get("last_validated") or fields.get("discovered"),
        topic=fields["id"].lower(),
        trigger=fields.get("trigger"),
        domain=domain if domain in DOMAINS else "",
    )
    seen = "\n".join(re.findall(r"(?im)^- evidence: *(.+)", body)) or sections.get("evidence")
    return ImportedLesson(candidate, keys={"extra_sections": {"Validation": seen}} if seen else {})
