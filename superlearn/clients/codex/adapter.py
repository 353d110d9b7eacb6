"""Codex: its hooks, the trust that they need, and its transcripts."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.client import Client, Place, Plugin, Values
from superlearn.clients.codex import config
from superlearn.clients.codex.model import CodexExec
from superlearn.clients.codex.transcript import CodexTranscript
from superlearn.clients.settings import HookFile
from superlearn.clients.transcripts import Rows, begun_in_project, checkouts_of, jsonl_under
from superlearn.live.base.fastjson import text_of
from superlearn.live.clients.codex import EVENTS, NAME, client_folder, config_file
from superlearn.live.clients.installed import MARKER
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project, find_project

HOOKS = {event: CLAUDE.hooks[event] for event in EVENTS.values()}
_OVERRIDE = "AGENTS.override.md"
_FILE_KEYS = ("hooks", "description")
_TRUST_HOOKS = 'trust the hooks when it says "Hooks need review", or under /hooks'


class Codex(Client):
    name, title, skill_prefix = NAME, "Codex", "$"
    instructions, transcript, model = "AGENTS.md", CodexTranscript, CodexExec
    settings_name = "hooks.json"
    transcripts_name = "sessions"
    hooks, trial_payloads = HOOKS, CLAUDE.trial_payloads
    session_variable = "CODEX_SESSION_ID"
    merges_identical_hooks = False

    def folder(self) -> Path:
        return Path(client_folder())

    def skill_folders(self, place: Place) -> list[Path]:
        tops = [Path.home(), *filter(None, [place.root])]
        return [*super().skill_folders(place), *(top / ".agents" / "skills" for top in tops)]

    def trust_needed(self, place: Place) -> str:
        try:
            steps = _steps_to_trust(config.load(), place)
        except SuperlearnError:
            steps = _TRUST_HOOKS
        return steps and f"Before any hook runs, start `codex` and {steps}."

    def plugin(self, settings: Mapping[Place, Values]) -> Plugin | None:
        folder = self.folder() / "plugins"
        with contextlib.suppress(SuperlearnError):
            plugins = config.table(config.load(), "plugins")
            for name in plugins:
                ours, _, market = name.partition("@")
                if ours == "superlearn" and config.table(plugins, name).get("enabled") is not False:
                    versions = folder / "cache" / market / ours
                    root = max(versions.glob("*/"), key=lambda path: path.stat().st_mtime, default=versions)
                    return Plugin(name, root, folder / "data" / f"{ours}-{market}", f"codex plugin remove {name}")
        return None

    def obstacles(self, settings: Mapping[Place, Values]) -> Iterator[Fault]:
        try:
            user = config.load()
        except SuperlearnError as error:
            yield broken(str(error), "correct the file; Codex can't use it either")
            return
        if config.table(user, "features").get("hooks") is False:
            yield broken(f"{config_file()}: features.hooks is off", "delete that line")
        if sys.platform == "win32":
            yield broken("our hooks need a POSIX shell, which Codex doesn't give them on Windows", "use it under WSL")
        wired = [place for place, values in settings.items() if MARKER in str(values)]
        for place in wired:
            if trust := self.trust_needed(place):
                yield broken(f"{place.settings}: Codex skips hooks that you haven't trusted as they are now", trust)
            if unknown := [key for key in settings[place] if key not in _FILE_KEYS]:
                yield broken(f'{place.settings}: the key "{unknown[0]}" makes Codex ignore the file', "delete it")
            if place.root and (bare := _worktrees_without_folder(place.root)):
                fix = f"make an empty .codex folder there, or run `superlearn install{self.user_place().flag}` instead"
                yield warning(f"Codex runs no project hooks in the worktree {bare[0]}", fix)
        plugin = None if wired else self.plugin(settings)
        if plugin and not any(key.startswith(f"{plugin.name}:") for key in config.table(user, "hooks", "state")):
            yield broken("Codex skips the plugin's hooks", f"start `codex` and {_TRUST_HOOKS}")

    def loaded_documents(self, top: Path, name: str) -> list[str]:
        return [_OVERRIDE if os.path.isfile(top / _OVERRIDE) else self.instructions]

    def transcripts_of(self, project: Project) -> list[Path]:
        """All projects' lie together."""
        paths = [*jsonl_under(self.transcript_folder()), *jsonl_under(self.folder() / "archived_sessions")]
        return begun_in_project(project, {path: _launch_folder(path) for path in paths})


CODEX = Codex()


def _steps_to_trust(user: config.Table, place: Place) -> str:
    file = HookFile(place)
    groups = file.values.get("hooks", {})
    hooks = ((entry, groups[entry.event][entry.group]["hooks"][entry.place]) for entry in file.entries())
    steps = [] if place.root is None or config.trusts_folder(user, place.root) else ["trust this folder"]
    steps += [] if all(config.trusts_hook(user, place.settings, *each) for each in hooks) else [_TRUST_HOOKS]
    return ", then ".join(steps)


def _worktrees_without_folder(root: Path) -> list[Path]:
    return sorted(top for top in checkouts_of(find_project(root)) if top.is_dir() and not (top / ".codex").is_dir())


def _launch_folder(transcript: Path) -> str:
    try:
        return text_of(Rows(transcript).first().get("payload"), "cwd").replace("\0", "")
    except OSError:
        return ""
