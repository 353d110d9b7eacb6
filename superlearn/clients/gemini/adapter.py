"""Gemini CLI: its hooks, settings, skills and transcripts."""

import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.client import Client, Place, Values
from superlearn.clients.gemini.files import client_folder, launch_folder, values_in
from superlearn.clients.gemini.model import Gemini
from superlearn.clients.gemini.transcript import GeminiTranscript
from superlearn.clients.transcripts import begun_in_project, jsonl_under
from superlearn.live.base.fastjson import field_of, list_of
from superlearn.live.clients import claude
from superlearn.live.clients.gemini import EVENTS, NAME
from superlearn.pages.documents import with_imports
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project

HOOKS = {event: CLAUDE.hooks[claude.EVENTS[kind]] for kind, event in EVENTS.items()}
_HOOK_NAME = "superlearn"  # what it shows while a hook runs, in place of the command
_CALL: dict[str, object] = {"tool_name": "run_shell_command", "tool_input": {"command": "make check"}}
_TRIAL_PAYLOADS: dict[str, dict[str, object]] = {
    "SessionStart": {"source": "startup"},
    "BeforeAgent": {"prompt": "Run the checks."},
    "BeforeTool": _CALL,
    "AfterTool": {**_CALL, "tool_response": {"llmContent": "Output: ok"}},
    "AfterAgent": {"prompt_response": "Done."},
}


class GeminiCli(Client):
    name, title = NAME, "Gemini CLI"
    instructions, transcript, model = "GEMINI.md", GeminiTranscript, Gemini
    transcripts_name = "tmp"
    hooks, trial_payloads = HOOKS, _TRIAL_PAYLOADS
    allows_comments = True

    def folder(self) -> Path:
        return client_folder()

    def hook_entry(self, event: str) -> dict[str, object]:
        return {"name": _HOOK_NAME, **super().hook_entry(event)}

    def trust_needed(self, place: Place) -> str:
        scope = (
            f" It reads this file only when started in {place.root} itself; "
            "for subfolders and worktrees, install with --user."
        )
        return "Gemini CLI runs hooks only in a folder that you have told it to trust." + scope * bool(place.root)

    def obstacles(self, settings: Mapping[Place, Values]) -> Iterator[Fault]:
        switches = [(place, values.get("hooksConfig")) for place, values in settings.items()]
        deciding = [(place, field_of(each, "enabled")) for place, each in switches]
        for place, is_on in [pair for pair in deciding if pair[1] is not None][-1:]:
            if is_on is False:
                yield broken(f"{place.settings}: hooksConfig.enabled is false", "delete that line")
        for place, each in switches:
            if _HOOK_NAME in list_of(each, "disabled"):
                yield broken(f"{place.settings}: our hooks are disabled", f"in Gemini CLI, /hooks enable {_HOOK_NAME}")
        for root in {place.root for place in settings if place.root}:
            if _trust_in(root, settings.get(self.user_place(), {})) is False:
                yield warning(f"you have told Gemini CLI not to trust {root}", "if you do trust it, /permissions there")
        if sys.platform == "win32":
            yield broken("Gemini CLI runs hooks under PowerShell, and ours need a POSIX shell", "use it under WSL")

    def loaded_documents(self, top: Path, name: str) -> list[str]:
        return with_imports(top, [self.instructions])

    def transcripts_of(self, project: Project) -> list[Path]:
        launched = {chats: launch_folder(chats.parent) for chats in self.transcript_folder().glob("*/chats/")}
        return [path for chats in begun_in_project(project, launched) for path in jsonl_under(chats)]

    def subagent_transcripts(self, transcript: Path) -> list[Path]:
        """Their folder has the session's whole id, and the session's file its first eight characters."""
        prefix = transcript.stem.rpartition("-")[2] if transcript.stem.startswith("session-") else ""
        folders = transcript.parent.glob(f"{prefix}-*/") if prefix.isalnum() else ()
        return [path for folder in folders for path in jsonl_under(folder)]


GEMINI = GeminiCli()


def _trust_in(root: Path, user_settings: Values) -> bool | None:
    """None where it has yet to ask. The longest rule decides."""
    if field_of(field_of(user_settings.get("security"), "folderTrust"), "enabled") is False:
        return True
    rules = values_in(
        Path(os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or client_folder() / "trustedFolders.json")
    )
    for folder in sorted(rules, key=len, reverse=True):
        if root.is_relative_to(Path(folder).parent if rules[folder] == "TRUST_PARENT" else folder):
            return bool(rules[folder] != "DO_NOT_TRUST")
    return None
