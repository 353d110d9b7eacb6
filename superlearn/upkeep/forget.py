"""Forgetting: the page, and every trace of its text that superlearn keeps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from superlearn.compiler.outcomes import forget_outcomes
from superlearn.live.base.text import digest
from superlearn.memory.backup import known_projects
from superlearn.memory.coverage import Coverage
from superlearn.memory.editing import Memory, editing, refresh
from superlearn.memory.relation import relate
from superlearn.memory.still_taught import still_taught
from superlearn.pages.evidence import without_quote
from superlearn.pages.forgotten import load_tombstones, tombstone_for
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project, find_project
from superlearn.pages.shelves import Shelves, load_shelves
from superlearn.pages.state import open_state
from superlearn.summarizer.claim import single_flight
from superlearn.summarizer.run import drain
from superlearn.upkeep.erase import erase
from superlearn.upkeep.scrubbing import Scrubber

_WAIT_SECONDS = 180  # a running summarizer holds text that it would write back


@dataclass(frozen=True)
class Forgotten:
    topic: str
    action: str
    deleted: list[str]  # page files
    team_file: str  # stays in git, hidden from this user
    still_taught: list[Coverage]


def forget(project: Project, topics: Iterable[str], *, dry_run: bool = False) -> list[Forgotten]:
    """An unknown topic is an error, and then nothing is forgotten. Never call this inside `editing`.

    A topic that was forgotten before comes back with no action, and whatever a killed run left of it goes.
    """
    if project.folder.is_dir() and not dry_run:
        with editing(project, "forget"):  # finishes an interrupted edit, which may make or remove these very pages
            pass
    shelves = load_shelves(project)
    known, names = shelves, list(dict.fromkeys(topics))
    earlier = _forgotten_before(project, [name for name in names if name.lower() not in map(str.lower, known)])
    named = (page_named(known, name) for name in names if name not in earlier)
    pages = list({page.topic: page for page in named}.values())
    taught = still_taught(project, pages)
    results = [_describe(shelves, page, taught[page.topic]) for page in pages]
    if names and not dry_run:
        personal = [shelves.on["personal"][page.topic] for page in pages if page.topic in shelves.on["personal"]]
        others = _other_projects(project) if personal or earlier else []
        for other in others if personal else ():
            _erase_elsewhere(other, personal)
        with single_flight(project, _WAIT_SECONDS):
            drain(project)  # so that a lesson that only resembles these has its page before the trace is scrubbed
            with editing(project, "forget", always_rebuild=True) as memory:
                _remove(memory, [page.topic for page in pages if page.topic in memory.pages])
        for other in others:
            refresh(other)
    return results + [Forgotten(name, "", [], "", []) for name in earlier]


def _forgotten_before(project: Project, names: list[str]) -> list[str]:
    with open_state(project, create=False) as state:
        hashed = {stone.topic for stone in load_tombstones(state)}
    return [name for name in names if digest(name) in hashed and not (project.shelf("project") / f"{name}.md").exists()]


def _describe(shelves: Shelves, page: Page, taught: list[Coverage]) -> Forgotten:
    files = {shelf: str(pages[page.topic].path) for shelf, pages in shelves.on.items() if page.topic in pages}
    team_file = files.pop("team", "")
    return Forgotten(page.topic, page.action, list(files.values()), team_file, taught)


def _remove(memory: Memory, topics: list[str]) -> None:
    """The text goes before the page does, so that a forget that was killed can be run again."""
    copies = [pages[topic] for pages in memory.shelves.on.values() for topic in topics if topic in pages]
    for topic in topics:
        outdated = _refs_it_outdated(memory, memory.pages[topic])
        memory.remove(topic)
        memory.journal.tombstones[topic].refs += outdated
        forget_outcomes(memory.state, topic)
    if copies:
        _erase(memory, copies)


def _refs_it_outdated(memory: Memory, page: Page) -> list[str]:
    """With this page gone, nothing else would stop old evidence from reviving the rules that it replaced."""
    retired = (old for old in memory.pages.values() if old.status == "deprecated")
    replaced = (old for old in retired if old.superseded_by == page.topic or relate(page, old) == "reverses")
    return [item.ref for old in replaced for item in old.evidence if item.kind != "contradiction"]


def _erase(memory: Memory, gone: list[Page]) -> None:
    topics = {page.topic for page in gone}
    scrubber = Scrubber(gone, (page for page in memory.pages.values() if page.topic not in topics))
    for shelf in ("project", "personal"):
        for page in [page for topic, page in memory.shelves.on[shelf].items() if topic not in topics]:
            memory.save(_without_mentions(page, scrubber), page.shelf)
    erase(memory.project, memory.state, scrubber)


def _without_mentions(page: Page, scrubber: Scrubber) -> Page:
    """Another page may link to a forgotten one, or quote the prompt that taught both."""
    why = page.why
    for link in (re.escape(f"[[{topic}]]") for topic in scrubber.topics if f"[[{topic}]]" in page.why):
        why = re.sub(rf" ?See {link}\.|{link} and | and {link}|{link}", "", why).strip()
    names = {key: "" for key in ("supersedes", "superseded_by") if getattr(page, key) in scrubber.topics}
    evidence = [
        without_quote(item) if item.ref in scrubber.refs and scrubber.prose(item.quote) != item.quote else item
        for item in page.evidence
    ]
    return page.with_(why=why, evidence=evidence, **names)


def _other_projects(project: Project) -> list[Project]:
    found = (find_project(root) for root in known_projects(project.home) if root != project.root)
    return [other for other in found if other.folder.is_dir()]


def _erase_elsewhere(other: Project, personal: list[Page]) -> None:
    """A personal page has been quoted in other projects, and may have been taught in one."""
    with single_flight(other, _WAIT_SECONDS), editing(other, "forget") as memory:
        if gone := [page for page in personal if memory.pages.get(page.topic, page).shelf == "personal"]:
            memory.journal.tombstones |= {page.topic: tombstone_for(page, other.timestamp()) for page in gone}
            _erase(memory, gone)
