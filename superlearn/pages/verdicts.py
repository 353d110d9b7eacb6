"""The record of what the gate decided."""

from superlearn.pages.candidate import Verdict
from superlearn.pages.state import State

ROW_LIMIT = 20_000


def save_verdicts(state: State, verdicts: list[Verdict]) -> None:
    rows = [(item.key, item.ref, item.topic, item.covered_by, item.ts, item.model_dump_json()) for item in verdicts]
    state.db.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?)", rows)
    state.rows("DELETE FROM verdicts WHERE rowid <= (SELECT max(rowid) FROM verdicts) - ?", ROW_LIMIT)


def delete_verdicts(state: State, topic: str) -> None:
    state.rows("DELETE FROM verdicts WHERE topic = ?", topic)


def find_verdicts(state: State, **equal_to: str) -> list[Verdict]:
    """Oldest first; all of them, or those with this `ref`, `topic` or `covered_by`."""
    condition = " AND ".join(["1", *(f"{column} = ?" for column in equal_to)])
    rows = state.rows(f"SELECT data FROM verdicts WHERE {condition} ORDER BY ts", *equal_to.values())
    return [Verdict.model_validate_json(data) for (data,) in rows]


def branches_of(state: State, topic: str) -> list[str]:
    query = "SELECT DISTINCT json_extract(data, '$.branch') AS branch FROM verdicts WHERE topic = ? AND branch != ''"
    return [branch for (branch,) in state.rows(query, topic)]
