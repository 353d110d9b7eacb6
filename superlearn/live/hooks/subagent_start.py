"""Gives a subagent the standing rules and the pages picked for its task."""

from __future__ import annotations

from superlearn.live.base.context import Context
from superlearn.live.hooks.briefs import take_brief
from superlearn.live.hooks.deliver import deliver
from superlearn.live.hooks.freshness import open_cache
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.standing import tell_standing_rules


def handle(hook: Hook) -> None:
    event, cache = hook.event, open_cache(hook.store)
    if not event.agent or not cache.header.get("cards"):
        return
    context = Context(hook.store, event.session, event.agent)
    told = tell_standing_rules(hook, cache, context) | context.marked("shown")
    topics = take_brief(Context(hook.store, event.session), event.turn, event.agent_type)
    numbers = [cache.get(f"topic:{topic}") for topic in topics if topic not in told]
    cards = [cache.card(number) for number in numbers if number is not None]
    deliver(hook, context, [card for card in cards if card.holds_for(hook.store.branch(), event.agent)])
