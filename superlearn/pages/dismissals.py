"""The suggestions that the user has turned down. Each is a hash of what it rested on, so it returns if that changes."""

from superlearn.live.base.text import digest
from superlearn.pages.state import State


def dismissal(kind: str, *grounds: str) -> str:
    return digest(kind, *sorted(grounds))


def load_dismissals(state: State) -> set[str]:
    return {key for (key,) in state.rows("SELECT key FROM dismissals")}


def dismiss(state: State, key: str) -> None:
    state.rows("INSERT OR IGNORE INTO dismissals VALUES (?)", key)
