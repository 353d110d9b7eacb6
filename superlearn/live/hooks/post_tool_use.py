"""Records how a call ended, and gives the known fix beside a known error."""

from __future__ import annotations

from superlearn.live.base.event import Call
from superlearn.live.base.text import both_ends
from superlearn.live.capture.observe import records_for
from superlearn.live.hooks.hook import Hook

_OUTPUT_LIMIT = 4000


def handle(hook: Hook) -> None:
    records = records_for(hook.event, hook.store)
    hook.append(records)
    if any(record.get("error") for record in records):
        _recall_fix(hook, hook.event.calls[0])


def _recall_fix(hook: Hook, call: Call) -> None:
    from superlearn.live.base.context import Context
    from superlearn.live.hooks.deliver import deliver, recall_cards
    from superlearn.live.hooks.freshness import open_cache

    context, output = Context(hook.store, hook.event.session, hook.event.agent), both_ends(call.output, _OUTPUT_LIMIT)
    cards = recall_cards(hook, open_cache(hook.store), context.marked("shown"), "error", output, command=call.command)
    deliver(hook, context, cards)
