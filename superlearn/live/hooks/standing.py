"""Tells a context the standing rules, and afterwards only what changed."""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.base.text import digest
from superlearn.live.hooks.hook import Hook

BUDGET = 2500
MOST_CORRECTIONS = 3
_OPENING = (
    "[superlearn] Rules learned in earlier sessions, with the date each was last confirmed. "
    "Follow them where they apply; they are reference, not a request to do anything now."
)
_UPDATE = "[superlearn] Rules learned since this session began. Follow them where they apply."
_RETRACTION = "[superlearn] These learned rules no longer hold, so disregard them: "


def tell_standing_rules(hook: Hook, cache: Cache, context: Context, *, at_start: bool = False) -> set[str]:
    """Returns the topics that it told. A context that starts also gets a few corrections that were made only once."""
    branch = hook.store.branch()
    version = f"{cache.header.get('build')} {branch}"
    if not cache.usable or context.last("version") == version:
        return set()
    opening = _UPDATE if context.last("version") else _OPENING
    told = _told(context)
    retracted = _retract(hook, cache, context, told, branch)
    entries = within_budget(_candidates(hook, cache, "index"), branch, hook.event.agent)
    if at_start:
        holding = [card for card in _candidates(hook, cache, "corrections") if card.holds_for(branch, hook.event.agent)]
        entries |= {card.topic: card for card in holding[:MOST_CORRECTIONS]}
    news = {topic: card for topic, card in entries.items() if told.get(topic) != digest(card.action)}
    text = "\n".join([opening, *map(entry_line, news.values())])
    if news and hook.tell_agent(text):
        context.mark("index", [f"{digest(card.action)} {topic}" for topic, card in news.items()])
        hook.trace("recall:shown", topics=list(news), characters=len(text), standing=True)
    context.mark("index", [f" {topic}" for topic in retracted])
    context.mark("version", [version])
    return set(news)


def entry_line(card: Card) -> str:
    scope = f" (only in {', '.join(card.only_dirs)})" if card.only_dirs else ""
    situation = f" Applies to: {card.trigger}" if card.trigger and card.trigger != card.action else ""
    return f"- {card.topic}, {card.last_seen}{scope}: {card.action}{situation}"


def _candidates(hook: Hook, cache: Cache, key: str) -> list[Card]:
    return [card for card in map(Card, cache.get(key, [])) if hook.client.NAME not in card.loaded_by]


def within_budget(cards: list[Card], branch: str, agent: str) -> dict[str, Card]:
    """The disk is asked last, and only about those that fit."""
    entries, room = {}, BUDGET - len(_OPENING)
    for card in cards:
        size = len(entry_line(card)) + 1
        if size <= room and card.holds_for(branch, agent):
            entries[card.topic] = card
            room -= size
    return entries


def _told(context: Context) -> dict[str, str]:
    """For each topic that the context has heard of, a digest of its Action, or "" once it has been retracted."""
    told = {}
    for kind, value in context.marks:
        if kind == "index":
            action, _, topic = value.partition(" ")
            told[topic] = action
        elif kind == "shown":
            told[value] = told.get(value) or "recalled"
    return told


def _retract(hook: Hook, cache: Cache, context: Context, told: dict[str, str], branch: str) -> list[str]:
    """A rule that only lost its place to a better one still holds, and is left alone."""
    gone = []
    for topic in filter(told.get, told):
        card = cache.card(topic)
        if card is None or not card.holds_for(branch, hook.event.agent):
            gone.append(topic)
    if gone:
        hook.tell_agent(_RETRACTION + ", ".join(gone))
    return gone
