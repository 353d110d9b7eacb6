"""Asks git questions. Superlearn never changes a repository through git."""

from __future__ import annotations

import os
import subprocess

from superlearn.live.base.system import NO_WINDOW


def git(folder: str | os.PathLike[str], *arguments: str) -> str:
    """The output, or "" when git is missing, slow or says no."""
    # An unpacked archive can bring a git config of its own, and these two settings name programs.
    harmless = ("-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--no-optional-locks")
    try:
        run = subprocess.run(
            ["git", "-C", os.fspath(folder), *harmless, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=20,
            creationflags=NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return run.stdout.decode("utf-8", "replace") if run.returncode == 0 else ""
