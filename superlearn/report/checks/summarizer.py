"""Whether recorded work is getting learned."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from superlearn.live.base import files, trace
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.files import LockBusyError, locked
from superlearn.pages.project import Project
from superlearn.summarizer.claim import LOCK_FILE, MARKER

_LONGEST_RUN_SECONDS = 1800


def check(project: Project) -> Iterator[Fault]:
    marker = project.folder / MARKER
    if _is_running(project):
        if marker.exists() and project.now().timestamp() - marker.stat().st_mtime > _LONGEST_RUN_SECONDS:
            fix = "end the `python -m superlearn.summarizer` process; the next run picks up its work"
            yield broken("a summarizer has held its lock for over half an hour", fix)
        return
    fix, repair = "run `superlearn summarize`", partial(_summarize_offline, project)
    if marker.exists():
        yield warning(f"{marker} is a stale lock: the summarizer that made it was killed", fix, repair)
    if stuck := [name for name in files.names(project.store.path(trace.ARCHIVE)) if name.startswith("processing-")]:
        yield broken(f"the batch {project.folder / trace.ARCHIVE / stuck[0]} was never finished", fix, repair)
    if files.size(project.store.trace) > trace.SIZE_LIMIT:
        yield broken("the trace is full, so nothing new is recorded", fix, repair)


def _is_running(project: Project) -> bool:
    lock = project.folder / "local" / LOCK_FILE
    try:
        if lock.exists():
            with locked(lock, 0):
                pass
    except LockBusyError:
        return True
    return False


def _summarize_offline(project: Project) -> None:
    """A repair spends no money."""
    from superlearn.summarizer.run import summarize

    offline = dataclasses.replace(project)
    offline.config.extractor = "offline"
    summarize(offline)
