"""Stops a call that repeats a corrected mistake; otherwise recalls."""

from __future__ import annotations

from superlearn.live.base.cache import Cache
from superlearn.live.base.context import Context
from superlearn.live.base.event import AGENT_TOOLS, EDIT_TOOLS, SHELL_TOOLS, Call
from superlearn.live.capture.observe import PROMPT_LIMIT, call_ref, call_target
from superlearn.live.hooks.deliver import credit, deliver, recall_cards
from superlearn.live.hooks.freshness import open_cache
from superlearn.live.hooks.hook import Hook


def handle(hook: Hook) -> None:
    cache = open_cache(hook.store)
    if not hook.event.calls or not cache.header.get("cards"):
        return
    call, context = hook.event.calls[0], Context(hook.store, hook.event.session, hook.event.agent)
    if _guard(hook, cache, context, call):
        return
    seen = context.marked("shown")
    if call.tool in AGENT_TOOLS:
        _brief(hook, cache, call)
    elif call.tool in SHELL_TOOLS:
        deliver(hook, context, recall_cards(hook, cache, seen, "command", call.command, tool=call.tool))
    elif call.path and call.tool in (*EDIT_TOOLS, "Read"):
        path, written = hook.store.relative(call.path, hook.event.cwd), call.text[:PROMPT_LIMIT]
        deliver(hook, context, recall_cards(hook, cache, seen, "file", path, tool=call.tool, written=written))


def _guard(hook: Hook, cache: Cache, context: Context, call: Call) -> bool:
    from superlearn.live.guard.objections import check

    objection = check(cache, hook.store, hook.event, context)
    if not objection:
        return False
    topics, denied = [card.topic for card in objection.cards], objection.decision == "deny"
    hook.object_to_call(objection.decision, objection.reason)
    hook.trace(
        "guard:denied" if denied else "guard:asked",
        call_ref(hook.event, call),
        topics=topics,
        tool=call.tool,
        target=call_target(hook.event, hook.store, call),
    )
    if denied:
        context.mark("shown", set(topics) - context.marked("shown"))
        hook.tell_user("stopped a call that goes against " + ", ".join(map(credit, objection.cards)))
    return True


def _brief(hook: Hook, cache: Cache, call: Call) -> None:
    from superlearn.live.hooks.briefs import leave_brief

    cards = recall_cards(hook, cache, set(), "prompt", call.text[:PROMPT_LIMIT])
    leave_brief(Context(hook.store, hook.event.session), hook.event.turn, call.agent_type, [c.topic for c in cards])
