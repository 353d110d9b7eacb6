"""What all clients' transcripts share: rows that are read without holding a whole file, and the events made of them."""

import datetime
import io
import json
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from superlearn.live.base.event import Event
from superlearn.live.base.fastjson import field_of
from superlearn.live.base.store import find_store
from superlearn.pages.files import encoding_of, text_of
from superlearn.pages.git import git
from superlearn.pages.project import Project

LINE_LIMIT = 16 << 20

Row = dict[str, Any]


class Rows:
    """The JSON objects of one file. A line that is torn, too long or no object is counted and passed over."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.skipped = 0
        self.bytes_read = 0

    def __iter__(self) -> Iterator[Row]:
        with self.path.open("rb", buffering=1 << 18) as file:
            for line in _lines(file):
                self.bytes_read += (size := len(line))
                if size == LINE_LIMIT:
                    self.bytes_read += _pass_rest_of(line, file)
                    self.skipped += 1
                    continue
                try:
                    row = orjson.loads(line)
                except orjson.JSONDecodeError:
                    row = _leniently(line)
                if type(row) is dict:
                    yield row
                elif line.strip():
                    self.skipped += 1

    def first(self) -> Row:
        return next(iter(self), {})


class PastEvent(Event):
    branch = ""
    identity = ""  # of a prompt's row; a forked session's copy has the same one


class Transcript(ABC):
    """Iterating gives, in order, the events that hooks would have been given. Unknown rows are passed over."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.session = rows.path.stem[:200]
        self.origin = ""  # its client's name; no transcript shows the provider
        self.recognised = False  # whether any row was this client's
        self.folder = self.branch = self.agent = ""  # as the latest rows have shown them
        self._at, self._now = 0.0, time.time()

    @staticmethod
    @abstractmethod
    def opens_with(row: Row) -> bool:
        """Whether a file that begins so is this client's."""

    @abstractmethod
    def __iter__(self) -> Iterator[PastEvent]: ...

    def event(self, kind: str, row: object, folder: str = "") -> PastEvent:
        """Time never runs backwards within a file, so sorting by it keeps the file's order."""
        self._at = max(self._at, min(_seconds(row), self._now)) or self.rows.path.stat().st_mtime
        event = PastEvent(kind, self.session, (folder or self.folder).replace("\0", ""), self._at)
        event.origin, event.branch, event.agent = self.origin, self.branch[:200], self.agent[:200]
        return event


def oldest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted({path.resolve() for path in paths}, key=lambda path: (path.stat().st_mtime, path))


def checkouts_of(project: Project) -> set[Path]:
    listed = git(project.root, "worktree", "list", "--porcelain").splitlines() if project.store.git_folder else []
    return {project.root, project.worktree, *(Path(line[9:]) for line in listed if line.startswith("worktree "))}


def jsonl_under(folder: Path) -> list[Path]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if path.suffix.lower() == ".jsonl" and path.is_file()]


def begun_in_project(project: Project, launch_folders: dict[Path, str]) -> list[Path]:
    """The paths whose session was started in the project or its worktrees."""
    tops = checkouts_of(project) if launch_folders else set()
    ours = {folder for folder in set(launch_folders.values()) if is_part_of(project, tops, folder)}
    return [path for path, folder in launch_folders.items() if folder in ours]


def is_part_of(project: Project, tops: set[Path], folder: str) -> bool:
    if not os.path.isabs(folder):
        return False
    store = find_store(folder)
    if store and store.git_folder:
        return store.holder == project.store.holder
    return any(Path(os.path.realpath(folder)).is_relative_to(top) for top in tops)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    encoding = encoding_of(file.read(64))
    file.seek(0)
    if not encoding.startswith(("utf-16", "utf-32")):
        return iter(partial(file.readline, LINE_LIMIT), b"")
    text = io.TextIOWrapper(file, encoding, errors="replace")
    return (line.encode() for line in iter(lambda: text.readline(LINE_LIMIT // 4 - 1), ""))


def _pass_rest_of(line: bytes, file: BinaryIO) -> int:
    passed = 0
    while line and not line.endswith(b"\n"):
        passed += len(line := file.readline(1 << 20))
    return passed


def _leniently(line: bytes) -> object:
    """Unlike orjson, this takes a BOM, half an emoji and a legacy code page."""
    try:
        return json.loads(text_of(line), strict=False)
    except (ValueError, RecursionError):
        return None


def _seconds(row: object) -> float:
    try:
        moment = datetime.datetime.fromisoformat(str(field_of(row, "timestamp")))
        return (moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)).timestamp()
    except (ValueError, OverflowError):
        return 0.0
