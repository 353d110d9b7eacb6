"""Builds the plugin's environment, on the standard library alone and never inside a hook.

It holds the dependencies only. The code stays in the plugin's folder, so hooks and library are one version.
"""

import os
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from superlearn.live.base import files, system
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.live.hooks import plugin

_BUILD_SECONDS = 900
_KEEP_SECONDS = 86_400  # a session that is still open may be using an older one


class SetupError(Exception):
    pass


def main(mode: str, *arguments: str) -> None:
    """`mode` is "background", or "cli" with the command line's arguments."""
    try:
        python = plugin.library_python() or _build_once(wait=mode == "cli")
    except (SetupError, OSError) as error:
        cause = one_line(redact(str(error), 2000), 400).rstrip(".") + "."
        files.replace(plugin.data_path(plugin.FAILURE), cause.encode("utf-8", "replace"))
        files.remove(plugin.data_path("python"))  # the remedy may be another Python
        sys.exit(f"Error: setting up the plugin failed: {cause}")
    if python:
        _start_waiting_jobs(python)
    if mode == "cli":
        sys.exit(subprocess.call([python, "-I", "-m", "superlearn", *arguments]))


def _build_once(*, wait: bool) -> str:
    with open(plugin.data_path("setup.lock"), "ab") as lock:
        if wait:
            print("Setting up the plugin's environment, once.", file=sys.stderr)
        if system.lock(lock.fileno(), shared=False, seconds=_BUILD_SECONDS if wait else 0):
            if not plugin.library_python():
                _build(Path(plugin.environment_folder()))
        elif wait:
            raise SetupError("another process is still at it")
    return plugin.library_python()


def _build(folder: Path) -> None:
    needs = tomllib.loads(Path(plugin.ROOT, "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    python = system.environment_python(str(folder))
    try:
        _run(sys.executable, "-m", "venv", "--clear", str(folder))
    except SetupError as error:
        package = f"python3.{sys.version_info.minor}-venv"
        raise SetupError(f"{sys.executable} made no virtual environment (Debian and Ubuntu need {package})") from error
    _run(python, "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check", *needs)
    packages = _run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    Path(packages, "superlearn.pth").write_text(f"import sys; sys.path.append({plugin.ROOT!a})\n", encoding="ascii")
    _run(python, "-c", "import superlearn.summarizer.run")
    (folder / plugin.READY).touch()
    files.remove(plugin.data_path(plugin.FAILURE))
    for other in folder.parent.glob("environment-*"):
        if other != folder and time.time() - other.stat().st_mtime > _KEEP_SECONDS:
            shutil.rmtree(other, ignore_errors=True)


def _run(python: str, *arguments: str) -> str:
    try:
        run = subprocess.run(
            [python, "-I", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_BUILD_SECONDS,
            creationflags=system.NO_WINDOW,
        )
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"it took over {_BUILD_SECONDS // 60} minutes") from error
    if run.returncode:
        raise SetupError(os.fsdecode(run.stderr or run.stdout).strip().rpartition("\n")[2])
    return os.fsdecode(run.stdout).strip()


def _start_waiting_jobs(python: str) -> None:
    for name in files.names(plugin.data_path(plugin.WAITING)):
        path = plugin.data_path(plugin.WAITING, name)
        if not name.startswith(".") and (worktree := os.fsdecode(files.read(path))):
            files.remove(path)
            system.start_detached([python, "-I", "-m", "superlearn.summarizer", name.partition("-")[0], worktree])
