"""Starts the library's work from a hook."""

from __future__ import annotations

import os
import sys

from superlearn.live.base.store import Store
from superlearn.live.base.system import start_detached


def start(job: str, store: Store) -> bool:
    """`job` is "summarize" or "index". False when it has to wait until the plugin has set itself up."""
    python = sys.executable
    if "SUPERLEARN_PLUGIN_DATA" in os.environ:
        from superlearn.live.hooks import plugin

        if not (python := plugin.library_python()):
            plugin.start_when_ready(job, store)
            return False
    # `-I` keeps the project's own modules out of the child.
    start_detached([python, "-I", "-m", "superlearn.summarizer", job, store.worktree])
    return True
