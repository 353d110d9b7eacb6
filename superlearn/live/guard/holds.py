"""What a turn still owes at its end."""

from __future__ import annotations

from superlearn.live.base.cache import Cache
from superlearn.live.guard.objections import TURN_END_KEY, Breach, guards_near
from superlearn.live.guard.steps import Step

_MOST_LISTED = 12


def owed(cache: Cache, turn: list[Step]) -> list[Breach]:
    found = []
    for guard in guards_near(cache, TURN_END_KEY, turn):
        for check in guard.checks:
            if check.is_due_at_turn_end and (step := check.owing(turn)):
                found.append(Breach(guard, check, step, check.applies_to(step) or {}))
    return found[:_MOST_LISTED]


def reason_to_hold(debts: list[Breach]) -> str:
    lines = ["[superlearn] Before you finish, this turn still owes what the user has asked for:"]
    for debt in debts:
        after = " again, after your last such change" if debt.check.fresh else ""
        what = "Look over your change against this rule" if debt.check.review else f"Now {debt.check.wants}{after}"
        lines += [f"- {debt.topic} ({debt.describe()}): {debt.guard.card.action}", f"  {what}."]
    return "\n".join([*lines, "If it doesn't apply here, say why. This is asked only once."])
