"""Stops a call that breaks a check; otherwise recalls."""

from __future__ import annotations

from superlearn.live.base import files
from superlearn.live.base.cache import Cache, open_cache
from superlearn.live.base.context import Context
from superlearn.live.base.event import CREATE, READ, TOOL, Call
from superlearn.live.capture.observe import PROMPT_LIMIT, call_ref, call_target, result_records
from superlearn.live.guard.done import WATCH_KEY, Done, has_obligations
from superlearn.live.guard.objections import Objection, objection_to
from superlearn.live.guard.steps import Place, Step, steps_of
from superlearn.live.hooks.deliver import credit, deliver, situation
from superlearn.live.hooks.hook import Hook


def handle(hook: Hook) -> None:
    event, store, cache = hook.event, hook.store, open_cache(hook.store)
    if not cache.usable and (others := [name for name in files.names(store.path("local")) if "cache-" in name]):
        from superlearn.live.hooks.freshness import replaced_cache

        cache = replaced_cache(store, others)
    if not event.calls or not cache.header.get("cards"):
        return
    call, context, done = event.calls[0], Context(store, event.session, event.agent), Done(store, event.session)
    steps = steps_of(call, Place(store, event.cwd, store.branch()))
    objection = objection_to(steps, cache, event, context, done, can_ask=hook.client.CAN_ASK)
    if objection:
        _object(hook, context, call, objection)
    if hook.reply.decision != "deny":
        _note_for_obligations(hook, cache, done, call, steps)
    if call.starts_agent:
        _brief(hook, cache, call)
    elif not hook.reply.decision and not event.recalls_late:
        from superlearn.live.recall.by_step import for_steps

        deliver(hook, context, for_steps(situation(hook, cache), steps, context.marked("shown")))


def _object(hook: Hook, context: Context, call: Call, objection: Objection) -> None:
    topics = [card.topic for card in objection.cards]
    name = {"deny": "guard:denied", "ask": "guard:asked", "": "guard:passed"}[objection.decision]
    facts = {"topics": topics, "tool": call.tool, "target": call_target(hook.event, hook.store, call)}
    hook.trace(name, call_ref(hook.event, call), **facts, doubt=objection.is_doubt)
    hook.decide(objection.decision, objection.reason)
    if objection.decision:
        context.mark("stake", ["objected"])
    if objection.decision == "deny" and topics:
        context.mark("shown", set(topics) - context.marked("shown"))
        hook.tell_user("stopped a call that goes against " + ", ".join(map(credit, objection.cards)))


def _note_for_obligations(hook: Hook, cache: Cache, done: Done, call: Call, steps: list[Step]) -> None:
    """Once the call has run, it is too late to see which of its files are new."""
    if (new := [step.path for step in steps if step.kind == CREATE]) and cache.get(f"{WATCH_KEY}create"):
        done.mark("new", new)
    if call.kind in (READ, TOOL) and not hook.event.hears_every_result and has_obligations(cache):
        done.add(result_records(hook.event, hook.store, call))


def _brief(hook: Hook, cache: Cache, call: Call) -> None:
    from superlearn.live.hooks.briefs import leave_brief
    from superlearn.live.recall.by_words import for_prompt

    topics = [match.card.topic for match in for_prompt(situation(hook, cache), call.text[:PROMPT_LIMIT], set())]
    leave_brief(Context(hook.store, hook.event.session), hook.event.turn, call.starts_agent, topics)
    if hook.event.recalls_late and not hook.reply.decision:  # nor does it announce a subagent
        from superlearn.live.hooks import subagent_start

        hook.event.agent, hook.event.agent_type = call.id or call_ref(hook.event, call), call.starts_agent
        subagent_start.handle(hook)
