"""Puts recalled pages in front of the agent, once in each context."""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.hooks.hook import Hook

_OPENING = "[superlearn] Learned earlier, and likely to apply here:"


def recall_cards(hook: Hook, cache: Cache, seen: set[str], kind: str, text: str, **details: str) -> list[Card]:
    if not cache.header.get("cards") or not text:
        return []
    from superlearn.live.recall import Query, recall

    folder, branch = hook.store.relative(hook.event.cwd), hook.store.branch()
    query = Query(kind, text, dir=folder, branch=branch, agent=hook.event.agent, **details)
    return [match.card for match in recall(cache, query, seen)]


def deliver(hook: Hook, context: Context, cards: list[Card]) -> None:
    text = "\n".join([_OPENING, *(f"- {card.topic}, {card.last_seen}: {card.action}" for card in cards)])
    if not cards or not hook.tell_agent(text):
        return
    topics = [card.topic for card in cards]
    context.mark("shown", topics)
    hook.trace("recall:shown", topics=topics, characters=len(text))
    hook.tell_user("applied " + ", ".join(map(credit, cards)))


def credit(card: Card) -> str:
    return f"{card.topic} ({card.confidence:g}, {card.last_seen})"
