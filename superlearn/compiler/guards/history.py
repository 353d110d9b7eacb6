"""What a backtest runs on: the latest calls that the user asked for or approved, and when each rule was stated."""

from functools import cached_property

from pydantic import BaseModel

from superlearn.live.guard.objections import filing_words
from superlearn.pages.page import Page
from superlearn.pages.state import State
from superlearn.pages.verdicts import find_verdicts

CALL_LIMIT = 500
SESSION_LIMIT = 50
STATED = ("rule", "correction", "confirmation")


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
        self._state = state
        stored = state.rows("SELECT call FROM wanted_calls ORDER BY ts")
        self._calls = [WantedCall.model_validate_json(call) for (call,) in stored]

    def calls_since_stated(self, page: Page) -> list[WantedCall]:
        """Saying a rule again starts its backtest afresh."""
        if not self._calls:
            return []
        times = [verdict.ts for verdict in find_verdicts(self._state, topic=page.topic) if verdict.kind in STATED]
        days = [item.date for item in page.evidence if item.date and item.kind in STATED] or [page.last_seen]
        since = max(times, default=max(days).isoformat())
        return [call for call in self._calls if call.ts >= since]

    def on_since(self, topic: str) -> str:
        """When a learned guard could first act. For any other page, that is always."""
        rows = self._state.rows("SELECT ts FROM guard_starts WHERE topic = ?", topic)
        return rows[0][0] if rows else ""


def keep_calls(state: State, calls: list[WantedCall]) -> None:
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
    """The session, time, ref and asking clauses of each prompt whose turn may go on in the next batch."""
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
