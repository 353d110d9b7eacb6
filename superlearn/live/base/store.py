"""Finds a project's store and names the files in it."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.files import first_line, named_in
from superlearn.live.base.text import digest

FOLDER = ".superharness"
WAITING = "waiting"
IGNORE_RULES = "*\n!/team/\n!/team/*.md\n"


def user_home() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("SUPERLEARN_HOME") or "~/.superlearn"))


class Store:
    """`worktree` is the checkout being worked in, and `root` the main checkout where git can name one.

    `holder` is the folder that the store belongs to. That is `root`, but for the layouts of `live.base.layouts`.
    """

    def __init__(self, root: str, worktree: str = "", git_folder: str = "", holder: str = "", home: str = "") -> None:
        self.root = root
        self.worktree = worktree or root
        self.git_folder = git_folder
        self.holder = holder or root
        self.home = home or user_home()
        self.backup = os.path.join(self.home, "projects", digest(self.holder))
        self.is_waiting = False
        self._place(os.path.join(self.holder, FOLDER))

    def _place(self, folder: str) -> None:
        self.folder = folder
        self.trace = self.path("trace.jsonl")
        self.cache = self.cache_of(self.worktree)
        self.shelves = {  # the first shelf that holds a topic wins
            "project": self.path("spec", "learnings"),
            "team": os.path.join(self.worktree, FOLDER, "team"),
            "personal": os.path.join(self.home, "learnings"),
        }

    def cache_of(self, worktree: str) -> str:
        """A container may see the same folder with another home, which has other personal pages."""
        return self.path("local", f"cache-{digest(worktree, self.home)}")

    def waiting(self) -> Store:
        """Stands in, under the user's home, while a new folder in the project would be in git's way."""
        store = Store(self.root, self.worktree, self.git_folder, self.holder, self.home)
        store.is_waiting = True
        store._place(os.path.join(os.path.realpath(self.backup), WAITING))
        return store

    def path(self, *parts: str) -> str:
        return os.path.join(self.folder, *parts)

    def make(self, *parts: str) -> str:
        """Create a folder of the store and return it. No link is followed, and a deleted project isn't revived."""
        path = self.folder
        if self.is_waiting:
            self.make_backup()
        _make_real_folder(path)
        if not os.path.lexists(self.path(".gitignore")):
            files.replace(self.path(".gitignore"), IGNORE_RULES.encode(), mode=0o644)
        for part in parts:
            path = os.path.join(path, part)
            _make_real_folder(path)
        return path

    def make_backup(self) -> None:
        os.makedirs(self.home, mode=0o700, exist_ok=True)
        os.makedirs(self.backup, exist_ok=True)

    def branch(self) -> str:
        head = first_line(os.path.join(self.git_folder, "HEAD")) if self.git_folder else ""
        if head == "ref: refs/heads/.invalid":
            from superlearn.live.base.reftable import head_of

            head = head_of(self.git_folder)
        return head.partition("refs/heads/")[2]

    def relative(self, path: str, start: str = "") -> str:
        """`path` from the worktree's top, with forward slashes; "" for the top itself; absolute if it is outside."""
        path = os.path.normpath(os.path.join(start or self.worktree, path).replace("\0", ""))
        inside = _below(self.worktree, path)
        if inside is None:
            inside = _below(self.worktree, os.path.realpath(path))
        return (path if inside is None else inside).replace(os.sep, "/")


def find_store(cwd: str, launch_folder: str = "") -> Store | None:
    """The store for a session that was started in `launch_folder` and now works in `cwd`."""
    cwd = os.path.realpath(cwd)
    launch_folder = os.path.realpath(launch_folder) if launch_folder else cwd
    launched = _checkout_around(launch_folder)
    store = launched if cwd == launch_folder else _checkout_around(cwd)
    if launched and store and store.holder == launched.holder:
        store.root = launched.root
    elif launched:
        store = launched  # a `cd` into a dependency or another project must not move the session's memory there
    elif not store and may_be_project(launch_folder) and os.path.isdir(launch_folder):
        store = Store(launch_folder)
    if store and not os.access(store.path("local"), os.F_OK):
        from superlearn.live.base.layouts import is_in_use, would_be_in_the_way

        # A session that began in the stand-in stays there until the library has moved it.
        has_begun = os.path.isdir(os.path.join(store.backup, WAITING)) and not is_in_use(store.folder)
        return store.waiting() if has_begun or would_be_in_the_way(store.folder, store.git_folder) else store
    return store


def may_be_project(folder: str) -> bool:
    return folder not in (os.path.dirname(folder), os.path.realpath(os.path.expanduser("~")))


def _checkout_around(folder: str) -> Store | None:
    while folder != os.path.dirname(folder):
        marker = os.path.join(folder, ".git")
        if os.path.exists(marker):
            if not may_be_project(folder):
                return None
            return Store(folder, folder, marker) if os.path.isdir(marker) else _linked_checkout(folder, marker)
        folder = os.path.dirname(folder)
    return None


def _linked_checkout(folder: str, marker: str) -> Store:
    git_folder = named_in(folder, ".git")
    # Only a repository that lists this worktree as its own is trusted to hold its store.
    if named_in(git_folder, "gitdir") != marker:
        return Store(folder, folder, git_folder)
    common = named_in(git_folder, "commondir")
    main, name = os.path.split(common)
    if name == ".git":
        return Store(main if may_be_project(main) else folder, folder, git_folder)
    from superlearn.live.base.layouts import is_in_use, shared_holder

    # The worktree's own store serves until the library has moved it, and for good if git tracks it.
    holder = folder if is_in_use(os.path.join(folder, FOLDER)) else shared_holder(common)
    return Store(folder, folder, git_folder, holder if may_be_project(holder) else common)


def _below(top: str, path: str) -> str | None:
    return path[len(top) + 1 :] if path == top or path.startswith(top + os.sep) else None


def _make_real_folder(path: str) -> None:
    if os.path.islink(path):
        raise PermissionError(1, "is a symbolic link, and superlearn never writes through one", path)
    if not os.path.isdir(path):
        try:
            os.mkdir(path)
        except FileExistsError:
            if not os.path.isdir(path):
                raise
