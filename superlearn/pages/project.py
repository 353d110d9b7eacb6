"""A project as the library sees it: its store, settings and clock."""

import datetime
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from superlearn.live.base import trace, tracked
from superlearn.live.base.cache import user_token
from superlearn.live.base.files import named_in
from superlearn.live.base.store import FOLDER, Store, find_store, user_home
from superlearn.live.base.text import whole_characters
from superlearn.pages.config import Config, load_config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import locked, refuse_links, write_file
from superlearn.pages.git import git, tracked_files
from superlearn.pages.page import Shelf

OUTSIDE_SANDBOX = "if your agent ran this in its sandbox, run it again in your own terminal"
_PASSING_TOKEN = os.urandom(16).hex()  # where none can be stored; the next hook then has the cache built again


def _system_time() -> datetime.datetime:
    return datetime.datetime.now().astimezone()


@dataclass
class Project:
    store: Store
    now: Callable[[], datetime.datetime] = _system_time
    parsed: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False, compare=False)  # kept by `shelves`

    def __post_init__(self) -> None:
        for path in (self.store.root, self.store.worktree, self.store.home):
            if whole_characters(path) != path:
                raise SuperlearnError(f"{whole_characters(path)}: this path is not valid UTF-8; rename the folder")

    @property
    def root(self) -> Path:
        """The main checkout."""
        return Path(self.store.root)

    @property
    def worktree(self) -> Path:
        return Path(self.store.worktree)

    @property
    def folder(self) -> Path:
        return Path(self.store.folder)

    @property
    def home(self) -> Path:
        return Path(self.store.home)

    @cached_property
    def config(self) -> Config:
        return load_config(self.home / "config.toml", self.store)

    @cached_property
    def first_commit(self) -> str:
        """What every whole clone of a repository has in common; "" where there is none."""
        listed = self.store.git_folder and git(self.root, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
        return listed.strip()

    @cached_property
    def tracked_records(self) -> list[str]:
        """The private files of the store that git tracks. They may have come with a clone, so none is believed."""
        if not (self.store.git_folder and self.folder.is_dir()):
            return []
        return list(filter(tracked.is_private, tracked_files(Path(self.store.holder), FOLDER)))

    @property
    def may_be_split(self) -> bool:
        """Whether `summarizer.gathering` has anything to look at."""
        store = self.store
        is_usual = not store.git_folder or os.path.basename(named_in(store.git_folder, "commondir")) == ".git"
        return not is_usual or os.path.isdir(store.waiting().folder)

    def today(self) -> datetime.date:
        return self.now().date()

    def timestamp(self) -> str:
        return trace.timestamp(self.now().timestamp())

    def make(self, *parts: str) -> Path:
        """Create a folder of the store, through no link."""
        try:
            return Path(self.store.make(*parts))
        except OSError as error:
            raise SuperlearnError(f"{error.filename or self.folder}: {error.strerror}") from error

    def make_home(self, *parts: str) -> Path:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.home.joinpath(*parts).mkdir(parents=True, exist_ok=True)
        return self.home.joinpath(*parts)

    def shelf(self, name: Shelf) -> Path:
        folder = Path(self.store.shelves[name])
        return folder if name == "personal" else refuse_links(folder, self.worktree if name == "team" else self.root)

    def make_shelf(self, name: Shelf) -> Path:
        if name == "personal":
            return self.make_home("learnings")
        return Path(Store(self.store.worktree).make("team")) if name == "team" else self.make("spec", "learnings")

    def token(self) -> str:
        """Marks the derived files that this user wrote. One that came with a clone can't carry it."""
        if not user_token(self.store) and self.can_write_home():
            with locked(self.home / "home.lock", 10):
                if not user_token(self.store):
                    write_file(self.home / "token", os.urandom(16).hex(), mode=0o600)
        return user_token(self.store) or _PASSING_TOKEN

    def can_write_home(self) -> bool:
        """A client's sandbox leaves only the project writable, and some show that only when a file is opened."""
        try:
            os.close(os.open(self.make_home() / "home.lock", os.O_WRONLY | os.O_CREAT, 0o644))
        except OSError:
            return False
        return True

    def require_home(self) -> None:
        if not self.can_write_home():
            raise SuperlearnError(f"{self.home}: can't be written, so nothing was changed; {OUTSIDE_SANDBOX}")


def _has_store(store: Store) -> bool:
    return os.path.isdir(store.folder) or os.path.isdir(store.waiting().folder)


def project_held_by(holder: Path) -> Project:
    """For one of the known projects. A bare repository's folder may lie in another project."""
    store = find_store(str(holder))
    return Project(store if store and store.worktree == str(holder) else Store(str(holder)))


def find_project(folder: Path, *, or_personal: bool = False) -> Project:
    """The project around `folder`. With `or_personal`, the home directory gives one that has only personal pages."""
    if not folder.is_dir():
        raise SuperlearnError(f"{folder}: no such directory")
    store = find_store(str(folder))
    if store and not store.git_folder:
        # Outside git, a store further up marks the directory that Claude Code was launched in.
        above = (path for path in (Path(store.root), *Path(store.root).parents) if _has_store(Store(str(path))))
        store = find_store(str(next(above, folder))) or store
    if store and store.is_waiting and not store.git_folder and not os.path.isdir(store.folder):
        store = Store(store.root)  # only hooks, which nobody asked, keep an empty folder empty
    if store:
        return Project(store)
    if or_personal:
        project = Project(Store(os.path.realpath(user_home())))
        project.make_home()
        return project
    raise SuperlearnError(f"{folder.resolve()}: is not a project; run this inside one, or pass -C DIR")
