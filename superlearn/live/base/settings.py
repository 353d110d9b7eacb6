"""The two settings that hooks obey, read without `tomllib`. `superlearn.pages.config` has them all."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.base.text import decode

MODES = ("on", "recall-only", "off")
FILE_LIMIT = 1 << 16


class Settings:
    def __init__(self, store: Store) -> None:
        user = _top_level_values(os.path.join(store.home, "config.toml"))
        project = _top_level_values(store.path("config.toml"))
        self.mode = stricter_mode(user.get("mode", "on"), project.get("mode", "on"))
        self.quiet = {**user, **project}.get("quiet") == "true"


def stricter_mode(*modes: str) -> str:
    """A project can't turn on what the user turned off. A misspelt mode counts as off, which records nothing."""
    return MODES[max(MODES.index(mode) if mode in MODES else len(MODES) - 1 for mode in modes)]


def _top_level_values(path: str) -> dict[str, str]:
    values = {}
    for line in decode(files.read(path, FILE_LIMIT, follow=True)).lower().replace("\xa0", " ").split("\n"):
        if line.lstrip().startswith("["):
            break
        key, _, value = line.partition("#")[0].partition("=")
        values[key.strip(" \t\"'")] = value.strip(" \t\"'").replace("_", "-")
    return values
