"""Candidates that the live agent hands over. Only words that the user really typed make one a stated rule."""

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from superlearn.live.base.text import digest
from superlearn.memory.describe import objection
from superlearn.memory.gate import TEXT_LIMIT
from superlearn.pages.candidate import Candidate
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Avoid, Lesson, Only, Page, Phrases, Words
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.shelves import load_pages
from superlearn.upkeep.typed_prompts import find_quote, session_id, typed_prompts
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

MOST_OFFERS = 50
SIZE_LIMIT = 1 << 20


class Offer(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    action: str = Field(min_length=1, max_length=TEXT_LIMIT)
    trigger: str = ""
    why: str = ""
    tags: Words = []
    commands: Words = []
    files: Words = []
    errors: Phrases = []
    avoid: Avoid = Field(default_factory=Avoid)
    only: Only = Field(default_factory=Only)
    quote: str = Field("", max_length=TEXT_LIMIT)


def parse_offers(text: str, origin: str) -> list[Offer]:
    try:
        rows = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise SuperlearnError(f"{origin}: is not valid JSON: {error}") from error
    rows = [rows] if isinstance(rows, dict) else rows
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise SuperlearnError(f'{origin}: must be a list of objects such as {{"action": "Use pnpm."}}')
    if len(rows) > MOST_OFFERS:
        raise SuperlearnError(f"{origin}: holds {len(rows):,} candidates, over the limit of {MOST_OFFERS}")
    return [_offer(row, f"{origin}: candidate {number}") for number, row in enumerate(rows, 1)]


def _offer(row: dict[str, object], origin: str) -> Offer:
    try:
        return Offer.model_validate({key.lower(): value for key, value in row.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        raise SuperlearnError(f"{origin}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from error


def offered_candidates(project: Project, offers: list[Offer]) -> list[Candidate]:
    prompts = typed_prompts(project) if any(offer.quote for offer in offers) else []
    pages = list(load_pages(project).values()) if prompts else []
    return [_stated(offer, prompts, pages) or _inferred(project, offer) for offer in offers]


def _lesson(offer: Offer) -> dict[str, object]:
    return offer.model_dump(include=set(Lesson.model_fields))


def _inferred(project: Project, offer: Offer) -> Candidate:
    ref = digest("inferred", session_id() or str(project.today()), offer.action)
    evidence = Evidence(date=project.today(), kind="signal", ref=ref)
    origin = {"ts": project.timestamp(), "session": session_id(), "branch": project.store.branch()}
    return Candidate.model_validate({**_lesson(offer), **origin, "source": "inferred", "evidence": evidence})


def _stated(offer: Offer, prompts: list[Record], pages: list[Page]) -> Candidate | None:
    prompt, said = find_quote(offer.quote, prompts)
    if not prompt or not _backs(said, offer):
        return None
    evidence = Evidence(date=prompt.date, kind="rule", ref=prompt.ref, quote=said)
    if objection(Candidate(action=said, evidence=evidence)) == "a one-off":
        return None
    origin = prompt.model_dump(include={"ts", "session", "branch"})
    if page := _learned_from(evidence, offer, pages):
        origin |= {"relation": "supports", "target": page.topic}
    return Candidate.model_validate({**_lesson(offer), **origin, "source": "user-stated", "evidence": evidence})


def _backs(said: str, offer: Offer) -> bool:
    """A real quote about something else, or cut from the opposite rule, vouches for nothing."""
    relationship = relate_texts(offer.action, said)
    return relationship == "same" or (relationship == "unrelated" and _overlap(offer.action, offer.quote, 1 / 3))


def _learned_from(evidence: Evidence, offer: Offer, pages: list[Page]) -> Page | None:
    """The page that the summarizer has already made of these very words."""
    citing = (page for page in pages if any(item.ref == evidence.ref for item in page.evidence))
    return next((page for page in citing if page.status != "deprecated" and _covers(page, offer)), None)


def _covers(page: Page, offer: Offer) -> bool:
    return _overlap(page.action, offer.action, 0.75) and _overlap(offer.quote, page.action, 0.75)


def _overlap(text: str, other: str, share: float) -> bool:
    """Whether at least this share of what `text` speaks of is in `other`."""
    own = terms(text)
    return bool(own) and len(own & terms(other)) >= share * len(own)
