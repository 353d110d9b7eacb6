"""Where Claude Code keeps settings and skills."""

from dataclasses import dataclass
from pathlib import Path

from superlearn.live.clients.claude_files import client_folder


@dataclass(frozen=True)
class Place:
    """A settings file. `root` is the project that it belongs to, or None for the user's own."""

    settings: Path
    root: Path | None = None

    @property
    def skills(self) -> Path:
        return self.settings.parent / "skills"

    @property
    def is_shared(self) -> bool:
        """Whether it is the project's committed file, which `install` never writes."""
        return self.root is not None and self.settings.name == "settings.json"

    @property
    def flag(self) -> str:
        """What selects this place after `install` or `uninstall`."""
        return "" if self.root else " --user"


def config_folder() -> Path:
    return Path(client_folder())


def user_place() -> Place:
    return Place(config_folder() / "settings.json")


def project_place(root: Path) -> Place:
    """The client applies the main checkout's local settings in its subdirectories and worktrees too."""
    return Place(root / ".claude" / "settings.local.json", root)
