"""What the library needs to know of a coding agent. Each adapter is one subclass; `live/clients/` has its hooks."""

import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import superlearn
from superlearn.clients.git_exclude import is_tracked
from superlearn.clients.hook_command import shell_line
from superlearn.clients.program import Program
from superlearn.clients.transcripts import Transcript
from superlearn.live.base.event import Reply
from superlearn.pages.faults import Fault
from superlearn.pages.project import Project

Values = Mapping[str, Any]  # of one settings file


@dataclass(frozen=True)
class Place:
    """A file that holds hooks. `root` is the project that it belongs to, or None for the user's own."""

    client: "Client"
    settings: Path
    root: Path | None = None
    is_shared: bool = False  # the team's file, which `install` never writes

    @property
    def skills(self) -> Path:
        return self.settings.parent / "skills"

    @property
    def flag(self) -> str:
        """What selects this place after `install` or `uninstall`."""
        return ("" if self.root else " --user") + ("" if self.client.is_default else f" --agent {self.client.name}")


@dataclass
class Plugin:
    name: str  # superlearn@MARKETPLACE
    root: Path
    data: Path
    removal: str  # the command that takes it out


class Client(ABC):
    name: str  # as in `--agent`, in a hook's command, and of its program
    title: str
    instructions: str  # the name of its file of instructions
    transcripts_name: str  # of their folder
    transcript: type[Transcript]
    model: type[Program]
    is_default = False
    settings_name = "settings.json"
    hooks: Mapping[str, str]  # the script in `hooks/` for each of its events
    trial_payloads: Mapping[str, Mapping[str, object]]  # by event, the fields with which `doctor` tries a hook
    allows_comments = False  # in its settings
    skill_prefix = "/"  # what the user types before a skill's name
    session_variable = ""  # what holds the session's id in the agent's shell
    merges_identical_hooks = True  # it runs a command once, however many files name it

    @abstractmethod
    def folder(self) -> Path:
        """Where it keeps the user's own files."""

    def user_place(self) -> Place:
        return Place(self, self.folder() / self.settings_name)

    def project_place(self, root: Path) -> Place:
        """With no private file for a project, the one that git tracks is the team's."""
        file = root / f".{self.name}" / self.settings_name
        return Place(self, file, root, is_shared=file.is_file() and is_tracked(root, file))

    def places(self, root: Path | None) -> list[Place]:
        """Every file from which it takes hooks here, weakest first."""
        return [self.user_place(), *([self.project_place(root)] if root else [])]

    def is_present(self) -> bool:
        return bool(shutil.which(self.name)) or self.folder().is_dir()

    def too_old(self, project: Project) -> str:
        """Why the installed version must not be given our hooks, or "". May start its program."""
        return ""

    def hook_command(self, event: str) -> str:
        return shell_line(interpreter(), str(shipped("hooks") / self.hooks[event]), self.name)

    def hook_entry(self, event: str) -> dict[str, object]:
        return {"type": "command", "command": self.hook_command(event)}

    def skill_folders(self, place: Place) -> list[Path]:
        """Where a skill of the user's would clash with ours."""
        return [place.skills, self.user_place().skills]

    def trust_needed(self, place: Place) -> str:
        """What the user must grant before the hooks run. We never grant it for them."""
        return ""

    def plugin(self, settings: Mapping[Place, Values]) -> Plugin | None:
        """Our plugin, if these settings enable it."""
        return None

    def obstacles(self, settings: Mapping[Place, Values]) -> Iterable[Fault]:
        """What would keep it from running hooks that are rightly wired."""
        return ()

    def hook_environment(self, worktree: Path) -> dict[str, str]:
        """What it adds to the environment of a hook."""
        return {}

    def read_reply(self, output: Values) -> Reply:
        """What it would make of a hook's output. All three have taken over one form, each with some of its keys."""
        reply, specific = Reply(), output.get("hookSpecificOutput", {})
        reply.notices = [output.get("systemMessage", "")]
        reply.context = [specific.get("additionalContext", ""), specific.get("tool_input", {}).get("prompt", "")]
        decision = specific.get("permissionDecision", output.get("decision", ""))
        reply.decision = "hold" if decision == "block" else decision
        reply.reason = specific.get("permissionDecisionReason", output.get("reason", ""))
        return reply

    @abstractmethod
    def loaded_documents(self, top: Path, name: str) -> list[str]:
        """What it reads by itself: at the start, and `name` too if it does on reaching the files that this is about."""

    def own_notes(self, project: Project) -> list[Path]:
        """The files outside the project from which it takes instructions there."""
        return [self.folder() / self.instructions]

    def transcript_folder(self) -> Path:
        return self.folder() / self.transcripts_name

    @abstractmethod
    def transcripts_of(self, project: Project) -> list[Path]:
        """Of the sessions that were started anywhere in the project or its worktrees, with their subagents'."""

    def subagent_transcripts(self, transcript: Path) -> list[Path]:
        """Those that belong to this one and lie elsewhere."""
        return []


def shipped(folder: str) -> Path:
    """`hooks` or `skills`, which lie inside the package in a wheel and beside it in a checkout."""
    package = Path(superlearn.__file__).parent
    return (package if (package / "hooks").is_dir() else package.parent) / folder


def interpreter() -> str:
    """This Python, under one name whether it was started as `python`, `python3` or `python3.N`."""
    plain = Path(sys.executable).with_name("python")
    return str(plain) if plain.resolve() == Path(sys.executable).resolve() else sys.executable
