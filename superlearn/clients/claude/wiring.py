"""Where the hooks that reach a project are wired: settings files, the plugin, or both."""

import contextlib
import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.clients.claude.places import Place, config_folder, project_place, user_place
from superlearn.clients.claude.settings import Entry, Settings
from superlearn.live.clients.claude import NAME
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text


@dataclass
class Plugin:
    name: str  # superlearn@MARKETPLACE
    root: Path

    @property
    def data(self) -> Path:
        return config_folder() / "plugins" / "data" / self.name.replace("@", "-")


@dataclass
class Wiring:
    settings: dict[Place, Settings] = field(default_factory=dict)  # every readable file, weakest first
    unreadable: list[str] = field(default_factory=list)
    plugin: Plugin | None = None

    @property
    def wired(self) -> dict[Place, list[Entry]]:
        return {place: entries for place, settings in self.settings.items() if (entries := settings.entries())}

    @property
    def names(self) -> list[str]:
        """Each place that has hooks of ours, for a person to read."""
        return [str(place.settings) for place in self.wired] + ([f"plugin {self.plugin.name}"] if self.plugin else [])


def find_wiring(root: Path | None) -> Wiring:
    """`root` is the project's main checkout, or None outside any project."""
    wiring = Wiring()
    in_project = [Place(root / ".claude" / "settings.json", root), project_place(root)] if root else []
    enabled: dict[str, object] = {}
    for place in (user_place(), *in_project):
        try:
            wiring.settings[place] = Settings(place.settings)
        except SuperlearnError as error:
            wiring.unreadable.append(str(error))
            continue
        if isinstance(plugins := wiring.settings[place].values.get("enabledPlugins"), dict):
            enabled |= plugins
    ours = (name for name, is_on in enabled.items() if is_on is True and name.startswith("superlearn@"))
    wiring.plugin = next(filter(None, map(_installed_plugin, ours)), None)
    return wiring


def process_of(entry: Entry) -> list[str]:
    """The interpreter, its flags and the script, without the shell around them. Empty for any other command."""
    with contextlib.suppress(ValueError):
        words = shlex.split(entry.command)
        words = words[: 5 if words[4:5] == [NAME] else 4]
        return words if words[1:3] == ["-I", "-S"] and len(words) >= 4 else []
    return []


def _installed_plugin(name: str) -> Plugin | None:
    with contextlib.suppress(SuperlearnError, ValueError, LookupError, TypeError):
        installed = json.loads(read_text(config_folder() / "plugins" / "installed_plugins.json"))
        return Plugin(name, Path(installed["plugins"][name][0]["installPath"]))
    return None
