"""What a backtest runs on: the agent's latest calls, those that the user wanted, and when each rule was stated."""

import orjson
from pydantic import BaseModel

from superlearn.pages.page import Page
from superlearn.pages.records import Record
from superlearn.pages.state import State
from superlearn.pages.verdicts import find_verdicts

CALL_LIMIT = 500
RECORDED_LIMIT = 5000
_KEPT = {
    "ts",
    "event",
    "session",
    "ref",
    "kind",
    "tool",
    "names",
    "target",
    "outcome",
    "error",
    "created",
    "dir",
    "branch",
}
SESSION_LIMIT = 50
STATED = ("rule", "correction", "confirmation", "exception")


class WantedCall(BaseModel):
    ref: str
    ts: str
    occasion: str  # the prompt that asked for it, or the approval; many calls for one prompt count once
    kind: str = ""
    tool: str
    target: str
    dir: str = ""
    branch: str = ""
    request: str = ""  # the sentence of the prompt that asked for it
    overrode: list[str] = []  # the topics whose guard the user approved it against

    def as_record(self) -> dict[str, object]:
        return Record(
            event="tool:result", **self.model_dump(include={"ts", "kind", "tool", "target", "dir", "branch"})
        ).model_dump()


class History:
    def __init__(self, state: State) -> None:
        self._state = state
        stored = state.rows("SELECT call FROM wanted_calls ORDER BY ts")
        self._calls = [WantedCall.model_validate_json(call) for (call,) in stored]

    def calls(self) -> list[Record]:
        """Oldest first, with a `user:prompt` between two turns."""
        return [
            Record.model_validate_json(data)
            for (data,) in self._state.rows("SELECT record FROM calls ORDER BY ts, rowid")
        ]

    def wanted_refs(self) -> set[str]:
        return {call.ref for call in self._calls}

    def calls_since_stated(self, page: Page) -> list[WantedCall]:
        """Saying a rule again starts its backtest afresh."""
        since = self.stated_at(page) if self._calls else ""
        return [call for call in self._calls if call.ts >= since]

    def stated_at(self, page: Page) -> str:
        times = [verdict.ts for verdict in find_verdicts(self._state, topic=page.topic) if verdict.kind in STATED]
        days = [item.date for item in page.evidence if item.date and item.kind in STATED] or [page.last_seen]
        return max(times, default=max(days).isoformat())

    def on_since(self, topic: str) -> str:
        """When a learned guard could first act. For any other page, that is always."""
        rows = self._state.rows("SELECT ts FROM guard_starts WHERE topic = ?", topic)
        return rows[0][0] if rows else ""


def keep_calls(state: State, records: list[Record]) -> None:
    """Of a prompt, only that it divides two turns. Of an error, only that there was one."""
    rows = []
    for record in [each for each in records if each.event in ("tool:result", "user:prompt")][-RECORDED_LIMIT:]:
        kept = _KEPT if record.event == "tool:result" else {"ts", "event", "session"}
        fields = record.model_dump(include=kept, exclude_defaults=True) | ({"error": "x"} if record.error else {})
        rows.append((record.ref, record.ts, orjson.dumps(fields).decode()))
    state.db.executemany("INSERT OR IGNORE INTO calls VALUES (?, ?, ?)", rows)
    state.rows("DELETE FROM calls WHERE ts < (SELECT ts FROM calls ORDER BY ts DESC LIMIT 1 OFFSET ?)", RECORDED_LIMIT)


def keep_wanted(state: State, calls: list[WantedCall]) -> None:
    rows = [(call.ref, call.ts, call.model_dump_json(exclude_defaults=True)) for call in calls]
    state.db.executemany("INSERT OR IGNORE INTO wanted_calls VALUES (?, ?, ?)", rows)
    state.rows(
        "DELETE FROM wanted_calls WHERE ref NOT IN (SELECT ref FROM wanted_calls ORDER BY ts DESC LIMIT ?)", CALL_LIMIT
    )


def has_calls(state: State) -> bool:
    return bool(state.rows("SELECT 1 FROM wanted_calls LIMIT 1"))


def note_start(state: State, topic: str, ts: str) -> None:
    state.rows("INSERT OR IGNORE INTO guard_starts VALUES (?, ?)", topic, ts)


def open_prompts(state: State) -> list[tuple[str, str, str, str]]:
    """The session, time, ref and text of each prompt whose turn may go on in the next batch."""
    return state.rows("SELECT * FROM open_prompts")


def keep_prompts(state: State, prompts: list[tuple[str, str, str, str]]) -> None:
    state.rows("DELETE FROM open_prompts")
    newest = sorted(prompts, key=lambda prompt: prompt[1])[-SESSION_LIMIT:]
    state.db.executemany("INSERT INTO open_prompts VALUES (?, ?, ?, ?)", newest)


def forget_history(state: State, topic: str) -> None:
    state.rows("DELETE FROM guard_starts WHERE topic = ?", topic)
    overrode = "SELECT 1 FROM json_each(call, '$.overrode') WHERE value = ?"
    state.rows(f"DELETE FROM wanted_calls WHERE EXISTS ({overrode})", topic)
    keep_prompts(state, [])  # one of them may be the prompt that taught it
