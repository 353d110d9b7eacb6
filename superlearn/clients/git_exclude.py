"""Keeps the files that an install creates out of `git status`, through the repository's private exclude file."""

import os
from pathlib import Path

from superlearn.live.base.files import named_in
from superlearn.pages.files import write_file
from superlearn.pages.git import git_folder_of, tracked_files

_NOTE = b"# added by superlearn install"


def hide(root: Path, paths: list[Path]) -> None:
    if not (exclude := _exclude_file(root)):
        return
    data = exclude.read_bytes() if exclude.is_file() else b""
    # Going first lets `unhide` give back the same bytes, whatever the file ends in.
    added = [_lines(root, path) for path in paths if _lines(root, path) not in data]
    if added:
        exclude.parent.mkdir(exist_ok=True)
        mark = b"\xef\xbb\xbf" if data.startswith(b"\xef\xbb\xbf") else b""
        write_file(exclude, mark + b"".join(added) + data.removeprefix(mark))


def unhide(root: Path, paths: list[Path]) -> None:
    exclude = _exclude_file(root)
    if exclude and exclude.is_file():
        data = exclude.read_bytes()
        for path in paths:
            data = data.replace(_lines(root, path), b"")
        write_file(exclude, data)


def is_tracked(root: Path, path: Path) -> bool:
    return bool(tracked_files(root, path.relative_to(root).as_posix()))


def _lines(root: Path, path: Path) -> bytes:
    return _NOTE + b"\n/" + os.fsencode(path.relative_to(root).as_posix()) + b"\n"


def _exclude_file(root: Path) -> Path | None:
    git_folder = git_folder_of(root)
    return git_folder and Path(named_in(str(git_folder), "commondir"), "info", "exclude").resolve()
