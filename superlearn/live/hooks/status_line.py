"""One line for Claude Code's status line, from the cache's header and a few small files."""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files, notices, trace
from superlearn.live.base.cache import open_cache, page_stamps
from superlearn.live.base.settings import Settings
from superlearn.live.base.store import FOLDER, Store, find_store
from superlearn.live.base.text import decode
from superlearn.live.clients.claude_files import client_folder

_TRACE_READ = 1 << 18
_SETTINGS_READ = 4 << 20
_SIGNS = ("# superlearn", '"superlearn@')  # the end of a hook's command, and the plugin's name


def status_line(folder: str) -> str:
    """Plain ASCII, and empty outside a project."""
    store = _store_around(folder)
    if store is None:
        return ""
    mode = Settings(store).mode
    if mode == "off" or os.environ.get("SUPERLEARN_DISABLE", "") not in ("", "0"):
        return "superlearn: off"
    parts = _pages(store) + _wiring_problem(store)
    if mode != "on":
        parts.append(mode)
    elif b'"strength":"strong"' in files.read(store.trace, _TRACE_READ):
        parts.append("learning")
    if problems := len(notices.waiting(store, notices.PROBLEM)) + (files.size(store.trace) > trace.SIZE_LIMIT):
        parts.append(f"{_counted(problems, 'problem')} (superlearn doctor)")
    return "superlearn: " + ", ".join(parts)


def _wiring_problem(store: Store) -> list[str]:
    """A glance at Claude Code's settings. `doctor` reads them properly."""
    own = client_folder()
    folders = (own, *(os.path.join(top, ".claude") for top in {store.root, store.worktree}))
    for path in (os.path.join(folder, name) for folder in folders for name in ("settings.json", "settings.local.json")):
        text = decode(files.read(os.path.realpath(path), _SETTINGS_READ))
        if any(sign in text for sign in _SIGNS):
            return ["hooks can't start (superlearn doctor)"] if _names_a_lost_script(text) else []
    return ["hooks not wired"]


def _names_a_lost_script(settings: str) -> bool:
    try:
        commands = [text for text in fastjson.texts_in(fastjson.loads(settings.encode())) if text.endswith(_SIGNS[0])]
    except ValueError:
        return False
    scripts = (command.partition(" -I -S '")[2].partition(".py'")[0].replace("'\\''", "'") for command in commands)
    return any(script and not os.path.exists(f"{script}.py") for script in scripts)


def _pages(store: Store) -> list[str]:
    cache = open_cache(store)
    if not cache.usable and any(map(page_stamps, store.shelves.values())):
        return ["pages not indexed yet"]
    rules, waiting = cache.header.get("cards", 0), cache.header.get("to_review", 0)
    return [_counted(rules, "rule") if rules else "no rules yet", *([f"{waiting:,} to review"] if waiting else [])]


def _store_around(folder: str) -> Store | None:
    """Outside git, a store further up marks the project, as it does for every other command."""
    store = find_store(folder)
    above = store.root if store and not store.git_folder else os.sep
    while above != os.path.dirname(above):
        if os.path.isdir(os.path.join(above, FOLDER)):
            return find_store(above) or store
        above = os.path.dirname(above)
    return store


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
