"""The shell line that runs a hook. It always succeeds: Python exits 2 when its script is gone, which blocks prompts."""

import os
import shlex
import sys

from superlearn.live.base.system import quote_path
from superlearn.live.clients.installed import MARKER

_FIRST_SCRIPT = "session_start.py"
_IF_GONE = "-I -m superlearn.clients.moved"
_QUIETLY = " 2>/dev/null"
# A POSIX shell reads one string here. To PowerShell the string ends at the backslash, and a comment begins.
_HIDE_FROM_POWERSHELL = 'echo "\\" >$null <# " >/dev/null; '


def shell_line(python: str, script: str, client: str, *, windows: bool = sys.platform == "win32") -> str:
    """For a POSIX shell and for PowerShell, since on Windows a client takes whichever it finds."""
    is_plain = not windows and shlex.quote(python) == python
    runs = [f"-I -S {quote_path(script)} {client}", *[_IF_GONE] * script.endswith(_FIRST_SCRIPT)]
    posix = "".join(f"{python if is_plain else quote_path(python)} {run}{_QUIETLY} || " for run in runs) + "true"
    if is_plain:
        return f"{posix} {MARKER}"
    runs[0] = f"-I -S {_for_powershell(script)} {client}"
    powershell = " if (!$LASTEXITCODE) { exit 0 };".join(f" & {_for_powershell(python)} {run} 2>$null;" for run in runs)
    return f"{_HIDE_FROM_POWERSHELL}{posix} #>; try {{{powershell} }} catch {{}}; exit 0 {MARKER}"


def words_of(line: str) -> list[str]:
    """Those of the hook's own process, and perhaps more. Raises ValueError."""
    return shlex.split(line.removeprefix(_HIDE_FROM_POWERSHELL).partition(_QUIETLY)[0])


def _for_powershell(path: str) -> str:
    """It takes typographic quotes for plain ones."""
    return "'" + "".join(c * 2 if c in "'\u2018\u2019\u201a\u201b" else c for c in path.replace(os.sep, "/")) + "'"
