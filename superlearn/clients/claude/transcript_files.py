"""Finds transcripts, and reads their lines without ever holding a whole file."""

import io
import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from superlearn.clients.claude.places import config_folder
from superlearn.live.base.store import find_store
from superlearn.live.clients.claude_files import SLUG_LIMIT, slug_of
from superlearn.pages.errors import SuperlearnError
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


def transcripts_at(paths: list[Path]) -> list[Path]:
    """The given files and those under the given folders, with their subagents' files."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            found += _under(path)
        elif path.is_file():
            found += [path, *_under(path.with_suffix("") / "subagents")]
        else:
            raise SuperlearnError(
                f"{path}: {'is not a regular file' if path.exists() else 'no such file or directory'}"
            )
    return sorted(dict.fromkeys(path.resolve() for path in found), key=lambda path: (path.stat().st_mtime, path))


def transcripts_of(project: Project) -> list[Path]:
    """Of sessions started anywhere in the project or its worktrees."""
    listed = git(project.root, "worktree", "list", "--porcelain").splitlines() if project.store.git_folder else []
    tops = {project.root, project.worktree, *(Path(line[9:]) for line in listed if line.startswith("worktree "))}
    slugs = tuple(slug_of(top)[:SLUG_LIMIT].lower() for top in tops)
    folders = [folder for folder in transcript_folder().glob("*/") if folder.name.lower().startswith(slugs)]
    own = [folder.resolve() for folder in folders if folder.name in map(slug_of, tops)]

    def is_ours(path: Path) -> bool:
        # `app-two` and `app/two` have one slug, so only the folder that a file names can tell.
        begun_in = _first_folder(path)
        home = next((folder.name for folder in own if folder in path.parents), "")
        # When a project moves, people move its transcripts along, and those still name the old folder.
        was_moved_here = home and begun_in and not slug_of(Path(begun_in)).lower().startswith(home.lower())
        return bool(was_moved_here) or _is_part_of(project, tops, begun_in)

    return list(filter(is_ours, transcripts_at(folders)))


def transcript_folder() -> Path:
    return config_folder() / "projects"


def _under(folder: Path) -> list[Path]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if path.suffix.lower() == ".jsonl" and path.is_file()]


def _first_folder(path: Path) -> str:
    try:
        return next((row["cwd"] for row in Rows(path) if isinstance(row.get("cwd"), str)), "").replace("\0", "")
    except OSError:
        return ""


def _is_part_of(project: Project, tops: set[Path], folder: str) -> bool:
    if not os.path.isabs(folder):
        return False
    store = find_store(folder)
    if store and store.git_folder:
        return store.root == project.store.root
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
