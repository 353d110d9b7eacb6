"""The layout of `~/.superlearn/projects/`, which `superlearn.memory.backup` keeps."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store

COPIES, LOST = "learnings", "lost"  # folders
ROOT, FIRST_COMMIT, MACHINE = "root", "first-commit", "machine"  # files


def recorded(backup: str, name: str) -> str:
    return os.fsdecode(files.read(os.path.join(backup, name)))


def may_hold_pages_for(store: Store) -> bool:
    """Whether the backup of a project that is gone is this repository's takes git to tell, too slow for a hook."""
    folder = os.path.dirname(store.backup)
    for backup in (os.path.join(folder, name) for name in files.names(folder)):
        root = recorded(backup, ROOT)
        is_gone = root and not os.path.exists(root)
        if root == store.holder or (is_gone and store.git_folder and recorded(backup, FIRST_COMMIT)):
            return True
    return False
