"""Turns each line of `pending-doc-updates.md` into an edit."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.files import read_text, refuse_links
from superlearn.knowledge.journal import PENDING_DOC_UPDATES
from superlearn.knowledge.project import Project
from superlearn.live.text import digest, one_line
from superlearn.upkeep.proposals.edit import Edit
from superlearn.upkeep.proposals.markdown import plain, sentence, under_heading
from superlearn.upkeep.proposals.promotion import ACTION_LIMIT, HEADING
from superlearn.upkeep.proposals.proposal import Lead, Proposal, Wording
from superlearn.upkeep.proposals.site import DOCUMENT_SUFFIXES, Site

DOC_UPDATE = "Doc update"
_MARKER = re.compile(r"^(?:(?:[-*+]|\d+[.)]) +)?(?:\[ \] +)?(?:\[?\d{4}-\d\d-\d\d\]?:? +(?:[-—] )?)?")
_NO_SUGGESTION = re.compile(r"#|<!--|[<>|]{7}|[-=]{3,}$|[-*+] \[[xX]\]|$")
_FROM_THE_GATE = re.compile(r'(?P<path>[^"]{1,300}?): (?P<verb>replace|add to) "(?P<old>.{1,300}?)" -> "(?P<new>.+)"')
_SUFFIX = "|".join(suffix[1:] for suffix in DOCUMENT_SUFFIXES)
_LEADING_PATH = re.compile(
    rf"(?:(?:update|in|add to) )?`?([^`:\s][^`:]{{0,300}}?\.(?:{_SUFFIX}))`?(?::| [-—–]) +", re.I
)
_PATH = re.compile(rf"(?<![\w./-])[\w./-]{{1,300}}\.(?:{_SUFFIX})\b", re.IGNORECASE)
_REQUEST = re.compile(r"^(?:add|mention|note|document|say|state)(?: that|:) +", re.IGNORECASE)


def pending_file(project: Project) -> Path:
    return refuse_links(project.shelf("project") / PENDING_DOC_UPDATES, project.root)


def doc_update_leads(site: Site) -> Iterator[Lead]:
    path = pending_file(site.project)
    for line in dict.fromkeys(map(str.strip, read_text(path, 1 << 20).split("\n") if path.exists() else [])):
        if not _NO_SUGGESTION.match(line):
            name = digest(DOC_UPDATE, one_line(_MARKER.sub("", line)))[:8]
            yield Lead(name, DOC_UPDATE, partial(_draft, site, name, line))


def _draft(site: Site, name: str, line: str) -> Proposal | None:
    said = one_line(_MARKER.sub("", line), ACTION_LIMIT)
    exact = _FROM_THE_GATE.fullmatch(said)
    target, new = (exact["path"], exact["new"]) if exact else _free_form(site, said)
    if not target.lower().endswith(DOCUMENT_SUFFIXES):
        raise SuperlearnError(f"{PENDING_DOC_UPDATES}: {target}: is not a Markdown or text file")
    file, words = site.file(target), plain(new, ACTION_LIMIT) if exact else sentence(new, ACTION_LIMIT)
    place = _find(exact["old"], file.text) if exact else None
    if words in file.text and (not place or place[0] in words):
        return None

    def added(text: str) -> Edit:
        return Edit(file, under_heading(file.text, HEADING, f"- {text}"))

    if place and exact:
        words += "." * (place[0].endswith(".") and words[-1] not in ".!?。")
        edit = Edit(file, file.text[: place.start()] + words + file.text[place.end() :])
        reason = f"A lesson {'contradicts' if exact['verb'] == 'replace' else 'says more than'} this sentence."
    else:
        edit, reason = added(words), f"It is waiting in {PENDING_DOC_UPDATES}."
    purpose = f"a statement for {file.name} that carries out this suggestion"
    return Proposal(
        cluster_id=name,
        class_=DOC_UPDATE,
        kind="doc-update",
        pattern=one_line(f"{file.name}: {new}", 200),
        evidence=[{"file": site.project.store.relative(str(pending_file(site.project))), "message": said}],
        rationale=reason,
        edits=[edit],
        expected_effect=f"{file.name} says what has been learned.",
        wording=None if exact else Wording(purpose, words, lambda text: added(sentence(text))),
        pending_line=line,
    )


def _free_form(site: Site, said: str) -> tuple[str, str]:
    """The document that a person's line is for, and what it should say."""
    leading = _LEADING_PATH.match(said)
    if leading and (" " not in leading[1] or site.source(leading[1])):
        return leading[1], _REQUEST.sub("", said[leading.end() :])
    for mention in _PATH.finditer(said):
        asking = re.match(r"`? (?:should|must|needs to) (?:say|mention|note|state)(?: that|:)? ", said[mention.end() :])
        if asking and site.source(mention[0]):
            return mention[0], said[mention.end() + asking.end() :]
    named = next((path for path in _PATH.findall(said) if site.source(path)), "")
    return named or site.instructions, _REQUEST.sub("", said)


def _find(old: str, text: str) -> re.Match[str] | None:
    """The gate quotes a sentence without its bold marks and line breaks. One that it had to cut is not replaced."""
    words = r"\*{0,2}\s+\*{0,2}".join(r"(?:\*\*)?".join(map(re.escape, word)) for word in old.split())
    found = re.search(rf"(?<!\w){words}(?!\w)", text) if words and not old.endswith("…") else None
    if found and found[0].count("**") % 2:  # take in the other half of a bold span
        found = re.search(rf"\*\*{re.escape(found[0])}|{re.escape(found[0])}\*\*", text)
    return found
