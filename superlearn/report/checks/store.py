"""Whether the store can be written, and stays private."""

import contextlib
import os
import shutil
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from superlearn.live.base import trace
from superlearn.memory.tracking import sync_ignore_rules, wanted_ignore_rules
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken
from superlearn.pages.project import Project

_LEAST_FREE_BYTES = 10 << 20
_PRIVATE = ("trace.jsonl", trace.ARCHIVE, "local", "session-state")


def check(project: Project) -> Iterator[Fault]:
    parts = [project.folder / name for name in ("", *_PRIVATE, "spec", "spec/learnings", ".gitignore")]
    if links := [path for path in parts if path.is_symlink()]:
        yield broken(f"{links[0]} is a symbolic link, and superlearn never writes through one", "delete the link")
        return
    for path in (project.home, *parts) if project.folder.exists() else (project.home, project.root):
        yield from _check_access(path, is_file=path.name in ("trace.jsonl", ".gitignore"))
    if shutil.disk_usage(project.root).free < _LEAST_FREE_BYTES:
        yield broken(f"the disk that holds {project.root} is full", "free some space")
    if project.folder.is_dir():
        yield from _check_privacy(project)


def _check_access(path: Path, *, is_file: bool) -> Iterator[Fault]:
    if not os.path.exists(path):
        return
    needed = stat.S_IRUSR | stat.S_IWUSR | (0 if is_file else stat.S_IXUSR)
    mode = stat.S_IMODE(path.stat().st_mode)
    if not (path.is_file() if is_file else path.is_dir()):
        yield broken(f"{path} should be a {'file' if is_file else 'directory'}", "move it out of the way")
    elif mode & needed != needed:
        yield broken(f"{path} can't be written", f"run `chmod u+rwX {path}`")
    elif not os.access(path, os.R_OK | os.W_OK):
        yield broken(f"{path} can't be written", "make yourself its owner, or mount its disk for writing")


def _check_privacy(project: Project) -> Iterator[Fault]:
    active = Path(project.store.trace)
    if os.name == "posix" and active.is_file() and active.stat().st_mode & 0o077:
        yield broken(f"other users can read {active}", f"run `chmod 600 {active}`", partial(active.chmod, 0o600))
    with contextlib.suppress(SuperlearnError):  # the settings check names a config.toml that can't be read
        if wanted_ignore_rules(project):
            problem = f"{project.folder / '.gitignore'} is missing, or shows git other files than track_pages says"
            yield broken(problem, "run `superlearn doctor --fix`", partial(sync_ignore_rules, project))
    if tracked := project.tracked_records:
        problem = f"git tracks {project.root / tracked[0]}, which can hold what someone typed, so learning is off"
        yield broken(problem, f"run `git rm -f {project.root / tracked[0]}`; if it is your own, add `--cached`")
