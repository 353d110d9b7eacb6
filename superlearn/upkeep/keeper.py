"""Lessons that a program logs under a key of its own."""

from collections.abc import Mapping

from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import admit, prepare
from superlearn.memory.relation import relate
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import earned
from superlearn.pages.git import git
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository

AUTHOR = "library"


def page_for_key(pages: Mapping[str, Page], key: str) -> Page | None:
    """A key that was absorbed into a page of another name lives on among that page's cues."""
    live = [page for page in pages.values() if page.status != "deprecated"]
    return next((page for page in live if page.topic == key), None) or next((p for p in live if key in p.cues), None)


def log(project: Project, candidate: Candidate, extra_keys: dict[str, str]) -> Page | None:
    """`candidate.topic` is the key. None when the gate gives it no page."""
    with editing(project, AUTHOR) as memory:
        key = prepare(candidate).topic
        if (known := page_for_key(memory.pages, key)) and _continue_page(memory, known, prepare(candidate)):
            candidate = candidate.model_copy(update={"relation": "supports", "target": known.topic})
        verdict = admit(memory, candidate)
        page = memory.pages.get(verdict.topic) if verdict else page_for_key(memory.pages, key)
        if not page or not verdict:
            return page
        cues = page.cues if key == page.topic or key in page.cues else [*page.cues, key]
        return memory.save(page.with_(cues=cues, extra_keys=extra_keys | page.extra_keys))


def _continue_page(memory: Memory, page: Page, candidate: Candidate) -> bool:
    """One key is one lesson, and its latest wording stands, unless that would overwrite words that count for more."""
    relationship = relate(candidate, page)
    if relationship != "unrelated":
        return relationship == "same"
    logged = (verdict for verdict in memory.verdicts("topic", page.topic) if verdict.author == AUTHOR)
    if earned(candidate.source) < earned(page.source) or not any(item.action == page.action for item in logged):
        return False
    memory.save(page.with_(action=candidate.action, trigger=candidate.trigger, avoid=candidate.avoid))
    return True


def has_lost_its_files(repository: Repository, project: Project, page: Page) -> bool:
    """A file that was named today and never committed may be about to be written."""
    if not repository.files_gone(page):
        return False
    return page.last_seen < project.today() or bool(
        git(project.worktree, "log", "-1", "--format=%h", "--", *page.files)
    )
