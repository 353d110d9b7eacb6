"""Forgetting: the page, and every trace of its text that superlearn keeps."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from superlearn.live.base.text import digest
from superlearn.memory.backup import known_projects
from superlearn.memory.change_log import logged_page
from superlearn.memory.coverage import Coverage
from superlearn.memory.editing import Memory, editing, refresh
from superlearn.memory.relation import relate
from superlearn.memory.still_taught import still_taught
from superlearn.pages.forgotten import load_tombstones, tombstone_for
from superlearn.pages.lookup import readable_page
from superlearn.pages.page import Page
from superlearn.pages.project import Project, project_held_by
from superlearn.pages.shelves import Shelves, load_shelves
from superlearn.pages.state import open_state
from superlearn.summarizer.claim import holding_words
from superlearn.summarizer.reading.run import merge_saved
from superlearn.summarizer.run import drain
from superlearn.upkeep.erase import erase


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
    names = list(dict.fromkeys(topics))
    missing = [name for name in names if name.lower() not in map(str.lower, shelves)]
    logged = {name: page for name in missing if (page := logged_page(project, name)) and not page.path.exists()}
    earlier = _forgotten_before(project, [name for name in missing if name not in logged])
    named = (logged.get(name) or readable_page(shelves, name) for name in names if name not in earlier)
    pages = list({page.topic: page for page in named}.values())
    taught = still_taught(project, pages)
    results = [_describe(shelves, page, taught[page.topic]) for page in pages]
    if names and not dry_run:
        personal = [shelves.on["personal"][page.topic] for page in pages if page.topic in shelves.on["personal"]]
        personal += [page for page in logged.values() if page.shelf == "personal"]
        if personal:
            project.require_home()
        others = _other_projects(project) if personal or earlier else []
        for other in others if personal else ():
            _erase_elsewhere(other, personal)
        with _at_rest(project) as memory:
            for page in logged.values():  # its file is gone, and its words are not
                memory.shelves.on[page.shelf].setdefault(page.topic, page)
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
    if copies:
        erase(memory, copies)


def _refs_it_outdated(memory: Memory, page: Page) -> list[str]:
    """With this page gone, nothing else would stop old evidence from reviving the rules that it replaced."""
    retired = (old for old in memory.pages.values() if old.status == "deprecated")
    replaced = (old for old in retired if old.superseded_by == page.topic or relate(page, old) == "reverses")
    return [item.ref for old in replaced for item in old.evidence if item.kind != "contradiction"]


def _other_projects(project: Project) -> list[Project]:
    holders = [*known_projects(project.home), project.home.resolve()]
    found = (project_held_by(holder) for holder in dict.fromkeys(holders) if str(holder) != project.store.holder)
    return [other for other in found if other.folder.is_dir()]


@contextmanager
def _at_rest(project: Project) -> Iterator[Memory]:
    """A lesson that only resembles the forgotten ones gets its page before the trace is scrubbed."""
    with holding_words(project):
        drain(project)
        with open_state(project) as state:
            merge_saved(project, state)
        with editing(project, "forget", always_rebuild=True) as memory:
            yield memory


def _erase_elsewhere(other: Project, personal: list[Page]) -> None:
    """A personal page has been quoted in other projects, and may have been taught in one."""
    with _at_rest(other) as memory:
        for page in personal:
            memory.drop_earlier_texts(page.topic)
        if gone := [page for page in personal if memory.pages.get(page.topic, page).shelf == "personal"]:
            memory.journal.tombstones |= {page.topic: tombstone_for(page, other.timestamp()) for page in gone}
            erase(memory, gone)
