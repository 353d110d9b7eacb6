"""Puts recalled pages in front of the agent, once in each context."""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.hooks.hook import Hook
from superlearn.live.recall.ranking import Match, Situation

_OPENING = "[superlearn] Learned earlier, and likely to apply here:"


def situation(hook: Hook, cache: Cache) -> Situation:
    return Situation(cache, hook.store.relative(hook.event.cwd), hook.store.branch(), hook.event.agent)


def deliver(hook: Hook, context: Context, matches: list[Match]) -> None:
    cards = [match.card for match in matches]
    text = "\n".join([_OPENING, *(f"- {card.topic}, {card.last_seen}: {card.action}" for card in cards)])
    if not cards or not hook.tell_agent(text):
        return
    topics = [card.topic for card in cards]
    context.mark("shown", topics)
    hook.trace("recall:shown", topics=topics, characters=len(text))
    hook.tell_user("applied " + ", ".join(map(credit, cards)))


def credit(card: Card) -> str:
    return f"{card.topic} ({card.confidence:g}, {card.last_seen})"
