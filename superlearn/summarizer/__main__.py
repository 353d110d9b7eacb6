"""What a hook starts in the background: `python -m superlearn.summarizer summarize|index WORKTREE`."""

import contextlib
import gc
import sys
from pathlib import Path

from superlearn.live.base import notices
from superlearn.live.base.log import log_error
from superlearn.live.base.store import find_store
from superlearn.live.base.text import one_line
from superlearn.memory.editing import refresh
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.summarizer.following.run import catch_up


def main(job: str, worktree: str) -> None:
    store = find_store(worktree) if Path(worktree).is_dir() else None
    if store is None:
        return
    notice = f"{'index' if job == 'index' else 'summarizer'}{notices.PROBLEM}"
    try:
        project = Project(store)
        if project.may_be_split:
            from superlearn.summarizer.gathering import gathered

            project = gathered(project, may_move=job != "index")
        store = project.store
        (_index if job == "index" else _summarize)(project)
        notices.clear(store, notice)
    except Exception as error:
        log_error(store, job, error)
        cause = (
            str(error) if isinstance(error, SuperlearnError | OSError) else "an internal error; see `superlearn doctor`"
        )
        with contextlib.suppress(OSError):
            notices.post(store, notice, f"learning is held up, and nothing is lost: {one_line(cause, 400)}")


def _index(project: Project) -> None:
    if not catch_up(project):
        refresh(project, whole=False)
    from superlearn.summarizer.model_work import compile_in_background  # after the cache, which a session waits for

    with contextlib.suppress(SuperlearnError):  # a broken config file is for `doctor` to name
        compile_in_background(project)


def _summarize(project: Project) -> None:
    from superlearn.summarizer.run import summarize  # SessionStart waits for `index`, which needs none of this

    summarize(project, announce=True)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # thousands of pages make many objects and few cycles
    main(*sys.argv[1:])
