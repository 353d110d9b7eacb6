"""Brings what a project has in other stores into the one that it uses now. A run that is killed can be repeated."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from superlearn.live.base import notices, trace
from superlearn.live.base.cache import page_stamps
from superlearn.live.base.files import named_in
from superlearn.live.base.layouts import MAIN_CHECKOUT, shared_holder, would_be_in_the_way
from superlearn.live.base.settings import CAPS, stricter_mode
from superlearn.live.base.store import FOLDER, Store, may_be_project
from superlearn.live.base.text import digest
from superlearn.memory import backup, journal
from superlearn.memory.editing import LOCK_FILE, editing, refresh
from superlearn.memory.merge import adopt
from superlearn.pages import config_file
from superlearn.pages.config import project_config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import locked, read_text, refuse_links, write_file
from superlearn.pages.git import git, tracked_files
from superlearn.pages.page_reader import parse_page
from superlearn.pages.project import Project
from superlearn.pages.state import FILE as STATE_FILE
from superlearn.pages.state import open_state
from superlearn.summarizer.claim import single_flight

_STAYS = ("team", ".gitignore")
_CARRIED = ("spec/**/*", "session-state/*", "trace.archive/*", "local/*/*")
_LISTS = ("local/changes/*", "local/contexts/*.marks", "local/contexts/*.jsonl", journal.PENDING_DOC_UPDATES)


def gathered(project: Project, *, may_move: bool = True) -> Project:
    """A store that is busy or can't be moved, as in a sandbox, stays in use until next time.

    Without `may_move` the project's own store stays, since a hook waits for its cache.
    """
    store = project.store
    if not project.may_be_split:
        return project
    holder, others = _holders(store)
    target = _at(project, holder)
    if target.folder == project.folder:
        target = project
    elif not (may_move and _can_leave(store)) or would_be_in_the_way(target.store.folder, store.git_folder):
        return project
    for former in (store.waiting(), *(Store(other, home=store.home) for other in others)):
        try:
            if _can_leave(former):
                _absorb(target, Project(former, project.now))
        except (SuperlearnError, OSError):
            if former.folder == store.folder:
                return project
    return target


def _at(project: Project, holder: str) -> Project:
    store = project.store
    return Project(Store(store.root, store.worktree, store.git_folder, holder, store.home), project.now)


def _holders(store: Store) -> tuple[str, list[str]]:
    """Where the store belongs, and the other places where a part of the repository may have one."""
    common = named_in(store.git_folder, "commondir") if store.git_folder else ""
    if not common or os.path.basename(common) == ".git" or os.path.isdir(os.path.join(store.worktree, ".git")):
        return store.holder, []
    listed = (os.path.dirname(named_in(str(each), "gitdir")) for each in sorted(Path(common).glob("worktrees/*")))
    worktrees = [each for each in listed if os.path.dirname(os.path.dirname(named_in(each, ".git"))) == common]
    is_unclaimed = common == store.git_folder and shared_holder(common) == common
    if is_unclaimed and git(store.worktree, "config", "--bool", "core.bare").strip() == "false":
        with suppress(SuperlearnError):
            write_file(Path(common, MAIN_CHECKOUT), os.fsencode(store.worktree) + b"\n")
    holder = checkout if may_be_project(checkout := shared_holder(common)) else common
    if store.worktree not in (holder, *worktrees):  # a `.git` file can name anyone's repository
        return store.holder, []
    return holder, [each for each in (common, *worktrees) if each != holder]


def _can_leave(former: Store) -> bool:
    """What git tracks is the user's, and may be a stranger's."""
    folder = Path(former.folder)
    if folder.is_symlink() or not any(path.name not in _STAYS for path in folder.glob("*")):
        return False
    tracked = [] if former.is_waiting else tracked_files(Path(former.holder), FOLDER)
    return all(path.partition("/")[2].partition("/")[0] in _STAYS for path in tracked)


def _absorb(project: Project, former: Project) -> None:
    with ExitStack() as held:
        held.enter_context(single_flight(former, 0))
        held.enter_context(locked(former.make("local") / LOCK_FILE, 10))
        with open_state(former) as state:
            journal.recover(former, state)
        _carry_settings(project, former)
        clashing = _carry_files(project, former)
        _carry_state(project, former)
        with editing(project, "move") as memory:
            for path in clashing:
                try:
                    adopt(memory, parse_page(text := read_text(path), path, "project"), text)
                except SuperlearnError:  # for `doctor` to name
                    write_file(project.shelf("project") / f"{path.stem}-{digest(str(path))}.md", path.read_bytes())
        if (
            former.root != project.worktree and (former.root / ".git").is_file()
        ):  # its open sessions need a cache from the next call on
            top = former.store.root
            checkout = Store(top, top, named_in(top, ".git"), project.store.holder)
            refresh(Project(checkout, project.now), whole=False)
        with locked(former.folder / "local" / trace.LOCK_FILE, 10):
            if (unread := Path(former.store.trace)).is_file() and not unread.is_symlink():
                name = f"processing-{unread.stat().st_mtime_ns}.jsonl"
                write_file(project.make(trace.ARCHIVE) / name, unread.read_bytes(), mode=0o600)
                unread.unlink()
        backup.hand_over(former, project)
    _clear(former.folder)


def _carry_settings(project: Project, former: Project) -> None:
    """Where the two differ, the stricter one holds."""
    if former.store.is_waiting and not (former.folder / config_file.FILE).exists():
        return
    ours, path = project_config(project.store), refuse_links(project.make() / config_file.FILE, project.root)
    if not path.exists() and (written := former.folder / config_file.FILE).is_file():
        write_file(path, read_text(written))
    for key, value in project_config(former.store).model_dump(exclude_unset=True).items():
        if key == "mode":
            value = stricter_mode(value, ours.mode)
        elif key in ours.model_fields_set and value != "offline":
            own = getattr(ours, key)
            value = min(value, own) if key in CAPS else own or value
        config_file.change(path, key, value)
    project.__dict__.pop("config", None)


def _carry_files(project: Project, former: Project) -> list[Path]:
    """Returns the pages whose name is taken."""
    clashing, pages = [], page_stamps(str(former.shelf("project")))
    for path in (path for pattern in _CARRIED for path in sorted(former.folder.glob(pattern))):
        name = path.relative_to(former.folder)
        if not path.is_file() or path.resolve() != path or path.suffix == notices.PROBLEM:
            continue
        target, data = refuse_links(project.make(*name.parent.parts) / path.name, project.root), path.read_bytes()
        if not target.exists():
            write_file(target, data, mode=path.stat().st_mode & 0o777, sync=path.name in pages)
            shutil.copystat(path, target)  # archives and handoffs expire by age
            if path.parent == former.shelf("project") and path.name in pages:
                backup.copy_page(project, path.name)
        elif path.parent == former.shelf("project") and path.name in pages:
            clashing += [path] if data != target.read_bytes() else []
        elif any(map(name.match, _LISTS)) and data not in (present := target.read_bytes()):
            write_file(target, data + present)
    return clashing


def _carry_state(project: Project, former: Project) -> None:
    with open_state(project) as state:
        state.rows("ATTACH ? AS former", str(former.folder / "local" / STATE_FILE))
        with state.transaction():
            tables = "SELECT name FROM former.sqlite_master WHERE type = 'table' AND name != 'versions'"  # by path
            for (table,) in state.rows(f"{tables} INTERSECT SELECT name FROM main.sqlite_master"):
                state.rows(f'INSERT OR IGNORE INTO main."{table}" SELECT * FROM former."{table}"')


def _clear(folder: Path) -> None:
    """Hooks turn to the new store once the settings and pages are gone, so those go first, and the pages at once."""
    (folder / config_file.FILE).unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        (folder / "spec").rename(folder / "local" / f"moved-{os.urandom(4).hex()}")
    stays = ["team", "trace.jsonl"]  # a hook may have added a record just now
    if any((folder / name).exists() for name in stays) or tracked_files(folder.parent, folder.name):
        stays.append(".gitignore")
    for path in [path for path in folder.iterdir() if path.name not in stays]:
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    with suppress(OSError):
        folder.rmdir()
