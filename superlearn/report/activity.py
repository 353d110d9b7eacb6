"""What the trace says: when a hook last fired, and what no summarizer has read yet."""

import contextlib
import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.live.base import context, files, trace
from superlearn.pages.project import Project
from superlearn.pages.records import Record, read_records

_UNORDERED = 100  # hooks that run side by side append out of order


@dataclass
class Activity:
    last_fired: datetime.datetime | None = None
    waiting: list[Record] = field(default_factory=list)

    @property
    def events(self) -> int:
        return len(self.waiting)

    @property
    def prompts(self) -> int:
        return sum(record.event == "user:prompt" for record in self.waiting)


def read_activity(project: Project) -> Activity:
    names = files.names(project.store.path(trace.ARCHIVE))
    claimed = [project.folder / trace.ARCHIVE / name for name in names if name.startswith("processing-")]
    done = [project.folder / trace.ARCHIVE / name for name in names if name.startswith("processed-")]
    waiting = [record for path in (*claimed, Path(project.store.trace)) for record in _records(path)]
    newest = waiting or [record for path in done[-1:] for record in _records(path)]
    return Activity(
        last_fired=max([*_record_times(newest[-_UNORDERED:]), *_context_times(project)], default=None),
        waiting=waiting,
    )


def _records(path: Path) -> Iterator[Record]:
    with contextlib.suppress(FileNotFoundError):  # a summarizer renames these
        if path.is_file() and not path.is_symlink():
            yield from read_records(path)


def _record_times(records: list[Record]) -> Iterator[datetime.datetime]:
    for record in records:
        with contextlib.suppress(OverflowError, ValueError):
            yield datetime.datetime.fromisoformat(record.ts).astimezone()


def _context_times(project: Project) -> Iterator[datetime.datetime]:
    """A hook that only recalls leaves no record, but it does mark what it told."""
    folder = project.folder.joinpath(*context.FOLDER)
    for name in files.names(str(folder)):
        with contextlib.suppress(FileNotFoundError):
            yield datetime.datetime.fromtimestamp((folder / name).lstat().st_mtime).astimezone()
