"""Where a past event happened, as a hook would have seen it then."""

import os
import re

from superlearn.clients.transcripts import PastEvent
from superlearn.live.base.store import Store, find_store

_CLIENT_WORKTREE = re.compile(r".*/\.claude/worktrees/[^/]+")


class PastCheckout(Store):
    """It may be gone or on another machine, so nothing here asks the disk."""

    past_branch = ""

    def branch(self) -> str:
        return self.past_branch

    def relative(self, path: str, start: str = "") -> str:
        if path == self.worktree:
            return ""
        path = path.replace("\\", "/")
        if not (path.startswith("/") or path[1:2] == ":"):
            path = os.path.normpath(os.path.join(start or self.worktree, path)).replace("\\", "/")
        return "" if path == self.worktree else path.removeprefix(f"{self.worktree}/")


class Checkouts:
    """For one transcript. Without a repository to ask, the folder that the session began in is the top."""

    def __init__(self, root: str, worktrees: dict[str, str]) -> None:
        """`worktrees` remembers what the disk said about each folder, from one transcript to the next."""
        self._root, self._worktrees = root, worktrees
        self._by_folder: dict[str, PastCheckout] = {}

    def of(self, event: PastEvent) -> PastCheckout:
        if event.cwd not in self._by_folder:
            self._by_folder[event.cwd] = PastCheckout(self._root, self._top(event.cwd).replace("\\", "/"))
        checkout = self._by_folder[event.cwd]
        checkout.past_branch = event.branch
        return checkout

    def _top(self, folder: str) -> str:
        if worktree := _CLIENT_WORKTREE.match(folder.replace("\\", "/")):
            return worktree[0]
        if folder not in self._worktrees:
            store = find_store(folder) if os.path.isabs(folder) and len(folder) < 4096 else None
            self._worktrees[folder] = store.worktree if store and self._root in (store.root, store.holder) else ""
        return self._worktrees[folder] or next((checkout.worktree for checkout in self._by_folder.values()), folder)
