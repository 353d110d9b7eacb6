"""Records how a call ended, and gives the known fix beside a known error."""

from __future__ import annotations

from superlearn.live.base.event import READ, RUN, Call
from superlearn.live.base.text import both_ends
from superlearn.live.base.trace import Record
from superlearn.live.capture.observe import records_for
from superlearn.live.guard.done import WATCH_KEY, Done, has_obligations
from superlearn.live.hooks.hook import Hook

_OUTPUT_LIMIT = 4000


def handle(hook: Hook) -> None:
    records = records_for(hook.event, hook.store)
    hook.append([record for record in records if record.get("kind") != READ])
    for call in hook.event.calls:
        told = len(hook.reply.context)
        _note_as_done(hook, call, [record for record in records if record["event"] == "tool:result"])
        if call.schedules:
            from superlearn.live.capture.speech import note_scheduled

            note_scheduled(hook.store, call.schedules)
        if any(record.get("error") for record in records):
            _recall_fix(hook, call)
        if hook.event.recalls_late and len(hook.reply.context) == told:
            _recall_for(hook, call)


def _note_as_done(hook: Hook, call: Call, results: list[Record]) -> None:
    """With learning off, only for the sake of an obligation."""
    if not hook.learning or call.kind not in (RUN, READ):
        from superlearn.live.base.cache import open_cache

        cache = open_cache(hook.store)
        if not (hook.learning or has_obligations(cache)):
            return
        if watched := cache.get(f"{WATCH_KEY}text"):
            _add_texts(call, results, [text for _, text in watched])
    Done(hook.store, hook.event.session).add([result | {"turn": hook.event.turn} for result in results])


def _add_texts(call: Call, results: list[Record], watched: list[str]) -> None:
    from superlearn.live.guard.texts import TextPattern

    texts = [(file.text, file.old_text) for file in call.files] or [(call.text, "")]
    for result, (new, old) in zip(results, texts, strict=False):
        result["texts"] = [each for each in watched if TextPattern(each).count(new) > TextPattern(each).count(old)]


def _recall_for(hook: Hook, call: Call) -> None:
    from superlearn.live.base.cache import open_cache

    if (cache := open_cache(hook.store)).header.get("cards"):
        from superlearn.live.base.context import Context
        from superlearn.live.guard.steps import Place, steps_of
        from superlearn.live.hooks.deliver import deliver, situation
        from superlearn.live.recall.by_step import for_steps

        context = Context(hook.store, hook.event.session, hook.event.agent)
        steps = steps_of(call, Place(hook.store, hook.event.cwd, hook.store.branch()))
        deliver(hook, context, for_steps(situation(hook, cache), steps, context.marked("shown")))


def _recall_fix(hook: Hook, call: Call) -> None:
    from superlearn.live.base.cache import open_cache
    from superlearn.live.base.context import Context
    from superlearn.live.hooks.deliver import deliver, situation
    from superlearn.live.recall.by_words import for_error

    context, output = Context(hook.store, hook.event.session, hook.event.agent), both_ends(call.output, _OUTPUT_LIMIT)
    found = for_error(situation(hook, open_cache(hook.store)), output, call.command, context.marked("shown"))
    deliver(hook, context, found)
