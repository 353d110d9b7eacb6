"""Each session's last records, kept so that an episode left open by one batch can close in the next."""

from pydantic import TypeAdapter

from superlearn.knowledge.state import State
from superlearn.summarizer.records import Record

RECORDS_KEPT = 40
SESSIONS_KEPT = 50
_TABLE = "CREATE TABLE IF NOT EXISTS tails (session TEXT PRIMARY KEY, ts TEXT, records TEXT)"
_RECORDS = TypeAdapter(list[Record])
_EPISODE_EVENTS = ("user:prompt", "learn:signal", "tool:result", "agent:stop")


def with_tails(state: State, records: list[Record]) -> dict[str, list[Record]]:
    """By session: its earlier records, then its new ones, each event once."""
    sessions: dict[str, dict[tuple[str, str], Record]] = {}
    for number, record in enumerate(records):
        if record.event in _EPISODE_EVENTS:
            sessions.setdefault(record.session, {}).setdefault((record.event, record.ref or str(number)), record)
    return {
        session: [*(old for old in _tail(state, session) if (old.event, old.ref) not in new), *new.values()]
        for session, new in sessions.items()
    }


def save_tails(state: State, sessions: dict[str, list[Record]]) -> None:
    with state.ensure(_TABLE).transaction():
        for session, records in sessions.items():
            tail = _RECORDS.dump_json(records[-RECORDS_KEPT:], exclude_defaults=True).decode()
            state.rows("INSERT OR REPLACE INTO tails VALUES (?, ?, ?)", session, records[-1].ts, tail)
        newest = "SELECT session FROM tails ORDER BY ts DESC LIMIT ?"
        state.rows(f"DELETE FROM tails WHERE session NOT IN ({newest})", SESSIONS_KEPT)


def _tail(state: State, session: str) -> list[Record]:
    rows = state.ensure(_TABLE).rows("SELECT records FROM tails WHERE session = ?", session)
    return _RECORDS.validate_json(rows[0][0]) if rows else []
