"""Whether each client will run our hooks, once each."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from superlearn.clients import skills
from superlearn.clients.client import Place, Plugin
from superlearn.clients.installer import install
from superlearn.clients.settings import Entry
from superlearn.clients.wiring import wirings_in_use
from superlearn.live.base import files
from superlearn.live.hooks.plugin import FAILURE
from superlearn.pages.faults import Fault, broken, real_root, warning
from superlearn.pages.project import Project


def check(project: Project) -> Iterator[Fault]:
    wirings = wirings_in_use(real_root(project))
    if not any(wiring.names or wiring.unreadable for wiring in wirings):
        yield broken("no hooks are wired here", "run `superlearn install`, or `superlearn install --user`")
    for wiring in wirings:
        if too_old := wiring.client.too_old(project):
            undo = "".join(f", or run `superlearn uninstall{place.flag}`" for place in wiring.wired)
            yield broken(too_old, f"update {wiring.client.title}{undo}")
        for problem in wiring.unreadable:
            yield broken(problem, f"correct the file; {wiring.client.title} can't use it either")
        for place, entries in wiring.wired.items():
            yield from _check_entries(place, entries)
        if wiring.names:
            yield from wiring.obstacles()
        if wiring.plugin:
            yield from _check_plugin(wiring.plugin)


def _check_entries(place: Place, entries: list[Entry]) -> Iterator[Fault]:
    fix, repair = f"run `superlearn install{place.flag}`", partial(install, place)
    if place.is_shared:
        yield warning(f"{place.settings} is for the whole team, but names one machine's paths", "delete our entries")
        return
    processes = [entry.process for entry in entries if entry.process]
    events = [entry.event for entry in entries]
    if gone := [process[0] for process in processes if not os.access(process[0], os.X_OK)]:
        yield broken(f"{place.settings}: the interpreter {gone[0]} is gone or can't be run", fix, repair)
    elif gone := [process[3] for process in processes if not os.path.isfile(process[3])]:
        yield broken(f"{place.settings}: the script {gone[0]} is gone", fix, repair)
    elif missing := [event for event in place.client.hooks if event not in events]:
        yield broken(f"{place.settings}: no hook for {', '.join(missing)}", fix, repair)
    elif processes and not any(process[4:] for process in processes):
        yield warning(f"{place.settings}: these hooks see only some tools, and a check can name any", fix, repair)
    elif edited := [entry.event for entry in entries if not (entry.process and entry.has_current_matcher)]:
        yield broken(f"{place.settings}: the {edited[0]} hook was edited, or is from another version", fix, repair)
    elif twice := [event for event in events if events.count(event) > 1]:
        yield warning(f"{place.settings}: the {twice[0]} hook is there twice", fix, repair)
    elif other := [entry.process[3] for entry in entries if not entry.is_current]:
        yield warning(f"{place.settings}: the hooks run another install, in {Path(other[0]).parent}", fix)
    elif stale := [name for name in skills.NAMES if skills.is_outdated(place, name)]:
        yield warning(f"{skills.skill_file(place.skills, stale[0])} is out of date", fix, repair)


def _check_plugin(plugin: Plugin) -> Iterator[Fault]:
    if not (plugin.root / "hooks" / "plugin.sh").is_file():
        yield broken(f"the plugin's files are gone from {plugin.root}", f"install the plugin {plugin.name} again")
    elif failure := files.read(str(plugin.data / FAILURE), 1000).decode("utf-8", "replace"):
        fix = "mend that; a session that starts ten minutes later tries again"
        yield broken(f"the plugin could not set itself up: {failure}", fix)
