"""Finds a project's store and names the files in it."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.text import digest

FOLDER = ".superharness"
IGNORE_RULES = "*\n!/team/\n!/team/*.md\n"


def user_home() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("SUPERLEARN_HOME") or "~/.superlearn"))


class Store:
    """`root` is the main checkout, which holds the store. `worktree` is the checkout being worked in."""

    def __init__(self, root: str, worktree: str = "", git_folder: str = "") -> None:
        self.root = root
        self.worktree = worktree or root
        self.git_folder = git_folder
        self.home = user_home()
        self.folder = os.path.join(root, FOLDER)
        self.trace = self.path("trace.jsonl")
        self.cache = self.path("local", f"cache-{digest(self.worktree)}")
        self.backup = os.path.join(self.home, "projects", digest(root))
        self.shelves = {  # the first shelf that holds a topic wins
            "project": self.path("spec", "learnings"),
            "team": os.path.join(self.worktree, FOLDER, "team"),
            "personal": os.path.join(self.home, "learnings"),
        }

    def path(self, *parts: str) -> str:
        return os.path.join(self.folder, *parts)

    def make(self, *parts: str) -> str:
        """Create a folder of the store and return it. No link is followed, and a deleted project isn't revived."""
        path = self.folder
        _make_real_folder(path)
        if not os.path.lexists(self.path(".gitignore")):
            files.replace(self.path(".gitignore"), IGNORE_RULES.encode(), mode=0o644)
        for part in parts:
            path = os.path.join(path, part)
            _make_real_folder(path)
        return path

    def branch(self) -> str:
        head = _first_line(os.path.join(self.git_folder, "HEAD")) if self.git_folder else ""
        return head.partition("ref: refs/heads/")[2]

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
    current = launched if cwd == launch_folder else _checkout_around(cwd)
    if launched:
        # A `cd` into a dependency or another project must not move the session's memory there.
        return current if current and current.root == launched.root else launched
    if current:
        return current
    return Store(launch_folder) if _may_be_project(launch_folder) and os.path.isdir(launch_folder) else None


def _may_be_project(folder: str) -> bool:
    return folder not in (os.path.dirname(folder), os.path.realpath(os.path.expanduser("~")))


def _checkout_around(folder: str) -> Store | None:
    while folder != os.path.dirname(folder):
        marker = os.path.join(folder, ".git")
        if os.path.exists(marker):
            if not _may_be_project(folder):
                return None
            return Store(folder, folder, marker) if os.path.isdir(marker) else _linked_checkout(folder, marker)
        folder = os.path.dirname(folder)
    return None


def _linked_checkout(folder: str, marker: str) -> Store:
    git_folder = os.path.realpath(os.path.join(folder, _first_line(marker).removeprefix("gitdir:").strip()))
    common = os.path.realpath(os.path.join(git_folder, _first_line(os.path.join(git_folder, "commondir"))))
    # Only a repository that lists this worktree as its own is trusted to hold its store.
    listed = os.path.realpath(os.path.join(git_folder, _first_line(os.path.join(git_folder, "gitdir")))) == marker
    main = os.path.dirname(common)
    shares_store = listed and os.path.basename(common) == ".git" and _may_be_project(main)
    return Store(main if shares_store else folder, folder, git_folder)


def _first_line(path: str) -> str:
    return os.fsdecode(files.read(path, 4096).partition(b"\n")[0]).strip()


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
