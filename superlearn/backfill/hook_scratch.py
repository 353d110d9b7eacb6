"""A throwaway project with a home of its own, where real hooks can run without a trace."""

import contextlib
import copy
import dataclasses
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from superlearn.compiler.rebuild import rebuild
from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.hooks import handoff
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_shelves
from superlearn.pages.state import open_state
from superlearn.summarizer.claim import single_flight


@contextlib.contextmanager
def empty_project(branch: str = "main") -> Iterator[Project]:
    with tempfile.TemporaryDirectory(prefix="superlearn-", ignore_cleanup_errors=True) as temporary:
        top = Path(temporary).resolve() / "scratch"
        git_folder = top / "project" / ".git"
        git_folder.mkdir(parents=True)
        (git_folder / "HEAD").write_bytes(os.fsencode(f"ref: refs/heads/{branch}\n"))
        try:
            yield Project(Store(str(git_folder.parent), git_folder=str(git_folder), home=str(top / "home")))
        finally:
            with contextlib.suppress(OSError):
                top.rename(top.with_name("done"))  # a summarizer that is still starting then finds no project


@contextlib.contextmanager
def copy_of(project: Project) -> Iterator[Project]:
    """The project's pages, settings and state. Nothing is learned here, because the summarizer's claim is held."""
    with empty_project(project.store.branch()) as scratch, single_flight(scratch, 0):
        for shelf, pages in load_shelves(project).on.items():
            for page in pages.values():
                (scratch.make_shelf(shelf) / page.path.name).write_bytes(page.path.read_bytes())
        for source, target in ((project.home, scratch.make_home()), (project.folder, scratch.make())):
            (target / "config.toml").write_bytes(files.read(str(source / "config.toml"), follow=True))
        for name in files.names(project.store.path(handoff.FOLDER)):
            (scratch.make(handoff.FOLDER) / name).write_bytes(files.read(project.store.path(handoff.FOLDER, name)))
        # Which pages apply depends on the files that the real checkout has.
        looking_at_original = copy.copy(scratch.store)
        looking_at_original.worktree = project.store.worktree
        with contextlib.suppress(SuperlearnError), open_state(scratch) as state:
            with open_state(project, create=False) as original:
                original.db.backup(state.db)
            rebuild(dataclasses.replace(scratch, store=looking_at_original), state, force=True)
        yield scratch


def scratch_environment(scratch: Project) -> dict[str, str]:
    """What a process needs to stay inside the scratch project and away from any model."""
    kept = {name: os.environ[name] for name in ("PATH", "TZ", "LANG", "SYSTEMROOT") if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "SUPERLEARN_HOME"), str(scratch.home))
    return kept | homes | {"SUPERLEARN_EXTRACTOR": "offline"}
