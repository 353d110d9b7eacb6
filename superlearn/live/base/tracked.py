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
    """A quick look, for a hook. It can miss what a compressed index or a submodule holds; the library asks git."""
    index = files.read(os.path.join(store.root, ".git", "index"), _INDEX_LIMIT) if os.path.isdir(store.folder) else b""
    mark = f"{FOLDER}/".encode()
    start = index.find(mark)
    while start > 0:
        path = index[start : index.find(b"\0", start)]
        is_whole_path = index[start - 1] == len(path) % 256  # an entry's length comes just before it
        if is_whole_path and is_private(os.fsdecode(path)):
            return True
        start = index.find(mark, start + 1)
    return False
