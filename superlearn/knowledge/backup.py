"""A copy of the project's pages under the user's home, since `git clean -fdx` takes the originals.

Comparing the two is also how a change made by hand gets into the change log.
"""

import os
from pathlib import Path

from superlearn.knowledge.change_log import change_line, log_changes
from superlearn.knowledge.files import write_file
from superlearn.knowledge.page_reader import PAGE_LIMIT
from superlearn.knowledge.project import Project
from superlearn.live import files, notices
from superlearn.live.freshness import page_stamps

_LOST_NOTICE = f"lost-pages{notices.PROBLEM}"


def copies_folder(project: Project) -> Path:
    return Path(project.store.backup) / "learnings"


def lost_folder(project: Project) -> Path:
    """Holds the pages that went missing together with their store, until they are restored or discarded."""
    return Path(project.store.backup) / "lost"


def known_projects(home: Path) -> list[Path]:
    """The main checkout of each project that has had pages and still exists."""
    roots = (Path(os.fsdecode(files.read(str(file)))) for file in sorted(home.glob("projects/*/root")))
    return [root for root in roots if root.is_absolute() and root.is_dir()]


def copy_page(project: Project, name: str) -> None:
    """Make the copy of one page file match the original, also when that is gone."""
    original, copy = project.shelf("project") / name, copies_folder(project) / name
    if original.is_file() and not original.is_symlink():
        if not (copy.parent.parent / "root").exists() or not copy.parent.exists():
            project.make_home(*copy.parent.relative_to(project.home).parts)
            write_file(copy.parent.parent / "root", os.fsencode(project.root))
        write_file(copy, files.read(str(original), PAGE_LIMIT), sync=False)
        os.utime(copy, ns=(original.stat().st_mtime_ns,) * 2)
    else:
        copy.unlink(missing_ok=True)


def sync_backup(project: Project) -> None:
    shelf, marker = project.shelf("project"), project.make("local") / "backed-up"
    originals, copies = _without_inodes(shelf), _without_inodes(copies_folder(project))
    same_store = shelf.is_dir() and files.read(str(marker)).decode("ascii", "replace") == project.token()
    lines = []
    for name in sorted(name for name in originals | copies if originals.get(name) != copies.get(name)):
        if name not in originals and not same_store:
            lost_folder(project).mkdir(exist_ok=True)
            (copies_folder(project) / name).replace(lost_folder(project) / name)
        elif not (shelf / name).is_symlink():
            changed = files.read(str(shelf / name)) != files.read(str(copies_folder(project) / name))
            copy_page(project, name)
            verb = "deleted" if name not in originals else "updated" if name in copies else "created"
            lines += [change_line(project, verb, name[:-3], "project", "hand")] if changed else []
    log_changes(project, lines)
    write_file(marker, project.token(), mode=0o600, sync=False)
    if lost := page_stamps(str(lost_folder(project))):
        text = (
            f"{len(lost)} of this project's pages are gone, but a copy was kept: `superlearn restore` brings them back"
        )
        notices.post(project.store, _LOST_NOTICE, text)
    else:
        notices.clear(project.store, _LOST_NOTICE)


def _without_inodes(folder: Path) -> dict[str, str]:
    return {name: stamp.rpartition(" ")[0] for name, stamp in page_stamps(str(folder)).items()}
