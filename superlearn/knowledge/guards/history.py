"""What a backtest runs on: the latest calls that the user asked for or approved, and when each rule was stated."""

import datetime
from functools import cached_property

from pydantic import BaseModel

from superlearn.knowledge.state import State
from superlearn.live.guard import filing_words

CALL_LIMIT = 500
_TABLES = (
    "CREATE TABLE IF NOT EXISTS wanted_calls (ref TEXT PRIMARY KEY, ts TEXT NOT NULL, call TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS guard_starts (topic TEXT PRIMARY KEY, stated TEXT NOT NULL, compiled TEXT NOT NULL)",
)


class WantedCall(BaseModel):
    ref: str
    ts: str
    occasion: str  # the prompt that asked for it, or the approval; many calls for one prompt count once
    tool: str
    target: str
    dir: str = ""
    branch: str = ""
    request: str = ""  # the clauses of the prompt that asked for it
    overrode: list[str] = []  # the topics whose guard the user approved it against

    @cached_property
    def words(self) -> set[str]:
        return set(filing_words(f"{self.dir} {self.target}"))

    def may_match(self, pattern: str) -> bool:
        words = filing_words(pattern)
        return not words or not self.words.isdisjoint(words)


class History:
    def __init__(self, state: State) -> None:
        state.ensure(*_TABLES)
        stored = state.rows("SELECT call FROM wanted_calls ORDER BY ts")
        self._calls = [WantedCall.model_validate_json(call) for (call,) in stored]
        self._starts = {
            topic: (stated, compiled) for topic, stated, compiled in state.rows("SELECT * FROM guard_starts")
        }

    def calls_since(self, ts: str) -> list[WantedCall]:
        return [call for call in self._calls if call.ts >= ts]

    def stated(self, topic: str, day: datetime.date) -> tuple[str, str]:
        """When the user last stated a rule, and when its guard could first act. `day` is what the page says."""
        stated, compiled = self._starts.get(topic, ("", ""))
        day_before = (max(day, datetime.date(1970, 1, 2)) - datetime.timedelta(days=1)).isoformat()  # for time zones
        return (stated, compiled) if stated >= day_before else (day.isoformat(), "")


def keep_calls(state: State, calls: list[WantedCall]) -> None:
    state.ensure(*_TABLES)
    rows = [(call.ref, call.ts, call.model_dump_json(exclude_defaults=True)) for call in calls]
    state.db.executemany("INSERT OR IGNORE INTO wanted_calls VALUES (?, ?, ?)", rows)
    state.rows(
        "DELETE FROM wanted_calls WHERE ref NOT IN (SELECT ref FROM wanted_calls ORDER BY ts DESC LIMIT ?)", CALL_LIMIT
    )


def note_stated(state: State, topic: str, ts: str, now: str) -> None:
    """Saying a rule again starts its backtest afresh."""
    state.ensure(*_TABLES).rows(
        "INSERT INTO guard_starts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET stated = max(stated, excluded.stated)",
        *(topic, ts, now),
    )


def forget_history(state: State, topic: str) -> None:
    state.ensure(*_TABLES).rows("DELETE FROM guard_starts WHERE topic = ?", topic)
    overrode = "SELECT 1 FROM json_each(call, '$.overrode') WHERE value = ?"
    state.rows(f"DELETE FROM wanted_calls WHERE EXISTS ({overrode})", topic)
