"""Loads the three shelves as one set of pages."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from pydantic import BaseModel, ValidationError

from superlearn import __version__
from superlearn.live.base import files
from superlearn.live.base.text import digest, whole_characters
from superlearn.live.hooks.freshness import page_stamps
from superlearn.pages.confidence import accounted_evidence, with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.forgotten import load_tombstones
from superlearn.pages.page import Page, Shelf
from superlearn.pages.page_reader import read_page
from superlearn.pages.project import Project
from superlearn.pages.state import open_state

SHELVES: tuple[Shelf, ...] = get_args(Shelf)
SHELF_LIMIT = 20_000


@dataclass
class Shelves:
    on: dict[Shelf, dict[str, Page]] = field(default_factory=lambda: {shelf: {} for shelf in SHELVES})
    broken: dict[Path, str] = field(default_factory=dict)  # each message names its file

    def united(self, topic: str) -> Page | None:
        """The first shelf's wording, with the evidence of all."""
        copies = [pages[topic] for pages in self.on.values() if topic in pages]
        if not copies:
            return None
        known = {item.ref for item in accounted_evidence(copies[0])} if copies[1:] else set()
        more = [
            item for copy in copies[1:] for item in copy.evidence if item.ref not in known and item.kind != "manual"
        ]
        return with_evidence(copies[0], *more) if more else copies[0]

    def pages(self) -> dict[str, Page]:
        topics = sorted({topic for pages in self.on.values() for topic in pages})
        return {topic: page for topic in topics if (page := self.united(topic))}


class _Parsed(BaseModel):
    """Pages as last parsed. A stamp holds the file's inode and time, which a cloned repository can't know."""

    version: str = __version__
    by_stamp: dict[str, Page] = {}


def load_pages(project: Project) -> dict[str, Page]:
    """Every readable page by topic, whatever its status. Writes nothing."""
    return load_shelves(project).pages()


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


def _load_shelf(project: Project, shelf: Shelf, broken: dict[Path, str], remember: bool) -> dict[str, Page]:
    folder = project.shelf(shelf)
    stamps = page_stamps(str(folder))
    if len(stamps) > SHELF_LIMIT:
        raise SuperlearnError(f"{folder}: holds {len(stamps):,} pages, over the limit of {SHELF_LIMIT:,}")
    name, parsed = parsed_name(str(folder)), {}
    if name not in project.parsed:
        project.parsed[name] = _read_parsed(project.folder / "local" / name)
    known = project.parsed[name]
    for file_name, stamp in sorted(stamps.items()):
        key = digest(file_name, stamp)
        try:
            if whole_characters(file_name) != file_name:
                raise SuperlearnError(f"{folder / whole_characters(file_name)}: its name is not valid UTF-8; rename it")
            parsed[key] = known.get(key) or read_page(folder / file_name, shelf)
        except SuperlearnError as error:
            broken[folder / file_name] = str(error)
    if remember and parsed.keys() != known.keys():
        with contextlib.suppress(SuperlearnError, ValueError):
            content = _Parsed.model_construct(version=__version__, by_stamp=parsed).model_dump_json(exclude_unset=True)
            write_file(project.make("local") / name, content, mode=0o600, sync=False)
            project.parsed[name] = parsed
    return {page.topic: page for page in parsed.values()}


def _read_parsed(path: Path) -> dict[str, Page]:
    try:
        parsed = _Parsed.model_validate_json(files.read(str(path), 1 << 28))
    except ValidationError:
        return {}
    return parsed.by_stamp if parsed.version == __version__ else {}
