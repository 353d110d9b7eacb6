"""The layout of `~/.superlearn/projects/`, which `superlearn.memory.backup` keeps."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store

COPIES, LOST = "learnings", "lost"  # folders
ROOT, FIRST_COMMIT = "root", "first-commit"  # files


def recorded(backup: str, name: str) -> str:
    return os.fsdecode(files.read(os.path.join(backup, name)))


def orphans(store: Store) -> list[str]:
    """The backups of projects that are no longer where they were."""
    folder = os.path.dirname(store.backup)
    backups = (os.path.join(folder, name) for name in files.names(folder))
    return [backup for backup in backups if (root := recorded(backup, ROOT)) and not os.path.exists(root)]


def may_hold_pages_for(store: Store) -> bool:
    """Whether an orphan is this repository's takes git to tell, which is too slow for a hook."""
    if recorded(store.backup, ROOT):
        return True
    return bool(store.git_folder) and any(recorded(orphan, FIRST_COMMIT) for orphan in orphans(store))
