"""Holds the turn once for what it still owes; records the end of the agent's answer, and nudges."""

from __future__ import annotations

from superlearn.live.guard.done import WATCH_KEY, Done
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.nudge import nudge


def handle(hook: Hook) -> None:
    hook.observe()
    done = Done(hook.store, hook.event.session)
    if done.size and not hook.event.is_busy:
        _settle(hook, done)
    nudge(hook)


def _settle(hook: Hook, done: Done) -> None:
    from superlearn.live.base.cache import open_cache

    cache, (start, _) = open_cache(hook.store), done.last_mark("turn", "end")
    held_at, held_for = done.last_mark("held")
    debts = []
    if cache.get(f"{WATCH_KEY}then") and (turn := list(done.since(start, running_too=True))[::-1]):
        from superlearn.live.guard import holds

        debts = holds.owed(cache, turn)
    if held_at > start:
        owing = {debt.topic for debt in debts}
        if paid := [topic for topic in held_for if topic not in owing]:
            hook.trace("hold:paid", topics=paid)
    elif debts and not hook.event.was_held:
        reviewed = done.last_mark("reviewed")[1] or []
        if debts := [debt for debt in debts if not (debt.check.review and debt.topic in reviewed)]:
            topics = list(dict.fromkeys(debt.topic for debt in debts))
            done.mark("reviewed", reviewed + [debt.topic for debt in debts if debt.check.review])
            done.mark("held", topics)
            hook.trace("hold:asked", topics=topics)
            hook.decide("hold", holds.reason_to_hold(debts))
            hook.tell_user("held the turn for " + ", ".join(topics))
            return
    done.mark("end")
