"""Runs one hook process as the client would, and gathers all that it did."""

import contextlib
import json
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from superlearn.clients.client import Client, shipped
from superlearn.live.base import files, log, trace
from superlearn.live.base.system import NO_WINDOW
from superlearn.pages.project import Project

_SECONDS = 10


@dataclass
class Fired:
    event: str
    ran: bool = True
    context: str = ""  # for the model
    decision: str = ""
    reason: str = ""
    message: str = ""  # for the user
    trace: list[dict[str, Any]] = field(default_factory=list)
    error: str = ""
    milliseconds: float = 0.0


def fire(
    project: Project, client: Client, payload: dict[str, Any], environment: Mapping[str, str], *command: str
) -> Fired:
    """`command` stands in for this install's own entry script. A payload that no hook is registered for runs none."""
    event = payload["hook_event_name"]
    if event not in client.hooks:
        return Fired(event, ran=False)
    archived, lines_before, log_before = _archived(project), set(_lines(project.store.trace)), _error_log(project)
    fired, started = Fired(event), time.perf_counter()
    try:
        run = subprocess.run(
            command or [sys.executable, "-I", "-S", str(shipped("hooks") / client.hooks[event]), client.name],
            input=json.dumps(payload).encode(),
            capture_output=True,
            cwd=project.worktree,
            env={**environment, **client.hook_environment(project.worktree)},
            timeout=_SECONDS,
            creationflags=NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Fired(event, error=str(error))
    fired.milliseconds = round((time.perf_counter() - started) * 1000, 1)
    complaint = run.stderr.decode("utf-8", "replace") or (f"exit status {run.returncode}" if run.returncode else "")
    fired.error = (complaint or _error_log(project).removeprefix(log_before)).strip()
    _read_reply(client, run.stdout, fired)
    # A summarizer that this hook started may have claimed the trace already.
    lines = _lines(project.store.trace)
    claimed = [line for stamp, path in _archived(project).items() if stamp not in archived for line in _lines(path)]
    for line in dict.fromkeys(line for line in claimed + lines if line not in lines_before):
        with contextlib.suppress(ValueError):
            fired.trace.append(json.loads(line))
    return fired


def _read_reply(client: Client, stdout: bytes, fired: Fired) -> None:
    try:
        reply = client.read_reply(json.loads(stdout or "{}"))
        fired.message, fired.context = "".join(reply.notices), "".join(reply.context)
        fired.decision, fired.reason = reply.decision, reply.reason
    except (ValueError, AttributeError):
        fired.error = fired.error or f"printed something other than a JSON object: {stdout[:200]!r}"


def _archived(project: Project) -> dict[str, str]:
    folder = project.folder / trace.ARCHIVE
    return {name.partition("-")[2]: str(folder / name) for name in files.names(str(folder))}


def _lines(path: str) -> list[bytes]:
    return files.read(path, 2 * trace.SIZE_LIMIT).splitlines()


def _error_log(project: Project) -> str:
    return files.read(project.store.path("local", log.NAME)).decode("utf-8", "replace")
