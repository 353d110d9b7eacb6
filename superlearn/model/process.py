"""Finds and runs another program, which never outlives its deadline."""

import contextlib
import math
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from superlearn.live.base.system import NO_WINDOW

OUTPUT_LIMIT = 4 << 20
_WINDOWS_ENDINGS = (".exe", ".cmd", ".bat")
# An alarm survives exec, so the program ends on time even when we are killed first.
_WITH_ALARM = "import os, signal, sys; signal.alarm(int(sys.argv[1])); os.execv(sys.argv[2], sys.argv[2:])"


def find_program(name: str, untrusted: tuple[Path, ...], *, windows: bool = sys.platform == "win32") -> str:
    """Unlike `shutil.which`, this never looks in the working directory or in an `untrusted` one."""
    named = Path(os.path.expanduser(name))
    folders = [Path(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    trusted = [folder for folder in folders if not any(folder.resolve().is_relative_to(top) for top in untrusted)]
    places = [named] if named.is_absolute() else [folder / named for folder in trusted]
    endings = _WINDOWS_ENDINGS if windows and named.suffix.lower() not in _WINDOWS_ENDINGS else ("",)
    paths = (f"{place}{ending}" for place in places for ending in endings)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), "")


def run_program(
    command: list[str], text: str, folder: Path, environment: dict[str, str], seconds: float
) -> subprocess.CompletedProcess[bytes]:
    """Raises `subprocess.TimeoutExpired`. Files stand in for pipes, which a stray grandchild could hold open."""
    if sys.platform != "win32":
        command = [sys.executable, "-I", "-S", "-c", _WITH_ALARM, str(math.ceil(seconds) + 1), *command]
    with contextlib.ExitStack() as stack:
        stdin, stdout, stderr = (stack.enter_context(tempfile.TemporaryFile(dir=folder)) for _ in range(3))
        stdin.write(text.encode("utf-8", "replace"))
        stdin.seek(0)
        child = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=environment,
            start_new_session=True,
            creationflags=NO_WINDOW,
        )
        stack.callback(_end_with_children, child)
        status = child.wait(seconds)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(command, status, stdout.read(OUTPUT_LIMIT), stderr.read(OUTPUT_LIMIT))


def _end_with_children(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)
        elif child.poll() is None:
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, creationflags=NO_WINDOW
            )
    child.kill()
    child.wait()
