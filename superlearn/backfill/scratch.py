"""A throwaway project with a home of its own, where hooks can run and pages be learned without leaving a mark."""

import contextlib
import copy
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from superlearn.compiler.rebuild import rebuild
from superlearn.live.base import files, trace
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
def copy_for_hooks(project: Project) -> Iterator[Project]:
    """Nothing is learned here, because the summarizer's claim is held."""
    with _copy_of(project, f"{handoff.FOLDER}/*") as scratch, single_flight(scratch, 0):
        with contextlib.suppress(SuperlearnError), open_state(scratch) as state:
            rebuild(_looking_at(project, scratch), state, force=True)
        yield scratch


@contextlib.contextmanager
def copy_for_learning(project: Project) -> Iterator[Project]:
    with _copy_of(project, Path(project.store.trace).name, f"{trace.ARCHIVE}/*.jsonl") as scratch:
        learner = _looking_at(project, scratch)
        learner.config = project.config.model_copy(update={"track_pages": False})
        yield learner


def scratch_environment(scratch: Project) -> dict[str, str]:
    """What a process needs to stay inside the scratch project and away from any model."""
    kept = {name: os.environ[name] for name in ("PATH", "TZ", "LANG", "SYSTEMROOT") if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "SUPERLEARN_HOME"), str(scratch.home))
    return kept | homes | {"SUPERLEARN_EXTRACTOR": "offline"}


@contextlib.contextmanager
def _copy_of(project: Project, *globs: str) -> Iterator[Project]:
    """With the project's pages, settings and state, and those files of its store that fit `globs`."""
    with empty_project(project.store.branch()) as scratch:
        for shelf, pages in load_shelves(project).on.items():
            for page in pages.values():
                (scratch.make_shelf(shelf) / page.path.name).write_bytes(page.path.read_bytes())
        for source, target in ((project.home, scratch.make_home()), (project.folder, scratch.make())):
            (target / "config.toml").write_bytes(files.read(str(source / "config.toml"), follow=True))
        for path in (path for glob in globs for path in project.folder.glob(glob)):
            folder = scratch.make(*path.parent.relative_to(project.folder).parts)
            (folder / path.name).write_bytes(files.read(str(path), 2 * trace.SIZE_LIMIT))
        damaged = contextlib.suppress(SuperlearnError)  # for `doctor` to name
        with damaged, open_state(scratch) as state, open_state(project, create=False) as original:
            original.db.backup(state.db)
        yield scratch


def _looking_at(project: Project, scratch: Project) -> Project:
    """Which pages apply, and what is documented already, depends on the files of the real checkout."""
    store = copy.copy(scratch.store)
    store.worktree, store.git_folder = project.store.worktree, project.store.git_folder
    return Project(store, project.now)
