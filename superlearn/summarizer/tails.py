"""Each session's last records, kept so that an episode left open by one batch can close in the next."""

import heapq
from operator import attrgetter

from pydantic import TypeAdapter

from superlearn.pages.records import Record
from superlearn.pages.state import State
from superlearn.summarizer.episode import OBJECTIONS

RECORDS_KEPT = 40
SESSIONS_KEPT = 50
_RECORDS = TypeAdapter(list[Record])
_TIME = attrgetter("ts")
_EPISODE_EVENTS = ("user:prompt", "learn:signal", "tool:result", "agent:stop", *OBJECTIONS)


def with_tails(state: State, records: list[Record]) -> dict[str, list[Record]]:
    """By session: its earlier records and its new ones in time order, each event once.

    Backfilled records can be older than the tail. Anything may lie between the two, so they aren't read as neighbours.
    """
    sessions: dict[str, dict[tuple[str, str], Record]] = {}
    for number, record in enumerate(records):
        if record.event in _EPISODE_EVENTS:
            sessions.setdefault(record.session, {}).setdefault((record.event, record.ref or str(number)), record)
    return {session: _joined(_tail(state, session), new) for session, new in sessions.items()}


def save_tails(state: State, sessions: dict[str, list[Record]]) -> None:
    with state.transaction():
        for session, records in sorted(sessions.items(), key=lambda pair: pair[1][-1].ts)[-SESSIONS_KEPT:]:
            end, known = max(map(_TIME, records)), {(record.event, record.ref) for record in records}
            later = [old for old in _tail(state, session) if old.ts > end and (old.event, old.ref) not in known]
            tail = [*records, *later][-RECORDS_KEPT:]
            data = _RECORDS.dump_json(tail, exclude_defaults=True).decode()
            state.rows("INSERT OR REPLACE INTO tails VALUES (?, ?, ?)", session, tail[-1].ts, data)
        newest = "SELECT session FROM tails ORDER BY ts DESC LIMIT ?"
        state.rows(f"DELETE FROM tails WHERE session NOT IN ({newest})", SESSIONS_KEPT)


def _joined(tail: list[Record], new: dict[tuple[str, str], Record]) -> list[Record]:
    end = max(map(_TIME, new.values()))
    earlier = [old for old in tail if old.ts <= end and (old.event, old.ref) not in new]
    return list(heapq.merge(earlier, new.values(), key=_TIME) if earlier else new.values())


def _tail(state: State, session: str) -> list[Record]:
    rows = state.rows("SELECT records FROM tails WHERE session = ?", session)
    return _RECORDS.validate_json(rows[0][0]) if rows else []
