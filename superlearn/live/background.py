"""Starts the library's work from a hook."""

from __future__ import annotations

import sys

from superlearn.live.store import Store
from superlearn.live.system import start_detached


def start(job: str, store: Store) -> None:
    """`job` is "summarize" or "index". `-I` keeps the project's own modules out of the child."""
    start_detached([sys.executable, "-I", "-m", "superlearn.summarizer", job, store.worktree])
