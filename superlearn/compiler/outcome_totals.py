"""Keeps the record of outcomes small: the oldest rows become totals by topic and by day."""

import json

from superlearn.pages.state import State

ROWS_KEPT = 10_000
COUNTED = "kind NOT IN ('asked', 'doubted', 'excused')"
ONCE_A_CALL = "iif(kind = 'shown', count(*), count(DISTINCT ref))"  # however many pages it breaks
# What the user did stays as rows: it is rare, and a backfill can come upon it again.
_FREQUENT = "kind IN ('shown', 'caught', 'asked', 'doubted', 'excused')"
_OLD = f"FROM outcomes WHERE {_FREQUENT} AND ts <= ? AND substr(ref, -16) NOT IN (SELECT value FROM json_each(?))"
_FOLD_OUTCOMES = (
    f"""INSERT INTO outcome_totals SELECT topic, kind, count(*), max(ts) {_OLD} AND {COUNTED} GROUP BY topic, kind
        ON CONFLICT (topic, kind) DO UPDATE SET count = count + excluded.count,
        latest = max(latest, excluded.latest)""",
    f"""INSERT INTO outcome_days SELECT substr(ts, 1, 10), kind, {ONCE_A_CALL} {_OLD} AND {COUNTED} GROUP BY 1, 2
        ON CONFLICT (day, kind) DO UPDATE SET count = count + excluded.count""",
    f"DELETE {_OLD}",
)
_ENDED = "FROM injections WHERE session NOT IN (SELECT session FROM outcomes WHERE kind = 'shown')"
_FOLD_INJECTIONS = (
    f"""INSERT INTO injection_totals SELECT 1, count(DISTINCT session), total(characters) {_ENDED}
        ON CONFLICT (id) DO UPDATE SET sessions = sessions + excluded.sessions,
        characters = characters + excluded.characters""",
    f"DELETE {_ENDED}",
)


def fold_oldest(state: State, batch_refs: set[str]) -> None:
    """Call inside a transaction. The rows of the batch in hand stay, so that repeating it counts nothing twice."""
    query = f"SELECT ts FROM outcomes WHERE {_FREQUENT} ORDER BY ts DESC LIMIT 1 OFFSET ?"
    for (horizon,) in state.rows(query, ROWS_KEPT):
        for statement in _FOLD_OUTCOMES:
            state.rows(statement, horizon, json.dumps(list(batch_refs)))
        for statement in _FOLD_INJECTIONS:
            state.rows(statement)
