"""Runs each installed hook for real, on a scratch copy of the pages."""

import sys
from collections.abc import Iterator

from superlearn.backfill.firing import fire
from superlearn.backfill.scratch import copy_for_hooks, scratch_environment
from superlearn.clients.client import Place
from superlearn.clients.git_exclude import is_tracked
from superlearn.clients.receipt import has_receipt
from superlearn.clients.wiring import Wiring, wirings_in_use
from superlearn.pages.faults import Fault, broken, real_root, warning
from superlearn.pages.project import Project

_SLOW_MILLISECONDS = 1000
_RECORDING = ("user_prompt_submit.py", "post_tool_use.py", "post_tool_use_failure.py", "stop.py", "session_end.py")


def check(project: Project) -> Iterator[Fault]:
    with copy_for_hooks(project) as scratch:
        for folder in (scratch.home, scratch.folder):
            (folder / "config.toml").unlink()  # a hook that is turned off would prove nothing
        for wiring in wirings_in_use(real_root(project)):
            yield from _try_hooks(scratch, wiring)


def _try_hooks(scratch: Project, wiring: Wiring) -> Iterator[Fault]:
    client, failed = wiring.client, dict[str, list[str]]()
    for event, process in _installed_processes(wiring):
        payload = {"hook_event_name": event, "session_id": f"doctor-{client.name}", "cwd": str(scratch.root)}
        fields = client.trial_payloads.get(event, {})
        fired = fire(scratch, client, {**payload, **fields}, scratch_environment(scratch), *process)
        silent = "it recorded nothing" if client.hooks[event] in _RECORDING and not fired.trace else ""
        if cause := fired.error.rpartition("\n")[2] or silent:
            failed.setdefault(cause, []).append(event)
        elif fired.milliseconds > _SLOW_MILLISECONDS:
            fix = "if that happens again on an idle machine, install superlearn on a local disk"
            yield warning(f"the {event} hook took {fired.milliseconds:,.0f} ms", fix)
    for cause, events in failed.items():
        hooks = "every hook" if set(events) == set(client.hooks) else ", ".join(dict.fromkeys(events))
        yield broken(f"{client.title}: {hooks} failed: {cause}", "reinstall superlearn, then run `superlearn install`")


def _installed_processes(wiring: Wiring) -> list[tuple[str, tuple[str, ...]]]:
    processes = [
        (entry.event, tuple(entry.process))
        for place, entries in wiring.wired.items()
        for entry in entries
        if entry.event in wiring.client.hooks and entry.process and (entry.is_current or _is_users_own(place))
    ]
    if plugin := wiring.plugin:
        scripts = {event: str(plugin.root / "hooks" / script) for event, script in wiring.client.hooks.items()}
        processes += [(event, (sys.executable, "-I", "-S", script)) for event, script in scripts.items()]
    return list(dict.fromkeys(processes))


def _is_users_own(place: Place) -> bool:
    """A settings file that came with a repository must not choose a program for us to run."""
    return place.root is None or (has_receipt(place) and not is_tracked(place.root, place.settings))
