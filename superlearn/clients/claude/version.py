"""Whether the installed Claude Code knows our hooks."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from superlearn.model.process import run_program

# The first with PostToolBatch. Before 2.1.101, one unknown event even voids the whole settings file, deny rules too.
OLDEST = "2.1.118"
_SECONDS = 15


def too_old(program: str) -> str:
    """Why it can't be used, or "", also where it is missing or doesn't say its version."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            said = run_program([program, "--version"], "", Path(folder), dict(os.environ), _SECONDS).stdout.decode()
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return ""
    found = re.search(r"(\d+\.\d+\.\d+)\S* \(Claude Code\)", said)
    if not found or _numbers(found[1]) >= _numbers(OLDEST):
        return ""
    return (
        f"Claude Code {found[1]} ({program}) is older than {OLDEST}: it doesn't know all of our hooks, "
        "and may ignore a whole settings file that names them"
    )


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]
