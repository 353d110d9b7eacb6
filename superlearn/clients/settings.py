"""One of a client's settings files, and our entries in it."""

import codecs
import contextlib
import json
from typing import Any, NamedTuple, NoReturn

from superlearn.clients import json_edit
from superlearn.clients.client import Client, Place
from superlearn.clients.hook_command import words_of
from superlearn.live.clients.installed import MARKER
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text, write_file

SIZE_LIMIT = 4 << 20
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Entry(NamedTuple):
    """One of our hooks, as found in a file."""

    client: Client
    event: str
    matcher: str
    command: str
    group: int
    place: int

    @property
    def has_current_matcher(self) -> bool:
        return self.event in self.client.hooks and self.matcher in ("", "*")

    @property
    def is_current(self) -> bool:
        """Whether this install would write it just so."""
        return self.has_current_matcher and self.command == self.client.hook_command(self.event)

    @property
    def process(self) -> list[str]:
        """The interpreter, its flags and the script, without the shell around them. Empty for any other command."""
        with contextlib.suppress(ValueError):
            words = words_of(self.command)
            words = words[: 5 if words[4:5] == [self.client.name] else 4]
            return words if words[1:3] == ["-I", "-S"] and len(words) >= 4 else []
        return []


class HookFile:
    """Edits happen in memory until `save`. Raises SuperlearnError for a file that can't be edited safely."""

    def __init__(self, place: Place) -> None:
        self.client = place.client
        self.path = path = place.settings
        if path.exists():
            read_text(path, SIZE_LIMIT)  # names whatever makes it unreadable
        data = path.read_bytes() if path.exists() else b""
        self._encoding = _BYTE_ORDERS.get(data[:2], "utf-8")
        text = data.decode(self._encoding, "surrogateescape")
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self.text = text.removeprefix("\ufeff")
        self._check()

    @property
    def values(self) -> dict[str, Any]:
        text = json_edit.without_comments(self.text) if self.client.allows_comments else self.text
        values: dict[str, Any] = json.loads(text if self.text.strip() else "{}", parse_constant=_refuse_constant)
        return values

    def entries(self) -> list[Entry]:
        return [
            Entry(self.client, event, str(group.get("matcher") or ""), hook["command"], number, place)
            for event, groups in self.values.get("hooks", {}).items()
            for number, group in enumerate(groups if isinstance(groups, list) else [])
            if isinstance(group, dict) and isinstance(group.get("hooks"), list)
            for place, hook in enumerate(group["hooks"])
            if isinstance(hook, dict) and str(hook.get("command")).rstrip().endswith(MARKER)
        ]

    def empty_containers(self) -> dict[str, str]:
        """The containers that wiring fills, with the space in each. Unwiring puts them back."""
        values = self.values
        hooks = values.get("hooks")
        found = {"": values, "hooks": hooks} | {
            f"hooks.{event}": (hooks or {}).get(event) for event in self.client.hooks
        }
        empty = [name for name, value in found.items() if value in ({}, []) and self.text.strip()]
        return {name: json_edit.inside(self.text, tuple(filter(None, name.split(".")))) for name in empty}

    def wire(self) -> None:
        self.text = self.text if self.text.strip() else "{}\n"
        if "hooks" not in self.values:
            self.text = json_edit.append(self.text, (), {}, "hooks")
        kept: set[str] = set()
        for entry in reversed(self.entries()):
            if entry.has_current_matcher and entry.event not in kept:
                kept.add(entry.event)
                if not entry.is_current:
                    path = ("hooks", entry.event, entry.group, "hooks", entry.place, "command")
                    self.text = json_edit.replace(self.text, path, self.client.hook_command(entry.event))
            else:
                self._remove(entry, {"hooks": ""})
        for event in (event for event in self.client.hooks if event not in kept):
            group = {"hooks": [self.client.hook_entry(event)]}
            if event in self.values["hooks"]:
                self.text = json_edit.append(self.text, ("hooks", event), group)
            else:
                self.text = json_edit.append(self.text, ("hooks",), [group], event)

    def unwire(self, were_empty: dict[str, str]) -> None:
        for entry in reversed(self.entries()):
            self._remove(entry, were_empty)

    def save(self) -> bool:
        """A link, as into a dotfiles repository, stays a link."""
        data = (self._mark + self.text).encode(self._encoding, "surrogateescape")
        return write_file(self.path.resolve(), data)

    def _remove(self, entry: Entry, were_empty: dict[str, str]) -> None:
        """Containers that held nothing else go with the entry."""
        hooks = self.values["hooks"]
        groups = hooks[entry.event]
        path: tuple[json_edit.Key, ...] = ("hooks", entry.event, entry.group, "hooks", entry.place)
        if len(groups[entry.group]["hooks"]) == 1:
            path = path[:3]
            if len(groups) == 1 and f"hooks.{entry.event}" not in were_empty:
                path = path[:1] if len(hooks) == 1 and "hooks" not in were_empty else path[:2]
        self.text = json_edit.remove(self.text, path, were_empty.get(".".join(map(str, path[:-1])), ""))

    def _check(self) -> None:
        try:
            values = self.values
        except (ValueError, RecursionError) as error:
            raise SuperlearnError(f"{self.path}: is not valid JSON: {error}") from error
        if not isinstance(values, dict):
            raise SuperlearnError(f"{self.path}: must hold a JSON object")
        if not isinstance(hooks := values.get("hooks", {}), dict):
            raise SuperlearnError(f'{self.path}: "hooks" must be an object')
        if wrong := [event for event in self.client.hooks if not isinstance(hooks.get(event, []), list)]:
            raise SuperlearnError(f'{self.path}: "hooks.{wrong[0]}" must be an array')


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not allowed")
