"""Whether Claude Code will run our hooks, once each."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from superlearn.clients.claude import skills
from superlearn.clients.claude.hook_table import HOOKS
from superlearn.clients.claude.installer import install
from superlearn.clients.claude.places import Place
from superlearn.clients.claude.settings import Entry, Settings
from superlearn.clients.claude.wiring import Plugin, Wiring, find_wiring, process_of
from superlearn.live.base import files
from superlearn.live.hooks.plugin import FAILURE
from superlearn.pages.project import Project
from superlearn.report.checks.finding import Finding, broken, real_root, warning


def check(project: Project) -> Iterator[Finding]:
    wiring = find_wiring(real_root(project))
    for problem in wiring.unreadable:
        yield broken(problem, "correct the file; Claude Code can't use it either")
    if not wiring.names and not wiring.unreadable:
        yield broken("no hooks are wired here", "run `superlearn install`, or `superlearn install --user`")
    for place, entries in wiring.wired.items():
        yield from _check_entries(place, entries)
    yield from obstacles(wiring)
    if wiring.plugin:
        yield from _check_plugin(wiring.plugin)


def obstacles(wiring: Wiring) -> Iterator[Finding]:
    """What keeps hooks that are rightly wired from running, or has them run twice."""
    for place in wiring.wired:
        yield from _check_neighbours(wiring.settings[place])
    yield from _check_switches(wiring)
    yield from _check_doubles(wiring)


def _check_entries(place: Place, entries: list[Entry]) -> Iterator[Finding]:
    fix, repair = f"run `superlearn install{place.flag}`", partial(install, place)
    if place.is_shared:
        yield warning(f"{place.settings} is for the whole team, but names one machine's paths", "delete our entries")
        return
    processes = [process for entry in entries if (process := process_of(entry))]
    events = [entry.event for entry in entries]
    if gone := [process[0] for process in processes if not os.access(process[0], os.X_OK)]:
        yield broken(f"{place.settings}: the interpreter {gone[0]} is gone or can't be run", fix, repair)
    elif gone := [process[3] for process in processes if not os.path.isfile(process[3])]:
        yield broken(f"{place.settings}: the script {gone[0]} is gone", fix, repair)
    elif missing := [event for event in HOOKS if event not in events]:
        yield broken(f"{place.settings}: no hook for {', '.join(missing)}", fix, repair)
    elif processes and not any(process[4:] for process in processes):
        yield warning(f"{place.settings}: these hooks see only some tools, and a check can name any", fix, repair)
    elif edited := [e.event for e in entries if not process_of(e) or not e.has_current_matcher]:
        yield broken(f"{place.settings}: the {edited[0]} hook was edited, or is from another version", fix, repair)
    elif twice := [event for event in HOOKS if events.count(event) > 1]:
        yield warning(f"{place.settings}: the {twice[0]} hook is there twice", fix, repair)
    elif other := [process_of(entry)[3] for entry in entries if not entry.is_current]:
        yield warning(f"{place.settings}: the hooks run another install, in {Path(other[0]).parent}", fix)
    elif stale := [name for name in skills.NAMES if skills.is_outdated(place.skills, name)]:
        yield warning(f"{skills.skill_file(place.skills, stale[0])} is out of date", fix, repair)


def _check_neighbours(settings: Settings) -> Iterator[Finding]:
    for group in settings.values["hooks"].get("PreToolUse", []):
        hooks = group.get("hooks") if isinstance(group, dict) else None
        if not isinstance(hooks, list) or not all(isinstance(hook, dict) and "type" in hook for hook in hooks):
            problem = f"{settings.path}: a malformed PreToolUse entry makes Claude Code ignore the whole file"
            yield broken(problem, 'give each entry a "hooks" array of objects with a "type"')
            return


def _check_switches(wiring: Wiring) -> Iterator[Finding]:
    deciding = [settings for settings in wiring.settings.values() if "disableAllHooks" in settings.values][-1:]
    if deciding and deciding[0].values["disableAllHooks"] is True:
        yield broken(f"{deciding[0].path}: disableAllHooks is on", "delete that line")
    exported = [(str(settings.path), settings.values.get("env")) for settings in wiring.settings.values()]
    for origin, variables in (("this shell", dict(os.environ)), *exported):
        if isinstance(variables, dict) and str(variables.get("SUPERLEARN_DISABLE", "")) not in ("", "0"):
            yield warning(f"SUPERLEARN_DISABLE is set in {origin}, which stops every hook", "unset it")


def _check_doubles(wiring: Wiring) -> Iterator[Finding]:
    """The client runs identical commands once, and the plugin stands back for a settings hook."""
    commands = {frozenset(entry.command for entry in entries) for entries in wiring.wired.values()}
    if len(commands) > 1 and not frozenset.intersection(*commands):
        places = " and ".join(str(place.settings) for place in wiring.wired)
        yield broken(f"two installs are wired, so every hook runs twice: {places}", "run `superlearn uninstall`")
    elif wiring.plugin and wiring.wired:
        fix = (
            f"keep one: `superlearn uninstall{next(iter(wiring.wired)).flag}`, or `claude plugin uninstall superlearn`"
        )
        yield warning("both the plugin and settings hooks are installed; the plugin's hooks start for nothing", fix)


def _check_plugin(plugin: Plugin) -> Iterator[Finding]:
    if not (plugin.root / "hooks" / "plugin.sh").is_file():
        yield broken(f"the plugin's files are gone from {plugin.root}", f"run `claude plugin install {plugin.name}`")
    elif failure := files.read(str(plugin.data / FAILURE), 1000).decode("utf-8", "replace"):
        fix = "mend that; a session that starts ten minutes later tries again"
        yield broken(f"the plugin could not set itself up: {failure}", fix)
