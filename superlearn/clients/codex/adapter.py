"""Codex: its hooks, the trust that they need, and its transcripts."""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.client import Client, Place, Plugin, Values
from superlearn.clients.codex import config
from superlearn.clients.codex.model import CodexExec
from superlearn.clients.codex.transcript import CodexTranscript
from superlearn.clients.git_exclude import is_tracked
from superlearn.clients.settings import HookFile
from superlearn.clients.skills import portable
from superlearn.clients.transcripts import Row, Rows, Transcript, checkouts_of, is_part_of, jsonl_under
from superlearn.live.base.event import Reply
from superlearn.live.base.fastjson import text_of
from superlearn.live.clients.codex import EVENTS, NAME, client_folder, config_file
from superlearn.live.clients.installed import MARKER
from superlearn.model.interface import Model
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project, find_project

HOOKS = {event: CLAUDE.hooks[event] for event in EVENTS.values()}
_FILE_KEYS = ("hooks", "description")
_TRUST_HOOKS = 'trust the hooks when it says "Hooks need review", or under /hooks'


class Codex(Client):
    name, title, skill_prefix = NAME, "Codex", "$"
    hooks, trial_payloads = HOOKS, CLAUDE.trial_payloads
    session_variable = "CODEX_SESSION_ID"
    merges_identical_hooks = False

    def user_place(self) -> Place:
        return Place(self, Path(client_folder(), "hooks.json"))

    def project_place(self, root: Path) -> Place:
        """It has no private file for a project."""
        file = root / ".codex" / "hooks.json"
        return Place(self, file, root, is_shared=file.is_file() and is_tracked(root, file))

    def skill_folders(self, place: Place) -> list[Path]:
        tops = [Path.home(), *filter(None, [place.root])]
        return [*super().skill_folders(place), *(top / ".agents" / "skills" for top in tops)]

    def adapted_skill(self, text: str) -> str:
        return portable(text, "AGENTS.md")

    def trust_needed(self, place: Place) -> str:
        try:
            steps = _steps_to_trust(config.load(), place)
        except SuperlearnError:
            steps = _TRUST_HOOKS
        return steps and f"Before any hook runs, start `codex` and {steps}."

    def plugin(self, settings: Mapping[Place, Values]) -> Plugin | None:
        folder = Path(client_folder(), "plugins")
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

    def read_reply(self, output: Values) -> Reply:
        return CLAUDE.read_reply(output)

    def transcript_folder(self) -> Path:
        return Path(client_folder(), "sessions")

    def transcripts_of(self, project: Project) -> list[Path]:
        """All projects' lie together."""
        folders = (self.transcript_folder(), Path(client_folder(), "archived_sessions"))
        begun_in = {path: text_of(_opening(path), "cwd") for folder in folders for path in jsonl_under(folder)}
        tops = checkouts_of(project) if begun_in else set()
        ours = {folder for folder in set(begun_in.values()) if is_part_of(project, tops, folder.replace("\0", ""))}
        return [path for path, folder in begun_in.items() if folder in ours]

    def wrote(self, first_row: Row) -> bool:
        return first_row.get("type") == "session_meta"

    def transcript(self, rows: Rows) -> Transcript:
        return CodexTranscript(rows)

    def model(self, project: Project) -> Model:
        return CodexExec(project)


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


def _opening(transcript: Path) -> object:
    try:
        return next(iter(Rows(transcript)), {}).get("payload")
    except OSError:
        return None
