"""The single-flight claim on the trace."""

import contextlib
import re
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from superlearn.live.base import files, trace
from superlearn.live.hooks.nudge import update_state
from superlearn.pages.files import locked
from superlearn.pages.project import Project

MARKER = "learn-summarizer.lock"
LOCK_FILE = "summarizer.lock"
_HELD: ContextVar[tuple[Path, ...]] = ContextVar("held", default=())


@contextlib.contextmanager
def single_flight(project: Project, seconds: float) -> Iterator[None]:
    """The directory only shows that a run is on. The OS lock decides, so a killed run locks nobody out."""
    with locked(project.make("local") / LOCK_FILE, seconds):
        marker = project.folder / MARKER
        if marker.is_symlink() or marker.is_file():
            marker.unlink()
        marker.mkdir(exist_ok=True)
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                marker.rmdir()


@contextlib.contextmanager
def holding_words(project: Project) -> Iterator[None]:
    """Held from reading the user's words until all that comes of them is written, so `forget` never falls between.

    Take it before the page lock, and never across a model call.
    """
    if project.folder in (held := _HELD.get()):
        yield
        return
    with locked(project.make("local") / "words.lock", 180):
        _HELD.set((*held, project.folder))
        try:
            yield
        finally:
            _HELD.set(held)


def claim(project: Project) -> list[Path]:
    """The snapshots that an earlier run left, oldest first; without any, the active trace as a new one."""
    if project.tracked_records:
        return []
    archive, active = project.make(trace.ARCHIVE), Path(project.store.trace)
    left = [path for path in sorted(archive.glob("processing-*.jsonl")) if _is_plain_file(path)]
    if left or not _is_plain_file(active) or not files.size(str(active)):
        return left
    stamp = re.sub(r"[-:.]", "", project.timestamp())
    while any(archive.glob(f"*-{stamp}.jsonl")):
        stamp += "0"
    with locked(project.make("local") / trace.LOCK_FILE, 10):
        return [active.rename(archive / f"processing-{stamp}.jsonl")]


def finish(project: Project, snapshot: Path) -> None:
    """Call only after every write has succeeded."""
    snapshot.replace(snapshot.with_name(snapshot.name.replace("processing-", "processed-", 1)))
    update_state(project.store, lastSummaryTs=project.timestamp(), nudgedAt=None)


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()
