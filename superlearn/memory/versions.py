"""What each page file said before the latest edits, for `undo`. `forget` empties it."""

from collections.abc import Iterable

from pydantic import BaseModel

from superlearn.live.base.text import digest
from superlearn.pages.candidate import OFFLINE
from superlearn.pages.page import Shelf
from superlearn.pages.state import State

EDITS_KEPT = 50


class Version(BaseModel):
    """One file's part in one edit."""

    edit: int
    author: str
    ts: str
    shelf: Shelf
    topic: str
    path: str  # which tells the team shelves of two worktrees apart
    text: str | None  # None where there was no file
    became: str = ""  # the `text_digest` of what took its place
    verdicts: dict[str, str] = {}  # the ref of each one that led to the change, by its key


def text_digest(text: str | None) -> str:
    return "" if text is None else digest(text)


def next_edit(state: State) -> int:
    return int(state.rows("SELECT coalesce(max(edit), 0) + 1 FROM versions")[0][0])


def load_versions(state: State, path: str = "") -> list[Version]:
    """Newest first; all of them, or those of one file."""
    rows = state.rows(f"SELECT data FROM versions WHERE path {'=' if path else '!='} ? ORDER BY edit DESC", path)
    return [Version.model_validate_json(data) for (data,) in rows]


def keep_version(state: State, new: Version, refs: set[str]) -> None:
    """`refs` are the events that the edit judged. A model's reading of one is the same change as the offline one."""
    for old in load_versions(state, new.path)[:1]:
        if old.edit == new.edit:  # repeated after a kill
            return
        is_reread = old.author == OFFLINE != new.author and refs & set(old.verdicts.values())
        if is_reread and old.became == text_digest(new.text):
            drop_versions(state, [old])
            new = new.model_copy(update={"text": old.text, "verdicts": old.verdicts | new.verdicts})
    if new.became != text_digest(new.text):
        _save(state, new)


def follow_change(state: State, path: str, was: str | None, became: str) -> None:
    """For a change that nobody would undo by itself, such as compiling. It is undone with the one before it."""
    for latest in load_versions(state, path)[:1]:
        if latest.became == text_digest(was) and became == text_digest(latest.text):
            drop_versions(state, [latest])
        elif latest.became == text_digest(was):
            _save(state, latest.model_copy(update={"became": became}))


def drop_versions(state: State, versions: Iterable[Version]) -> None:
    state.db.executemany("DELETE FROM versions WHERE path = ? AND edit = ?", [(v.path, v.edit) for v in versions])


def drop_old_versions(state: State) -> None:
    state.rows("DELETE FROM versions WHERE edit <= (SELECT max(edit) FROM versions) - ?", EDITS_KEPT)


def drop_all_versions(state: State) -> None:
    """Any earlier text of any page may quote what is being forgotten."""
    state.rows("DELETE FROM versions")


def _save(state: State, version: Version) -> None:
    row = (version.path, version.edit, version.model_dump_json())
    state.rows("INSERT OR REPLACE INTO versions VALUES (?, ?, ?)", *row)
