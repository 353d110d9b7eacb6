"""Turns each suggestion in `pending-doc-updates.md` into an edit."""

import re
from collections.abc import Iterator
from functools import partial

from superlearn.live.base.text import digest, one_line
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.errors import SuperlearnError
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.markdown import plain, sentence, with_item
from superlearn.proposals.pending import Suggestion, pending_file, suggestions
from superlearn.proposals.promotion import ACTION_LIMIT, HEADING
from superlearn.proposals.proposal import Lead, Proposal, Wording
from superlearn.proposals.site import DOCUMENT_SUFFIXES, Site

DOC_UPDATE = "Doc update"
_FROM_THE_GATE = re.compile(r'(?P<path>[^"]{1,300}?): (?P<verb>replace|add to) "(?P<old>.{1,300}?)" -> "(?P<new>.+)"')
_SUFFIX = "|".join(suffix[1:] for suffix in DOCUMENT_SUFFIXES)
_LEADING_PATH = re.compile(
    rf"(?:(?:update|in|add to) )?`?([^`:\s][^`:]{{0,300}}?\.(?:{_SUFFIX}))`?(?::| [-—–]) +", re.I
)
_PATH = re.compile(rf"(?<![\w./-])[\w./-]{{1,300}}\.(?:{_SUFFIX})\b", re.IGNORECASE)
_REQUEST = re.compile(r"^(?:add|mention|note|document|say|state)(?: that|:) +", re.IGNORECASE)
_SWAPS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:replace|change) (.{1,300}?) (?:with|by|to|->|→) (.+?)\.?",
        r"(?:it )?(?:still )?says (.{1,300}?)[,;]? "
        r"(?:but (?:it is|it's|it should be|should be)|should (?:be|say)) (.+?)\.?",
        r"([`\"].{1,300}?[`\"]) (?:->|→|should be|is now) (.+?)\.?",
    )
]
_COMPLAINT = re.compile(
    r"(?:it |still )*(?:says|mentions|remove|delete|drop|fix|rewrite|update|replace|change)\b"
    r"|.{0,200}\b(?:is|are) (?:wrong|outdated|out of date|stale)\b",
    re.IGNORECASE,
)


def doc_update_leads(site: Site) -> Iterator[Lead]:
    by_id = {digest(DOC_UPDATE, item.said + item.under)[:8]: item for item in suggestions(site.project)}
    for name, item in by_id.items():
        yield Lead(name, DOC_UPDATE, partial(_draft, site, name, item))


def _draft(site: Site, name: str, suggestion: Suggestion) -> Proposal | None:
    said = one_line(suggestion.said, ACTION_LIMIT)
    exact = _FROM_THE_GATE.fullmatch(said)
    target, new = (exact["path"], exact["new"]) if exact else _free_form(site, said, suggestion.under)
    if not target.lower().endswith(DOCUMENT_SUFFIXES):
        raise SuperlearnError(f"{PENDING_DOC_UPDATES}: {target}: is not a Markdown or text file")
    file, words = site.file(target), plain(new, ACTION_LIMIT) if exact else sentence(new, ACTION_LIMIT)
    place = _find(exact["old"], file.text) if exact else None
    if words in file.text and (not place or place[0] in words):
        return None

    def added(text: str) -> Edit:
        heading = HEADING if file.name == site.instructions else "Notes"
        return Edit(file, with_item(file.name, file.text, heading, text))

    reason, wording = f"It is waiting in {PENDING_DOC_UPDATES}.", None
    if exact and place:
        words += "." * (place[0].endswith(".") and words[-1] not in ".!?。")
        edit = Edit(file, file.text[: place.start()] + words + file.text[place.end() :])
        reason = f"A lesson {'contradicts' if exact['verb'] == 'replace' else 'says more than'} this sentence."
    elif exact:
        edit = added(words)
    elif swapped := _swap(file, new):
        edit = swapped
    elif _COMPLAINT.match(new) and (new != said or suggestion.under):
        raise SuperlearnError(
            f'{PENDING_DOC_UPDATES}: "{one_line(said, 80)}" does not name text that {file.name} has once. '
            f'Write it as: {file.name}: replace "old" -> "new"'
        )
    else:
        purpose = f"a statement for {file.name} that carries out this suggestion"
        edit, wording = added(words), Wording(purpose, words, lambda text: added(sentence(text)))
    return Proposal(
        cluster_id=name,
        class_=DOC_UPDATE,
        kind="doc-update",
        pattern=one_line(f"{file.name}: {new}", 200),
        evidence=[{"file": site.project.store.relative(str(pending_file(site.project))), "message": said}],
        rationale=reason,
        edits=[edit],
        expected_effect=f"{file.name} says what has been learned.",
        wording=wording,
        pending_line=suggestion.lines,
    )


def _free_form(site: Site, said: str, under: str) -> tuple[str, str]:
    """The document that a person's line is for, and what it should say."""
    leading = _LEADING_PATH.match(said)
    if leading and (" " not in leading[1] or site.source(leading[1])):
        return leading[1], _REQUEST.sub("", said[leading.end() :])
    for mention in _PATH.finditer(said):
        rest = said[mention.end() :]
        asking = re.match(
            r"`? (?:(?:should|must|needs to) (?:say|mention|note|state)(?: that|:)? |(?=says |still ))", rest
        )
        if asking and site.source(mention[0]):
            return mention[0], rest[asking.end() :]
    named = next((path for path in _PATH.findall(said) if site.source(path)), "")
    return under or named or site.instructions, _REQUEST.sub("", said)


def _swap(file: ProjectFile, request: str) -> Edit | None:
    """Carries out such as `says port 80, but it is 8080`, where the document has the old words exactly once."""
    asked = next(filter(None, (form.fullmatch(request) for form in _SWAPS)), None)
    if not asked:
        return None
    old, new = (re.sub(r'^[`"]([^`"]+)[`"]$', r"\1", words) for words in asked.groups())
    if new.isdigit() and re.search(r" \d+$", old):
        new = f"{old.rpartition(' ')[0]} {new}"
    places = list(re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", file.text))
    if len(places) != 1:
        return None
    return Edit(file, file.text[: places[0].start()] + plain(new) + file.text[places[0].end() :])


def _find(old: str, text: str) -> re.Match[str] | None:
    """The gate quotes a sentence without its bold marks and line breaks. One that it had to cut is not replaced."""
    words = r"\*{0,2}\s+\*{0,2}".join(r"(?:\*\*)?".join(map(re.escape, word)) for word in old.split())
    found = re.search(rf"(?<!\w){words}(?!\w)", text) if words and not old.endswith("…") else None
    if found and found[0].count("**") % 2:  # take in the other half of a bold span
        found = re.search(rf"\*\*{re.escape(found[0])}|{re.escape(found[0])}\*\*", text)
    return found
