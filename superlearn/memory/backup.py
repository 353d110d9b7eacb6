"""A copy of the project's pages under the user's home, since `git clean -fdx` takes the originals.

Comparing the two is also how a change made by hand gets into the change log.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from superlearn.live.base import files, notices
from superlearn.live.base.backups import COPIES, FIRST_COMMIT, LOST, ROOT, orphans, recorded
from superlearn.live.base.cache import page_stamps
from superlearn.memory.change_log import change_line, log_changes
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.page_reader import PAGE_LIMIT
from superlearn.pages.project import Project

_LOST_NOTICE = f"lost-pages{notices.PROBLEM}"
_FAILED_NOTICE = f"backup{notices.PROBLEM}"


def copies_folder(project: Project) -> Path:
    return Path(project.store.backup, COPIES)


def lost_folder(project: Project) -> Path:
    """Holds the pages that went missing together with their store, until they are restored or discarded."""
    return Path(project.store.backup, LOST)


def known_projects(home: Path) -> list[Path]:
    """The main checkout of each project that has had pages and still exists."""
    roots = (Path(recorded(str(folder), ROOT)) for folder in sorted(home.glob("projects/*")))
    return [root for root in roots if root.is_absolute() and root.is_dir()]


def register(project: Project) -> None:
    """Make this one of the `known_projects`."""
    folder = project.make_home(*copies_folder(project).relative_to(project.home).parts).parent
    write_file(folder / ROOT, os.fsencode(project.root))
    if not (folder / FIRST_COMMIT).exists() and project.first_commit:
        write_file(folder / FIRST_COMMIT, project.first_commit)


def copy_page(project: Project, name: str) -> None:
    """A home that can't be written holds up no edit. `sync_backup` tells the user, and catches up when it can."""
    with suppress(SuperlearnError, OSError):
        _copy(project, name)


def sync_backup(project: Project) -> None:
    shelf, marker = project.shelf("project"), project.make("local") / "backed-up"
    token, _, former_backup = files.read(str(marker)).decode("ascii", "replace").partition(" ")
    same_store = shelf.is_dir() and token == project.token()
    try:
        _take_over_orphans(project, former_backup if same_store else "")
        _match_originals(project, same_store)
        write_file(marker, f"{project.token()} {Path(project.store.backup).name}", mode=0o600, sync=False)
        notices.clear(project.store, _FAILED_NOTICE)
    except (SuperlearnError, OSError) as error:
        notices.post(project.store, _FAILED_NOTICE, f"the spare copy of your pages is out of date: {error}")
    if lost := len(page_stamps(str(lost_folder(project)))):
        text = f"{lost} of this project's pages are gone, but a copy was kept: `superlearn restore` brings them back"
        notices.post(project.store, _LOST_NOTICE, text)
    else:
        notices.clear(project.store, _LOST_NOTICE)


def _copy(project: Project, name: str) -> None:
    """Make the copy of one page file match the original, also when that is gone."""
    original, copy = project.shelf("project") / name, copies_folder(project) / name
    if original.is_file() and not original.is_symlink():
        register(project)
        write_file(copy, files.read(str(original), PAGE_LIMIT), sync=False)
        os.utime(copy, ns=(original.stat().st_mtime_ns,) * 2)
    else:
        copy.unlink(missing_ok=True)


def _match_originals(project: Project, same_store: bool) -> None:
    shelf, folder = project.shelf("project"), copies_folder(project)
    originals, copies = _without_inodes(shelf), _without_inodes(folder)
    if copies:
        register(project)  # the first commit may have come since
    lines = []
    for name in sorted(name for name in originals | copies if originals.get(name) != copies.get(name)):
        if name not in originals and not same_store:
            _keep_as_lost(project, folder / name)
        elif not (shelf / name).is_symlink():
            changed = not _same_text(shelf / name, folder / name)
            _copy(project, name)
            verb = "deleted" if name not in originals else "updated" if name in copies else "created"
            lines += [change_line(project, verb, name[:-3], "project", "hand")] if changed else []
    log_changes(project, lines)


def _take_over_orphans(project: Project, former_backup: str) -> None:
    """A project that has moved brings its copies along. Those of another checkout of it, now gone, count as lost."""
    for orphan in map(Path, orphans(project.store)):
        moved, first_commit = orphan.name == former_backup, recorded(str(orphan), FIRST_COMMIT)
        if moved or (first_commit and first_commit == project.first_commit):
            register(project)
            for copy in [*orphan.glob(f"{COPIES}/*.md"), *orphan.glob(f"{LOST}/*.md")]:
                if moved and copy.parent.name == COPIES:
                    copy.replace(copies_folder(project) / copy.name)
                elif not _same_text(copy, project.shelf("project") / copy.name):
                    _keep_as_lost(project, copy)
            shutil.rmtree(orphan)


def _keep_as_lost(project: Project, copy: Path) -> None:
    """An earlier loss may have left another page of that name."""
    lost_folder(project).mkdir(exist_ok=True)
    target, number = lost_folder(project) / copy.name, 1
    while target.exists() and not _same_text(target, copy):
        number += 1
        target = target.with_name(f"{copy.stem}-{number:02d}.md")
    copy.replace(target)


def _same_text(one: Path, other: Path) -> bool:
    return files.read(str(one)) == files.read(str(other))


def _without_inodes(folder: Path) -> dict[str, str]:
    return {name: stamp.rpartition(" ")[0] for name, stamp in page_stamps(str(folder)).items()}
