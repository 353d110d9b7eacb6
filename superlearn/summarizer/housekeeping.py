"""Keeps the store under its caps."""

import contextlib
import shutil
from pathlib import Path
from typing import NamedTuple

from superlearn.live.base import context, notices, trace
from superlearn.live.base.cache import page_stamps
from superlearn.live.base.store import WAITING
from superlearn.live.hooks import handoff
from superlearn.memory import change_log
from superlearn.pages.files import refuse_links
from superlearn.pages.project import Project

_DAY = 86_400


class Cap(NamedTuple):
    folder: tuple[str, ...]
    pattern: str
    days: float
    megabytes: float
    files: int


_UNFINISHED_WRITES = ((), ("local",), ("spec", "learnings"), context.FOLDER, (handoff.FOLDER,), notices.FOLDER)
CAPS = (
    Cap((trace.ARCHIVE,), "processed-*.jsonl", days=30, megabytes=20, files=500),
    Cap(context.FOLDER, "*", days=30, megabytes=4, files=600),
    Cap((handoff.FOLDER,), "*.md", days=30, megabytes=2, files=100),
    Cap(change_log.FOLDER, "*.md", days=400, megabytes=8, files=400),
    Cap(notices.FOLDER, "*.news", days=14, megabytes=1, files=16),
    *(Cap(folder, ".superlearn-*.tmp", days=1 / 24, megabytes=1000, files=1000) for folder in _UNFINISHED_WRITES),
)


def tidy(project: Project) -> None:
    for cap in CAPS:
        folder = refuse_links(project.folder.joinpath(*cap.folder), project.root)
        with contextlib.suppress(FileNotFoundError):  # a hook got there first; the next run finishes the job
            _trim(list(folder.glob(cap.pattern)), cap, project.now().timestamp())
    _drop_abandoned_stand_ins(project)


def _drop_abandoned_stand_ins(project: Project) -> None:
    """Those of empty folders that nobody came back to, where no summarizer will run again. One with pages stays."""
    oldest = project.now().timestamp() - CAPS[0].days * _DAY
    for folder in project.home.glob(f"projects/*/{WAITING}"):
        with contextlib.suppress(OSError):
            is_old = max(path.lstat().st_mtime for path in (folder, *folder.glob("*"))) < oldest
            if is_old and folder.resolve() != project.folder and not page_stamps(str(folder / "spec" / "learnings")):
                shutil.rmtree(folder)


def _trim(paths: list[Path], cap: Cap, now: float) -> None:
    """The newest file stays whatever its size, so that the last batch can be inspected."""
    total = 0
    statuses = sorted(((path.lstat(), path) for path in paths), key=lambda pair: pair[0].st_mtime, reverse=True)
    for place, (status, path) in enumerate(statuses):
        total += status.st_size
        too_much = place >= cap.files or (place and total > cap.megabytes * 2**20)
        if (too_much or now - status.st_mtime > cap.days * _DAY) and not path.is_dir():
            path.unlink()
