"""Carries the pages picked for a subagent's task from the call that starts it to the subagent.

No id links the two events. So agents of one type that are started side by side each get the picks of them all.
"""

from __future__ import annotations

from superlearn.live.base.context import Context
from superlearn.live.base.text import digest

_MOST_PAGES = 6


def leave_brief(session: Context, turn: str, agent_type: str, topics: list[str]) -> None:
    session.mark(f"brief {_key(turn, agent_type)}", ["/".join(topics)])


def take_brief(session: Context, turn: str, agent_type: str) -> list[str]:
    key = _key(turn, agent_type)
    topics: list[str] = []
    not_started = 0
    for kind, value in session.marks:
        if kind == f"brief {key}":
            topics = [*(topics if not_started else []), *filter(None, value.split("/"))]
            not_started += 1
        elif kind == f"briefed {key}":
            not_started = max(not_started - 1, 0)
    session.mark(f"briefed {key}", [""])
    return list(dict.fromkeys(topics))[-_MOST_PAGES:] if not_started else []


def _key(turn: str, agent_type: str) -> str:
    return digest(turn, agent_type)
