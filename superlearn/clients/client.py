"""What the library needs to know of a coding agent. Each adapter is one subclass; `live/clients/` has its hooks."""

import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import superlearn
from superlearn.clients.hook_command import shell_line
from superlearn.clients.transcripts import Row, Rows, Transcript
from superlearn.live.base.event import Reply
from superlearn.model.interface import Model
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
    removal: str = "claude plugin uninstall superlearn"


class Client(ABC):
    name: str  # as in `--agent`, in a hook's command, and of its program
    title: str
    is_default = False
    hooks: Mapping[str, str]  # the script in `hooks/` for each of its events
    trial_payloads: Mapping[str, Mapping[str, object]]  # by event, the fields with which `doctor` tries a hook
    allows_comments = False  # in its settings
    skill_prefix = "/"  # what the user types before a skill's name
    session_variable = ""  # what holds the session's id in the agent's shell
    merges_identical_hooks = True  # it runs a command once, however many files name it

    @abstractmethod
    def user_place(self) -> Place: ...

    @abstractmethod
    def project_place(self, root: Path) -> Place: ...

    def places(self, root: Path | None) -> list[Place]:
        """Every file from which it takes hooks here, weakest first."""
        return [self.user_place(), *([self.project_place(root)] if root else [])]

    def is_present(self) -> bool:
        return bool(shutil.which(self.name)) or self.user_place().settings.parent.is_dir()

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

    def adapted_skill(self, text: str) -> str:
        """The shipped skills are written for Claude Code."""
        return text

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

    @abstractmethod
    def read_reply(self, output: Values) -> Reply:
        """What it would make of a hook's output."""

    @abstractmethod
    def transcript_folder(self) -> Path: ...

    @abstractmethod
    def transcripts_of(self, project: Project) -> list[Path]:
        """Of the sessions that were started anywhere in the project or its worktrees, with their subagents'."""

    def subagent_transcripts(self, transcript: Path) -> list[Path]:
        """Those that belong to this one and lie elsewhere."""
        return []

    @abstractmethod
    def wrote(self, first_row: Row) -> bool:
        """Whether a transcript that begins so is its own."""

    @abstractmethod
    def transcript(self, rows: Rows) -> Transcript: ...

    @abstractmethod
    def model(self, project: Project) -> Model:
        """Its own program as a model, installed or not. Starts no process."""


def shipped(folder: str) -> Path:
    """`hooks` or `skills`, which lie inside the package in a wheel and beside it in a checkout."""
    package = Path(superlearn.__file__).parent
    return (package if (package / "hooks").is_dir() else package.parent) / folder


def interpreter() -> str:
    """This Python, under one name whether it was started as `python`, `python3` or `python3.N`."""
    plain = Path(sys.executable).with_name("python")
    return str(plain) if plain.resolve() == Path(sys.executable).resolve() else sys.executable
