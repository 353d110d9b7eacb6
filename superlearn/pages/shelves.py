"""Loads the three shelves as one set of pages. A page is built only when something asks for it."""

import contextlib
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, get_args

import orjson

from superlearn import __version__
from superlearn.live.base import files
from superlearn.live.base.cache import page_stamps
from superlearn.live.base.text import digest, whole_characters
from superlearn.pages.confidence import accounted_evidence, with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.forgotten import load_tombstones
from superlearn.pages.page import Page, Shelf
from superlearn.pages.page_reader import read_page
from superlearn.pages.project import Project
from superlearn.pages.state import open_state
from superlearn.wording.neighbours import index_terms

SHELVES: tuple[Shelf, ...] = get_args(Shelf)
SHELF_LIMIT = 20_000
_PARSED_FORMAT = f"{__version__} 3"


class Parsed(NamedTuple):
    """A page as last parsed. Its stamp holds the file's inode and time, which a cloned repository can't know."""

    stamp: str
    json: str
    terms: list[str]  # by which its neighbours find it
    flaws: list[str]


class ShelfPages(MutableMapping[str, Page]):
    """One shelf, by topic."""

    def __init__(self) -> None:
        self.parsed: dict[str, Parsed] = {}
        self.changed_files: set[str] = set()  # since the shelf was last remembered
        self._pages: dict[str, Page | None] = {}

    def add(self, topic: str, parsed: Parsed, page: Page | None = None) -> None:
        self.parsed[topic], self._pages[topic] = parsed, page

    def __getitem__(self, topic: str) -> Page:
        page = self._pages[topic] = self._pages[topic] or Page.model_validate_json(self.parsed[topic].json)
        return page

    def __setitem__(self, topic: str, page: Page) -> None:
        self.add(topic, Parsed("", "", index_terms(page), page.flaws), page)

    def __delitem__(self, topic: str) -> None:
        del self.parsed[topic], self._pages[topic]

    def __contains__(self, topic: object) -> bool:
        return topic in self._pages

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)


@dataclass
class Shelves(Mapping[str, Page]):
    """As a mapping, each topic has the first shelf's wording with the evidence of all."""

    on: dict[Shelf, ShelfPages] = field(default_factory=lambda: {shelf: ShelfPages() for shelf in SHELVES})
    broken: dict[Path, str] = field(default_factory=dict)  # each message names its file

    def __getitem__(self, topic: str) -> Page:
        copies = [pages[topic] for pages in self.on.values() if topic in pages]
        if not copies:
            raise KeyError(topic)
        known = {item.ref for item in accounted_evidence(copies[0])} if copies[1:] else set()
        more = [
            item for copy in copies[1:] for item in copy.evidence if item.ref not in known and item.kind != "manual"
        ]
        return with_evidence(copies[0], *more) if more else copies[0]

    def __contains__(self, topic: object) -> bool:
        return any(topic in pages for pages in self.on.values())

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(set[str]().union(*self.on.values())))

    def __len__(self) -> int:
        return len(set[str]().union(*self.on.values()))

    def terms(self) -> dict[str, list[str]]:
        return {topic: each.terms for pages in reversed(self.on.values()) for topic, each in pages.parsed.items()}

    def stamps(self) -> dict[str, str]:
        """For each topic, a value that changes with any of its files."""
        found = dict.fromkeys(self, "")
        for pages in self.on.values():
            for topic, each in pages.parsed.items():
                found[topic] += each.stamp
        return found

    def flaws(self) -> list[str]:
        """What is wrong in pages that load all the same."""
        parsed = ((pages, topic, each) for pages in self.on.values() for topic, each in pages.parsed.items())
        return [f"{pages[topic].path}: {flaw}" for pages, topic, each in parsed for flaw in each.flaws]


def load_pages(project: Project) -> dict[str, Page]:
    """Every readable page by topic, whatever its status. Writes nothing."""
    return dict(load_shelves(project))


def load_shelves(project: Project, *, remember: bool = False) -> Shelves:
    """With `remember`, what was parsed is kept for next time."""
    shelves = Shelves()
    for shelf in SHELVES:
        try:
            shelves.on[shelf] = _load_shelf(project, shelf, shelves.broken, remember)
        except SuperlearnError as error:
            shelves.broken[Path(project.store.shelves[shelf])] = str(error)
    if team := shelves.on["team"]:
        with open_state(project, create=False) as state:
            stones = load_tombstones(state)
        hashed = {stone.topic for stone in stones}
        for topic in [topic for topic in team if digest(topic) in hashed]:
            if any(stone.hides(team[topic]) for stone in stones):
                del team[topic]
    return shelves


def parsed_name(shelf_folder: str) -> str:
    return f"parsed-{digest(shelf_folder)}.json"


def _load_shelf(project: Project, shelf: Shelf, broken: dict[Path, str], remember: bool) -> ShelfPages:
    folder = project.shelf(shelf)
    stamps = page_stamps(str(folder))
    if len(stamps) > SHELF_LIMIT:
        raise SuperlearnError(f"{folder}: holds {len(stamps):,} pages, over the limit of {SHELF_LIMIT:,}")
    name, pages = parsed_name(str(folder)), ShelfPages()
    if name not in project.parsed:
        project.parsed[name] = project.parsed[f"saved {name}"] = _read_parsed(project.folder / "local" / name)
    known = project.parsed[name]
    for file_name, stamp in sorted(stamps.items()):
        if (parsed := known.get(file_name[:-3])) and parsed.stamp == stamp:
            pages.add(file_name[:-3], parsed)
            continue
        pages.changed_files.add(file_name)
        try:
            if whole_characters(file_name) != file_name:
                raise SuperlearnError(f"{folder / whole_characters(file_name)}: its name is not valid UTF-8; rename it")
            page = read_page(folder / file_name, shelf)
            pages.add(
                page.topic, Parsed(stamp, page.model_dump_json(exclude_unset=True), index_terms(page), page.flaws), page
            )
        except (SuperlearnError, ValueError) as error:
            broken[folder / file_name] = str(error)
    pages.changed_files |= {f"{topic}.md" for topic in known.keys() - pages.parsed.keys()}
    project.parsed[name] = dict(pages.parsed)
    if remember and pages.parsed != project.parsed[f"saved {name}"]:
        with contextlib.suppress(SuperlearnError):
            content = orjson.dumps([_PARSED_FORMAT, pages.parsed], default=tuple)
            write_file(project.make("local") / name, content, mode=0o600, sync=False)
            project.parsed[f"saved {name}"] = project.parsed[name]
    return pages


def _read_parsed(path: Path) -> dict[str, Parsed]:
    with contextlib.suppress(ValueError, TypeError, AttributeError):
        version, by_topic = orjson.loads(files.read(str(path), 1 << 28))
        if version == _PARSED_FORMAT:
            return {topic: Parsed(*row) for topic, row in by_topic.items()}
    return {}
