"""A throwaway store beside the real worktree, for learning that must leave no mark."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from superlearn.live.base import trace
from superlearn.live.base.cache import page_stamps
from superlearn.live.base.store import Store
from superlearn.pages.project import Project
from superlearn.pages.state import FILE as STATE_FILE
from superlearn.pages.state import open_state


@contextmanager
def empty_project(project: Project) -> Iterator[Project]:
    """It knows nothing, not even the team's pages or the repository's documents."""
    with tempfile.TemporaryDirectory(prefix="superlearn-", ignore_cleanup_errors=True) as folder:
        with _home_at(Path(folder, "home")):
            store = Store(os.path.realpath(folder))
        yield Project(store, project.now)


@contextmanager
def copy_of(project: Project) -> Iterator[Project]:
    config = project.config.model_copy(update={"track_pages": False})
    scratch = tempfile.TemporaryDirectory(prefix="superlearn-", ignore_cleanup_errors=True)
    with scratch as folder, _home_at(Path(folder, "home")):
        root = Path(folder, "project").resolve()
        (root / ".git").mkdir(parents=True)
        copy = Project(Store(str(root), project.store.worktree, project.store.git_folder), project.now)
        copy.config = config
        for shelf in ("project", "personal"):
            for name in page_stamps(str(project.shelf(shelf))):
                _copy(project.shelf(shelf) / name, copy.make_shelf(shelf) / name)
        for path in project.folder.glob(f"{trace.ARCHIVE}/*.jsonl"):
            _copy(path, copy.make(trace.ARCHIVE) / path.name)
        _copy(Path(project.store.trace), copy.make() / Path(project.store.trace).name)
        target = copy.make("local") / STATE_FILE
        with open_state(project, create=False) as state, closing(sqlite3.connect(target)) as database:
            state.db.backup(database)
        yield copy


@contextmanager
def _home_at(folder: Path) -> Iterator[None]:
    """Stores are made in many places, and each takes its home from the environment."""
    real_home = os.environ.get("SUPERLEARN_HOME")
    os.environ["SUPERLEARN_HOME"] = str(folder)
    try:
        yield
    finally:
        del os.environ["SUPERLEARN_HOME"]
        os.environ.update({} if real_home is None else {"SUPERLEARN_HOME": real_home})


def _copy(source: Path, target: Path) -> None:
    if source.is_file() and not source.is_symlink():
        shutil.copyfile(source, target)
