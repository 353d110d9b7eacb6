"""A copy of the project's pages under the user's home, since `git clean -fdx` takes the originals.

Comparing the two is also how a change made by hand gets into the change log.
"""

import os
import platform
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from superlearn.live.base import files, notices
from superlearn.live.base.backups import COPIES, FIRST_COMMIT, LOST, MACHINE, ROOT, recorded
from superlearn.live.base.cache import page_stamps
from superlearn.live.base.text import digest
from superlearn.memory.change_log import change_line, log_changes
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.forgotten import load_tombstones
from superlearn.pages.page_reader import PAGE_LIMIT
from superlearn.pages.project import Project
from superlearn.pages.state import open_state

_LOST_NOTICE = f"lost-pages{notices.PROBLEM}"
_FAILED_NOTICE = f"backup{notices.PROBLEM}"
_MARKER = "backed-up"  # in the store, a line for each home: its token, the backup's name and the machine


def copies_folder(project: Project) -> Path:
    return _own_backup(project) / COPIES


def lost_folder(project: Project) -> Path:
    """Holds the pages that went missing together with their store, until they are restored or discarded."""
    return _own_backup(project) / LOST


def unnoticed_losses(project: Project) -> int:
    """Until the next edit notices that the store is gone, the copies are still in their usual place."""
    is_gone = not (project.store.is_waiting or project.shelf("project").exists())
    return len(page_stamps(str(copies_folder(project)))) if is_gone else 0


def every_copy(project: Project) -> list[Path]:
    """Of this project's pages, also from where it was before and from checkouts that are not on this machine."""
    backups = (_own_backup(project), *_related(project))
    return [copy for backup in backups for copy in (*_copies_in(backup), *backup.glob("*/.superlearn-*.tmp"))]


def known_projects(home: Path) -> list[Path]:
    """The folder that holds the store of each project that has had pages and still exists."""
    roots = dict.fromkeys(Path(recorded(str(folder), ROOT)) for folder in sorted(home.glob("projects/*")))
    return [root for root in roots if root.is_absolute() and root.is_dir()]


def copy_page(project: Project, name: str) -> None:
    """A home that can't be written holds up no edit. `sync_backup` catches up when it can."""
    try:
        if not project.store.is_waiting:
            _copy(project, name)
    except (SuperlearnError, OSError) as error:
        _report(project, error)


def sync_backup(project: Project, changed: set[str] | None = None) -> None:
    """For a person who waits, `changed` names the only page files to look at, if the last run went well."""
    if project.store.is_waiting:  # it lies in the home itself, and only has to be known
        _register(project)
        return
    same_store = project.shelf("project").is_dir() and bool(_last_backup(project))
    in_step = (
        same_store and _last_backup(project) == _identity(_own_backup(project)) and copies_folder(project).is_dir()
    )
    if not in_step or notices.is_posted(project.store, _FAILED_NOTICE):
        changed = None
    try:
        if changed is None:
            _take_over_related(project, same_store)
        _match_originals(project, same_store, changed)
        _note_backup(project)
        notices.clear(project.store, _FAILED_NOTICE)
    except (SuperlearnError, OSError) as error:
        _report(project, error)
    if lost := len(page_stamps(str(lost_folder(project)))):
        text = f"{lost} of this project's pages are gone, but a copy was kept: `superlearn restore` brings them back"
        notices.post(project.store, _LOST_NOTICE, text)
    else:
        notices.clear(project.store, _LOST_NOTICE)


def hand_over(former: Project, project: Project) -> None:
    """For a store that has become a part of this project's."""
    if (backup := _own_backup(former)) != _own_backup(project) and backup.is_dir():
        for name in page_stamps(str(former.shelf("project"))):
            (backup / COPIES / name).unlink(missing_ok=True)
        _take_over(project, backup, moved=False)


def _report(project: Project, error: Exception) -> None:
    notices.post(project.store, _FAILED_NOTICE, f"the spare copy of your pages is out of date: {error}")


@cache
def _this_machine() -> str:
    return digest(platform.node(), files.read("/etc/machine-id").hex())


def _own_backup(project: Project) -> Path:
    """Two machines that share a home may each have a project at this path."""
    usual = project.store.backup
    own = f"{usual}-{_this_machine()}"
    return Path(own if os.path.isdir(own) or not _is_from_here(Path(usual)) else usual)


def _is_from_here(backup: Path) -> bool:
    return recorded(str(backup), MACHINE) in ("", _this_machine())


def _register(project: Project) -> None:
    """Make this one of the `known_projects`."""
    folder = project.make_home(*copies_folder(project).relative_to(project.home).parts).parent
    write_file(folder / MACHINE, _this_machine())
    write_file(folder / ROOT, os.fsencode(project.store.holder))
    if not (folder / FIRST_COMMIT).exists() and project.first_commit:
        write_file(folder / FIRST_COMMIT, project.first_commit)


def _marker_lines(project: Project) -> dict[str, str]:
    lines = files.read(project.store.path("local", _MARKER)).decode("ascii", "replace").splitlines()
    return {token: backup for token, _, backup in (line.partition(" ") for line in lines)}


def _last_backup(project: Project) -> str:
    return _marker_lines(project).get(project.token(), "")


