"""Which instruction files are followed, and how they stood when the pages were last brought in line with them."""

import os
from pathlib import Path

from pydantic import BaseModel

from superlearn.live.base import files
from superlearn.pages.state import State


class Seen(BaseModel):
    """Of one worktree, since each branch may have its own wording. Names go from its top."""

    stamps: dict[str, str] = {}
    parts: dict[str, list[str]] = {}  # by the key of each part, its file and those that import that file

    def watched(self, top: Path, key: str = "") -> dict[str, str]:
        """The path and stamp of all that was read, or of what one part rests on."""
        return {
            os.path.join(top, name): self.stamps.get(name, "") for name in (self.parts[key] if key else self.stamps)
        }


def sources(state: State) -> dict[str, bool]:
    """Each file or folder that the user has decided on, and whether it is followed."""
    return {name: bool(is_on) for name, is_on in state.rows("SELECT * FROM followed ORDER BY rowid")}


def decide(state: State, names: list[str], *, follow: bool) -> None:
    with state.transaction():
        state.db.executemany("INSERT OR REPLACE INTO followed VALUES (?, ?)", [(name, follow) for name in names])
        mark_outdated(state)


def mark_outdated(state: State) -> None:
    state.rows("UPDATE followed_seen SET is_outdated = 1")


def seen_in(state: State, top: Path) -> Seen:
    rows = state.rows("SELECT data FROM followed_seen WHERE key = ?", str(top))
    return Seen.model_validate_json(rows[0][0]) if rows else Seen()


def is_in_line(state: State, top: Path) -> bool:
    return _was_seen(state, top) and all(files.stamp(path) == stamp for path, stamp in watched(state, top).items())


def watched(state: State, top: Path) -> dict[str, str]:
    """For hooks. Where pages have yet to be brought in line, one stamp can never match."""
    is_behind = sources(state) and not _was_seen(state, top)
    return seen_in(state, top).watched(top) | ({str(top): "behind"} if is_behind else {})


def _was_seen(state: State, top: Path) -> bool:
    return bool(state.rows("SELECT 1 FROM followed_seen WHERE key = ? AND NOT is_outdated", str(top)))


def save_seen(state: State, by_worktree: dict[str, Seen]) -> None:
    state.rows("DELETE FROM followed_seen")
    for top, seen in by_worktree.items():
        state.rows("INSERT INTO followed_seen VALUES (?, ?, 0)", top, seen.model_dump_json())
