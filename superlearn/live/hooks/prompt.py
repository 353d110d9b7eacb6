"""Records the prompt, brings the context's rules up to date, and recalls."""

from __future__ import annotations

from superlearn.live.base.cache import Cache, open_cache
from superlearn.live.base.context import Context
from superlearn.live.base.redact import redact
from superlearn.live.base.trace import Record, record
from superlearn.live.capture.observe import PROMPT_LIMIT, is_scripted, records_for
from superlearn.live.capture.speech import was_scheduled
from superlearn.live.guard.done import Done
from superlearn.live.hooks.deliver import deliver, situation
from superlearn.live.hooks.freshness import refresh_if_moved_on
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.standing import tell_standing_rules
from superlearn.live.recall.by_words import for_prompt, puts_a_rule_at_stake


def handle(hook: Hook) -> None:
    event, store = hook.event, hook.store
    records = [] if was_scheduled(store, event.text) else records_for(event, store)
    typed = str(records[0]["text"]) if records else redact(event.text, PROMPT_LIMIT) * event.text.startswith("/")
    cache, context = open_cache(store), Context(store, event.session)
    try:
        _mark_stakes(hook, cache, context, records)
    finally:
        hook.append(records)
    if typed:
        context.set_latest_prompt(str(records[0]["ref"]) if records else "", typed, is_scripted=is_scripted(event))
        _begin_turn(Done(store, event.session), event.turn)
    just_told = tell_standing_rules(hook, cache, context)
    deliver(hook, context, for_prompt(situation(hook, cache), typed, context.marked("shown") | just_told))
    hook.tell_news()
    refresh_if_moved_on(store, cache)


def _mark_stakes(hook: Hook, cache: Cache, context: Context, records: list[Record]) -> None:
    """A change of mind needs no cue word. It names a rule's subject, or answers an objection or the rule just given."""
    if not records or records[0].get("unattended"):
        return
    follows, is_strong = context.last("stake"), records[-1].get("strength") == "strong"
    if follows or is_strong:
        context.mark("stake", ["stated" * is_strong])
    if follows or (not is_strong and puts_a_rule_at_stake(situation(hook, cache), str(records[0]["text"]))):
        strength = "strong" if is_strong else "weak"
        records[1:] = [record(hook.event, "learn:signal", str(records[0]["ref"]), strength=strength, stake=True)]


def _begin_turn(done: Done, turn: str) -> None:
    """An interrupted turn has no end, and its debts go with it. A message typed in mid-turn begins none."""
    if done.size and not done.is_in_turn(turn):
        done.mark("turn")