def _identity(backup: Path) -> str:
    return f"{backup.name} {recorded(str(backup), MACHINE)}".strip()


def _note_backup(project: Project) -> None:
    own = f"{_own_backup(project).name} {_this_machine()}"
    lines = [*(_marker_lines(project) | {project.token(): own}).items()][-16:]
    text = "".join(f"{token} {backup}\n" for token, backup in lines)
    write_file(project.make("local") / _MARKER, text, mode=0o600, sync=False)


def _copy(project: Project, name: str) -> None:
    """Make the copy of one page file match the original, also when that is gone."""
    original, copy = project.shelf("project") / name, copies_folder(project) / name
    if original.is_file() and not original.is_symlink():
        _register(project)
        write_file(copy, files.read(str(original), PAGE_LIMIT), sync=False)
        os.utime(copy, ns=(original.stat().st_mtime_ns,) * 2)
    else:
        copy.unlink(missing_ok=True)


def _match_originals(project: Project, same_store: bool, only: set[str] | None) -> None:
    shelf, folder = project.shelf("project"), copies_folder(project)
    originals, copies = _stamps(shelf, only), _stamps(folder, only)
    if copies or project.shelf("personal").is_dir():  # `forget` has to find each store that quotes a personal page
        _register(project)
    back = [copy for copy in lost_folder(project).glob("*.md") if _same_text(copy, shelf / copy.name)]
    for copy in back:
        copy.replace(folder / copy.name)
    lines = []
    for name in sorted(name for name in originals | copies if originals.get(name) != copies.get(name)):
        if name not in originals and not same_store:
            _keep_as_lost(project, folder / name)
            (folder / name).unlink()
        elif not (shelf / name).is_symlink():
            changed = not _same_text(shelf / name, folder / name)
            _copy(project, name)
            verb = "deleted" if name not in originals else "updated" if name in copies else "created"
            if changed and not (verb == "deleted" and _was_forgotten(project, name[:-3])):
                lines.append(change_line(project, verb, name[:-3], "project", "hand"))
    if not notices.is_posted(project.store, _FAILED_NOTICE):  # or these are our own edits, from a sandbox
        log_changes(project, lines)


def _was_forgotten(project: Project, topic: str) -> bool:
    """Through another home. The log must not get its name back."""
    with open_state(project, create=False) as state:
        return any(stone.topic == digest(topic) for stone in load_tombstones(state))


def _related(project: Project) -> list[Path]:
    """The other backups of this project, but for those of a second checkout that is in use here."""
    found, own, last = [], _own_backup(project), _last_backup(project)
    for backup in sorted(project.home.glob("projects/*")):
        root = recorded(str(backup), ROOT)
        if backup == own or not root or (root != project.store.holder and os.path.exists(root)):
            continue
        first_commit = recorded(str(backup), FIRST_COMMIT)
        is_same_place = root == project.store.holder or _identity(backup) == last
        if is_same_place or (first_commit and first_commit == project.first_commit):
            found.append(backup)
    return found


def _take_over_related(project: Project, same_store: bool) -> None:
    """A project that has moved brings its copies along. Those of another checkout of it, now gone, count as lost.

    Another machine's checkout may well be in use. Its pages are offered once, to a new store, and its backup stays.
    """
    is_new = not (_last_backup(project) or recorded(str(_own_backup(project)), ROOT))
    for backup in _related(project):
        moved = same_store and _identity(backup) == _last_backup(project)
        if moved or _is_from_here(backup):
            _take_over(project, backup, moved=moved)
        elif is_new:
            for copy in _copies_in(backup):
                _keep_as_lost(project, copy)


def _take_over(project: Project, backup: Path, *, moved: bool) -> None:
    own = _own_backup(project)
    _register(project)
    for copy in _copies_in(backup):
        if moved and copy.parent.name == COPIES:
            copy.replace(own / COPIES / copy.name)
        else:
            _keep_as_lost(project, copy)
    for name in (COPIES, LOST):
        if (backup / name).is_dir():
            shutil.rmtree(backup / name)
    for name in (FIRST_COMMIT, MACHINE, ROOT):
        (backup / name).unlink(missing_ok=True)
    with suppress(OSError):  # the choices that were made for that path stay
        backup.rmdir()


def _keep_as_lost(project: Project, copy: Path) -> None:
    """An earlier loss may have left another page of that name."""
    if _same_text(copy, project.shelf("project") / copy.name):
        return
    _register(project)
    lost_folder(project).mkdir(exist_ok=True)
    target, number = lost_folder(project) / copy.name, 1
    while target.exists() and not _same_text(target, copy):
        number += 1
        target = target.with_name(f"{copy.stem}-{number:02d}.md")
    write_file(target, copy.read_bytes(), sync=False)


def _copies_in(backup: Path) -> list[Path]:
    return [*backup.glob(f"{COPIES}/*.md"), *backup.glob(f"{LOST}/*.md")]


def _same_text(one: Path, other: Path) -> bool:
    return files.read(str(one)) == files.read(str(other))


def _stamps(folder: Path, only: set[str] | None) -> dict[str, str]:
    if only is not None:
        return {name: stamp for name in only if (stamp := files.stamp(str(folder / name)))}
    return {name: stamp.rpartition(" ")[0] for name, stamp in page_stamps(str(folder)).items()}
