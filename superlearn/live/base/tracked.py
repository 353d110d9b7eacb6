"""Notices when git tracks the store's private files.

They may then be a stranger's, brought by a clone, and what a hook added to them would be committed.
"""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import FOLDER, Store

_PRIVATE = tuple(f"{FOLDER}/{name}" for name in ("trace.jsonl", "trace.archive/", "local/", "session-state/"))
_INDEX_LIMIT = 64 << 20


def is_private(path: str) -> bool:
    """`path` is from the top of the main checkout. Its letter case means nothing on macOS and Windows."""
    return path.lower().startswith(_PRIVATE) and not path.endswith("/.gitkeep")


def in_git_index(store: Store) -> bool:
    git_folder = store.git_folder if store.holder == store.worktree else os.path.join(store.holder, ".git")
    return bool(git_folder) and os.path.isdir(store.folder) and any(map(is_private, indexed(git_folder, f"{FOLDER}/")))


def indexed(git_folder: str, opening: str) -> list[str]:
    """The tracked paths that start so. This can miss what a compressed index or a submodule holds, unlike git."""
    index, mark, found = files.read(os.path.join(git_folder, "index"), _INDEX_LIMIT), os.fsencode(opening), []
    start = index.find(mark)
    while start > 0:
        path = index[start : index.find(b"\0", start)]
        if index[start - 1] == len(path) % 256:  # an entry's length comes just before it
            found.append(os.fsdecode(path))
        start = index.find(mark, start + 1)
    return found
