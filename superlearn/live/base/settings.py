"""The two settings that hooks obey, read without `tomllib`. `superlearn.pages.config` has them all.

`git clean -fdx` takes a project's `config.toml`, so its stricter choices are also kept in the user's home.
"""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.base.text import decode, digest

MODES = ("on", "recall-only", "off")
CAPS = ("daily_dollars", "daily_tokens", "call_tokens")
FILE_LIMIT = 1 << 16
_MAY_RESTRICT = ("mode", "extractor", "review_first", *CAPS)
_NO_RESTRICTION = ("on", "auto", "false")


class Settings:
    def __init__(self, store: Store) -> None:
        user = _top_level_values(os.path.join(store.home, "config.toml"))
        project = _top_level_values(store.path("config.toml"))
        project |= _outlived(store, project)
        self.mode = stricter_mode(user.get("mode", "on"), project.get("mode", "on"))
        self.quiet = {**user, **project}.get("quiet") == "true"


def stricter_mode(*modes: str) -> str:
    """A project can't turn on what the user turned off. A misspelt mode counts as off, which records nothing."""
    known = (mode.replace("_", "-") for mode in modes)
    return MODES[max(MODES.index(mode) if mode in MODES else len(MODES) - 1 for mode in known)]


def kept_file(store: Store) -> str:
    return os.path.join(store.backup, "kept.toml")


def outlived_choices(store: Store) -> dict[str, str]:
    """The stricter choices of a `config.toml` that went with its store. Brings the kept copy up to date."""
    return _outlived(store, _top_level_values(store.path("config.toml")))


def settle(store: Store, key: str) -> None:
    """From now on the store's own file decides `key`, also by leaving it out. That needs no write to the home."""
    if key in outlived_choices(store):
        _note_seen(store, _top_level_values(_seen_file(store)) | {key: ""})
        outlived_choices(store)


def _outlived(store: Store, written: dict[str, str]) -> dict[str, str]:
    """The store notes which keys its file has had. So a line that is gone was deleted by the user, or with the note."""
    kept = _top_level_values(kept_file(store))
    strict = {key: written[key] for key in _MAY_RESTRICT if key in written and written[key] not in _NO_RESTRICTION}
    if not (kept or strict):
        return {}
    seen = _top_level_values(_seen_file(store))
    outlived = {key: value for key, value in kept.items() if key not in seen and key not in written}
    try:
        if kept != outlived | strict:
            store.make_backup()
            files.replace(kept_file(store), _as_toml(outlived | strict))
        if seen.keys() != strict.keys():
            _note_seen(store, strict)
    except OSError:
        pass  # a sandboxed command; the next hook catches up
    return outlived


def _seen_file(store: Store) -> str:
    return store.path("local", f"kept-{digest(store.backup)}.toml")


def _note_seen(store: Store, values: dict[str, str]) -> None:
    store.make("local")
    files.replace(_seen_file(store), _as_toml(values))


def _as_toml(values: dict[str, str]) -> bytes:
    return "".join(f'{key} = "{value}"\n' for key, value in values.items()).encode()


def _top_level_values(path: str) -> dict[str, str]:
    values = {}
    for line in decode(files.read(path, FILE_LIMIT, follow=True)).lower().replace("\xa0", " ").split("\n"):
        if line.lstrip().startswith("["):
            break
        key, equals, value = line.partition("#")[0].partition("=")
        if equals:
            values[key.strip(" \t\"'").replace("-", "_")] = value.strip(" \t\"'")
    return values
