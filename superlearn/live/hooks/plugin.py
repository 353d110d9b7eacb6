"""What a hook does besides its job when it runs from the plugin, or in another client than it was installed for."""

from __future__ import annotations

import os
import sys
import time

from superlearn.live.base import files
from superlearn.live.base.event import PROMPT, SESSION_START
from superlearn.live.base.store import Store
from superlearn.live.base.system import environment_python, quote_path, start_detached
from superlearn.live.base.text import digest
from superlearn.live.clients.installed import runs_our_hook
from superlearn.live.hooks.hook import Hook

ROOT = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))
READY = "ready"
FAILURE = "failure.txt"
WAITING = "waiting"
_RETRY_SECONDS = 600


def data_path(*parts: str) -> str:
    """The client deletes this folder with the plugin, so it holds nothing that can't be made again."""
    return os.path.join(os.environ["SUPERLEARN_PLUGIN_DATA"], *parts)


def environment_folder() -> str:
    """An update of the plugin or of Python gets an environment of its own."""
    needs = files.read(os.path.join(ROOT, "pyproject.toml"), follow=True).decode("utf-8", "replace")
    return data_path(f"environment-{digest(ROOT, needs, sys.executable)}")


def library_python() -> str:
    """The interpreter that can import the library, or "" until that is set up."""
    folder = environment_folder()
    ready = os.path.exists(os.path.join(folder, READY)) and os.path.exists(environment_python(folder))
    return environment_python(folder) if ready else ""


def start_when_ready(job: str, store: Store) -> None:
    """Leave the job for whichever process finishes setting up."""
    os.makedirs(data_path(WAITING), exist_ok=True)
    files.replace(data_path(WAITING, f"{job}-{digest(store.worktree)}"), os.fsencode(store.worktree))
    _start_setup()


def takes_over(hook: Hook) -> bool:
    """False when a settings file runs this hook too: the client would run both."""
    is_plugin = "SUPERLEARN_PLUGIN_DATA" in os.environ
    if is_plugin and not hook.event.fills_in_skills:
        _place_skill(hook)
    if runs_our_hook(hook.client, hook.store, hook.event.name):
        return False
    if is_plugin and hook.event.kind == SESSION_START:
        try:
            _greet(hook)
            _offer_command_line(hook.event.shell_setup)
        except OSError as error:
            hook.tell_user(f"the plugin can't write {error.filename}: {error.strerror}", even_if_quiet=True)
    return True


def _place_skill(hook: Hook) -> None:
    if hook.event.kind == PROMPT and "superlearn:learn" in hook.event.text:
        paths = f"{ROOT} for ${{CLAUDE_PLUGIN_ROOT}} and {data_path()} for ${{CLAUDE_PLUGIN_DATA}}"
        hook.tell_agent(f"[superlearn] In that skill's commands, write {paths}.")


def _greet(hook: Hook) -> None:
    if library_python():
        return
    failure = files.read(data_path(FAILURE), 1000).decode("utf-8", "replace")
    state = f"setting up failed and will be tried again: {failure}" if failure else "setting up in the background."
    recording = " What you say is recorded meanwhile, and learned once that is done." if hook.learning else ""
    hook.tell_user(state + recording, even_if_quiet=True)
    _start_setup()


def _start_setup() -> None:
    failed_at = os.path.getmtime(data_path(FAILURE)) if os.path.exists(data_path(FAILURE)) else 0
    if abs(time.time() - failed_at) > _RETRY_SECONDS:
        start_detached([sys.executable, "-I", "-S", os.path.join(ROOT, "hooks", "plugin_library.py"), "background"])


def _offer_command_line(shell_setup: str) -> None:
    """Makes `superlearn` work in the session's shell, behind any that is on PATH already."""
    words = f"{quote_path(os.path.join(ROOT, 'hooks', 'cli.sh'))} {quote_path(data_path())}"
    launcher = os.fsencode(f'#!/bin/sh\nexec sh {words} "$@"\n')
    if files.read(data_path("bin", "superlearn")) != launcher:
        os.makedirs(data_path("bin"), exist_ok=True)
        files.replace(data_path("bin", "superlearn"), launcher, mode=0o755)
    if shell_setup:
        files.append_lines(shell_setup, os.fsencode(f'export PATH="$PATH":{quote_path(data_path("bin"))}\n'))
