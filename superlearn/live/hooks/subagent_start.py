"""Gives a subagent the standing rules and the pages picked for its task."""

from __future__ import annotations

from superlearn.live.base.cache import open_cache
from superlearn.live.base.context import Context
from superlearn.live.hooks.briefs import take_brief
from superlearn.live.hooks.deliver import deliver
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.standing import tell_standing_rules
from superlearn.live.recall.ranking import Match


def handle(hook: Hook) -> None:
    event, cache = hook.event, open_cache(hook.store)
    if not event.agent or not cache.header.get("cards"):
        return
    context = Context(hook.store, event.session, event.agent)
    told = tell_standing_rules(hook, cache, context, at_start=True) | context.marked("shown")
    topics = take_brief(Context(hook.store, event.session), event.turn, event.agent_type)
    cards = [card for topic in topics if topic not in told and (card := cache.card(topic))]
    deliver(hook, context, [Match(card, 1, "") for card in cards if card.holds_for(hook.store.branch(), event.agent)])
