"""Where each prompt was typed. An origin is a client's name, then a colon and a digest of its provider if known."""

from collections.abc import Iterable

from superlearn.live.clients import NAMES
from superlearn.pages.records import Record
from superlearn.pages.state import State

FIRST_RELEASE = NAMES[0]  # 0.1.0 recorded no origin, and knew one client
_ROW_LIMIT = 200_000
_NOTE = (
    "INSERT INTO origins VALUES (?, ?)"
    " ON CONFLICT (ref) DO UPDATE SET origin = excluded.origin WHERE NOT instr(origin, ':')"
)


def client_of(origin: str) -> str:
    return origin.partition(":")[0]


def of_prompt(prompt: Record) -> str:
    return prompt.origin or FIRST_RELEASE


def note(state: State, by_ref: dict[str, str]) -> None:
    """A provider that is known stays, also when a transcript brings the prompt again."""
    with state.transaction():
        state.db.executemany(_NOTE, by_ref.items())
        state.rows("DELETE FROM origins WHERE rowid <= (SELECT max(rowid) FROM origins) - ?", _ROW_LIMIT)


def of_refs(state: State, refs: Iterable[str]) -> dict[str, str]:
    """Only those that are a prompt's."""
    return {ref: origin for ref in refs for (origin,) in state.rows("SELECT origin FROM origins WHERE ref = ?", ref)}


def every(state: State) -> list[str]:
    return [origin for (origin,) in state.rows("SELECT DISTINCT origin FROM origins")]


def latest_client(state: State) -> str:
    rows = state.rows("SELECT origin FROM origins ORDER BY rowid DESC LIMIT 1")
    return client_of(rows[0][0]) if rows else ""
