"""Our hooks in a client's settings, read with the standard library. `superlearn.clients` writes them."""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files
from superlearn.live.base.store import Store
from superlearn.live.base.text import decode
from superlearn.live.clients import NAMES, client_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from superlearn.live.clients import Client

MARKER = "# superlearn"  # ends each of our hook commands
_PLUGIN = '"superlearn@'  # how settings name it
_SIZE_LIMIT = 4 << 20


def runs_our_hook(client: Client, store: Store, event: str) -> bool:
    """Whether it runs a hook for this event that was installed for it, and that still works."""
    return any(
        _installed_for(command) == client.NAME and _can_start(command) and client.trusts(path, event, *place)
        for path in client.settings_files(store)
        for place, command in _commands(path, event).items()
    )


def problem(store: Store) -> str:
    """A glance at every client's settings, for the status line. `doctor` reads them properly."""
    texts = [_text(path) for name in NAMES for path in client_named(name).settings_files(store)]
    if not any(MARKER in text or _PLUGIN in text for text in texts):
        return "hooks not wired"
    # A file may hold comments, so only the commands in it are read as JSON.
    values = (part.lstrip(": \t\r\n") for text in texts for part in text.split('"command"'))
    commands = (str(fastjson.parsed(value.encode())) for value in values)
    is_lost = any(command.endswith(MARKER) and not _can_start(command) for command in commands)
    return "hooks can't start (superlearn doctor)" if is_lost else ""


def _text(path: str) -> str:
    return decode(files.read(path, _SIZE_LIMIT, follow=True))


def _commands(path: str, event: str) -> dict[tuple[int, int], str]:
    """Ours, by their group and their place in it."""
    if MARKER not in (text := _text(path)):
        return {}
    groups = fastjson.list_of(fastjson.field_of(fastjson.parsed(text.encode()), "hooks"), event)
    return {
        (number, place): command
        for number, group in enumerate(groups)
        for place, hook in enumerate(fastjson.list_of(group, "hooks"))
        if (command := fastjson.text_of(hook, "command")).endswith(MARKER)
    }


def _installed_for(command: str) -> str:
    """The name follows the script. The commands that 0.1.0 installed have none."""
    return client_named(command.partition(".py' ")[2].partition(" ")[0]).NAME


def _can_start(command: str) -> bool:
    """Its script is quoted, and so is an interpreter that needs it. What follows the first `||` is a fallback."""
    quoted = command.partition(" || ")[0].replace("'\\''", "\0").split("'")[1::2]
    paths = [*quoted, command.partition(" ")[0]] if command.startswith("/") else quoted
    return bool(quoted) and all(os.path.exists(path.replace("\0", "'")) for path in paths)
