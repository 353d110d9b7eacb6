"""Runs each installed hook for real, on a scratch copy of the pages."""

import sys
from collections.abc import Iterator

from superlearn.backfill.firing import fire
from superlearn.backfill.hook_scratch import copy_of, scratch_environment
from superlearn.clients.claude.hook_table import HOOKS
from superlearn.clients.claude.places import Place
from superlearn.clients.claude.wiring import Wiring, find_wiring, process_of
from superlearn.clients.git_exclude import is_tracked
from superlearn.clients.receipt import has_receipt
from superlearn.pages.project import Project
from superlearn.report.checks.finding import Finding, broken, real_root, warning

_SLOW_MILLISECONDS = 1000
_CALL: dict[str, object] = {"tool_name": "Bash", "tool_input": {"command": "make check"}}
_FIELDS: dict[str, dict[str, object]] = {
    "SessionStart": {"source": "startup"},
    "UserPromptSubmit": {"prompt": "Run the checks."},
    "PreToolUse": _CALL,
    "PostToolUse": {**_CALL, "tool_response": {"stdout": "ok"}},
    "PostToolUseFailure": {**_CALL, "error": "Exit code 2\nmake: *** No rule to make target 'check'."},
    "PostToolBatch": {"tool_calls": [{**_CALL, "tool_response": "ok"}]},
    "SubagentStart": {"agent_id": "doctor", "agent_type": "general-purpose"},
    "Stop": {"last_assistant_message": "Done."},
}
_RECORDING = ("UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop", "PreCompact", "SessionEnd")


def check(project: Project) -> Iterator[Finding]:
    processes = _installed_processes(find_wiring(real_root(project)))
    failed: dict[str, list[str]] = {}
    with copy_of(project) as scratch:
        for folder in (scratch.home, scratch.folder):
            (folder / "config.toml").unlink()  # a hook that is turned off would prove nothing
        for event, process in processes:
            payload = {"hook_event_name": event, "session_id": "doctor", "cwd": str(scratch.root)}
            fired = fire(scratch, payload | _FIELDS.get(event, {}), scratch_environment(scratch), *process)
            silent = "it recorded nothing" if event in _RECORDING and not fired.trace else ""
            if cause := fired.error.rpartition("\n")[2] or silent:
                failed.setdefault(cause, []).append(event)
            elif fired.milliseconds > _SLOW_MILLISECONDS:
                fix = "if that happens again on an idle machine, install superlearn on a local disk"
                yield warning(f"the {event} hook took {fired.milliseconds:,.0f} ms", fix)
    for cause, events in failed.items():
        hooks = "every hook" if set(events) == set(HOOKS) else ", ".join(dict.fromkeys(events))
        yield broken(f"{hooks} failed: {cause}", "reinstall superlearn, then run `superlearn install` again")


def _installed_processes(wiring: Wiring) -> list[tuple[str, tuple[str, ...]]]:
    processes = [
        (entry.event, tuple(process_of(entry)))
        for place, entries in wiring.wired.items()
        for entry in entries
        if entry.event in HOOKS and process_of(entry) and (entry.is_current or _is_users_own(place))
    ]
    if plugin := wiring.plugin:
        scripts = {event: str(plugin.root / "hooks" / script) for event, script in HOOKS.items()}
        processes += [(event, (sys.executable, "-I", "-S", script)) for event, script in scripts.items()]
    return list(dict.fromkeys(processes))


def _is_users_own(place: Place) -> bool:
    """A settings file that came with a repository must not choose a program for us to run."""
    return place.root is None or (has_receipt(place) and not is_tracked(place.root, place.settings))
