"""Where the hooks that reach a project are wired, for each client: settings files, the plugin, or both."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.clients.client import Client, Place, Plugin, Values
from superlearn.clients.known import CLIENTS
from superlearn.clients.settings import Entry, HookFile
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, warning


@dataclass
class Wiring:
    client: Client
    settings: dict[Place, Values] = field(default_factory=dict)  # every readable file, weakest first
    wired: dict[Place, list[Entry]] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    plugin: Plugin | None = None

    @property
    def names(self) -> list[str]:
        """Each place that has hooks of ours, for a person to read."""
        return [str(place.settings) for place in self.wired] + ([f"plugin {self.plugin.name}"] if self.plugin else [])

    def obstacles(self) -> Iterator[Fault]:
        """What keeps hooks that are rightly wired from running, or has them run twice."""
        yield from self.client.obstacles(self.settings)
        exported = [(str(place.settings), values.get("env")) for place, values in self.settings.items()]
        for origin, variables in (("this shell", dict(os.environ)), *exported):
            if isinstance(variables, dict) and str(variables.get("SUPERLEARN_DISABLE", "")) not in ("", "0"):
                yield warning(f"SUPERLEARN_DISABLE is set in {origin}, which stops every hook", "unset it")
        # The plugin stands back for a settings hook.
        commands = {frozenset(entry.command for entry in entries) for entries in self.wired.values()}
        uninstall = "".join(f"`superlearn uninstall{place.flag}`" for place in list(self.wired)[-1:])
        if len(self.wired) > 1 and not (self.client.merges_identical_hooks and frozenset.intersection(*commands)):
            places = " and ".join(str(place.settings) for place in self.wired)
            yield broken(f"two installs are wired, so every hook runs twice: {places}", f"run {uninstall}")
        elif self.plugin and self.wired:
            problem = "both the plugin and settings hooks are installed; the plugin's hooks start for nothing"
            yield warning(problem, f"keep one: {uninstall}, or `{self.plugin.removal}`")


def find_wiring(client: Client, root: Path | None) -> Wiring:
    """`root` is the project's main checkout, or None outside any project."""
    wiring = Wiring(client)
    for place in client.places(root):
        try:
            file = HookFile(place)
        except SuperlearnError as error:
            wiring.unreadable.append(str(error))
            continue
        wiring.settings[place] = file.values
        if entries := file.entries():
            wiring.wired[place] = entries
    wiring.plugin = client.plugin(wiring.settings)
    return wiring


def wirings_in_use(root: Path | None) -> list[Wiring]:
    """Of each client that has hooks of ours here. With none, of them all."""
    every = [find_wiring(client, root) for client in CLIENTS.values()]
    return [wiring for wiring in every if wiring.names] or every


def wired_places(root: Path | None) -> list[str]:
    return [name for wiring in wirings_in_use(root) for name in wiring.names]
