"""Asks git about a checkout, also one that git refuses to open because another user owns it."""

from pathlib import Path

from superlearn.live.base.files import named_in
from superlearn.live.base.git import git
from superlearn.live.base.tracked import indexed

__all__ = ["git", "git_folder_of", "tracked_files"]


def git_folder_of(top: Path) -> Path | None:
    folder = top / ".git" if (top / ".git").is_dir() else Path(named_in(str(top), ".git"))
    return folder if folder != top and (folder / "HEAD").is_file() else None


def tracked_files(top: Path, name: str) -> list[str]:
    """The file of that name, or those in that folder, in any letter case. Paths are from `top`."""
    if not (git_folder := git_folder_of(top)):
        return []
    listed = git(top, "ls-files", "-z", "--recurse-submodules", "--", f":(icase,literal){name}").split("\0")[:-1]
    return listed or [path for path in indexed(str(git_folder), name) if f"{path}/".startswith(f"{name}/")]
