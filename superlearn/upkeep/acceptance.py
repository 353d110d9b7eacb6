"""What a person's yes does: to a page that waits for one, and to a page that has helped."""

from collections.abc import Mapping, Sequence

from superlearn.live.base.text import digest
from superlearn.memory.editing import editing
from superlearn.memory.gate import TEXT_LIMIT, prepare
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import RECALLED, waits, with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.summarizer.reading.wishes import is_wish, wished_refs


def waiting_pages(project: Project, names: Sequence[str] = ()) -> list[Page]:
    """Those that are named, or else all of them, newest first."""
    pages = load_pages(project)
    if names:
        return list({page.topic: page for page in (_waiting_page(pages, name) for name in names)}.values())
    return sorted(filter(waits, pages.values()), key=lambda page: page.last_seen, reverse=True)


def _waiting_page(pages: Mapping[str, Page], name: str) -> Page:
    page = page_named(pages, name)
    if not waits(page):
        raise SuperlearnError(f"{page.topic} is not waiting for review; `superlearn show {page.topic}` prints it")
    return page


def accept(project: Project, topics: list[str], action: str | None = None) -> list[Page]:
    """Makes the pages active and recallable, with `action` as their new wording if given. All of them, or none."""
    if action is not None and len(action) > TEXT_LIMIT:
        raise SuperlearnError(f"the action is {len(action):,} characters, over the limit of {TEXT_LIMIT:,}")
    with editing(project, "review") as memory:
        pages = {page.topic: page for page in (_waiting_page(memory.pages, topic) for topic in topics)}
        wished = wished_refs(memory.state)
        return [memory.save_own(_accepted(page, action, project, is_wish(page, wished))) for page in pages.values()]


def _accepted(page: Page, action: str | None, project: Project, as_rule: bool) -> Page:
    ref = digest("review", page.topic, str(len(page.evidence)))
    yes = Evidence(
        date=project.today(), kind="rule" if as_rule else "confirmation", ref=ref, quote="accepted in review"
    )
    if action is not None:
        page = _reworded(page, Candidate(action=action, evidence=yes, source="user-stated"))
    if page.confidence < RECALLED:
        confirmed = with_evidence(page, yes)
        # Contradictions can outweigh one confirmation, but not a person's decision.
        ruling = yes.model_copy(update={"kind": "manual", "worth": RECALLED, "count": confirmed.evidence_count})
        page = confirmed if confirmed.confidence >= RECALLED else with_evidence(page, ruling)
    return page.with_(status="active", source="user-stated" if as_rule else page.source)


def _reworded(page: Page, wording: Candidate) -> Page:
    """The guard follows the new words, or it would go on stopping what the old ones forbade."""
    wording = prepare(wording)
    if not wording.action:
        raise SuperlearnError("the action is empty")
    commands = list(dict.fromkeys([*page.commands, *wording.commands]))
    only = page.only_for_ban_of(wording)
    return page.with_(action=wording.action, avoid=wording.avoid, only=only, commands=commands, source=wording.source)


def reinforce(project: Project, topic: str, author: str = "reinforce") -> Page:
    """Raises the page's rank and freshens it. Confidence stays, since that comes from events alone."""
    with editing(project, author) as memory:
        page = page_named(memory.pages, topic)
        if page.status == "deprecated":
            successor = f" by {page.superseded_by}" if page.superseded_by else ""
            raise SuperlearnError(f"{page.topic} has been retired{successor}; teach it again if it holds")
        ref = digest("reinforced", page.topic, project.timestamp(), str(page.reinforcements))
        helped = with_evidence(page, Evidence(date=project.today(), kind="reinforced", ref=ref))
        return memory.save_own(helped)
