"""All that differs between Linux, macOS and Windows: locking, detaching, deadlines and quoting."""

from __future__ import annotations

import os
import sys
import time

# A planted link must not redirect a write, and a planted pipe must not hold a hook up.
OPEN_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
NO_WINDOW = 0x08000000 if sys.platform == "win32" else 0


def lock(descriptor: int, *, shared: bool, seconds: float) -> bool:
    """Try for `seconds` to lock an open file. Closing the file unlocks it. Windows has no shared lock."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
            return True
        except OSError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.001)


def start_detached(arguments: list[str]) -> None:
    """Start a program that holds none of our pipes and outlives the hook, the client and the terminal."""
    if sys.platform == "win32":
        import subprocess

        null, flags = subprocess.DEVNULL, NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        subprocess.Popen(arguments, stdin=null, stdout=null, stderr=null, creationflags=flags)
        return
    child = os.fork()
    if child:
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        # The client kills a late hook's children even in a new session. Only a grandchild survives.
        if os.fork() == 0:
            null = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(null, stream)
            os.chdir("/")
            os.execv(arguments[0], arguments)
    finally:
        os._exit(0)


def set_deadline(seconds: float) -> None:
    """Interrupt this process with TimeoutError after `seconds`, replacing any earlier deadline. Windows exits."""
    if sys.platform == "win32":
        import threading

        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()
        threading.Timer(seconds, os._exit, [0]).start()
    else:
        import _signal  # type: ignore[import-not-found]  # `signal` would load `enum`

        _signal.signal(_signal.SIGALRM, _time_out)
        _signal.setitimer(_signal.ITIMER_REAL, seconds)


def _time_out(*_: object) -> None:
    raise TimeoutError("the hook ran past its deadline")


def quote_path(path: str) -> str:
    """A path as one word of a hook command. For a POSIX shell, which is Git Bash on Windows."""
    return "'" + path.replace(os.sep, "/").replace("'", "'\\''") + "'"


def environment_python(folder: str) -> str:
    """The interpreter of the virtual environment in `folder`."""
    return os.path.join(folder, *(("Scripts", "python.exe") if sys.platform == "win32" else ("bin", "python")))
