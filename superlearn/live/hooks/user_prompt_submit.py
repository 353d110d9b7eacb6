"""Records the prompt, brings the context's rules up to date, and recalls."""

from __future__ import annotations

from superlearn.live.base import notices
from superlearn.live.base.context import Context
from superlearn.live.base.redact import redact
from superlearn.live.capture.observe import PROMPT_LIMIT, records_for
from superlearn.live.hooks.deliver import deliver, recall_cards
from superlearn.live.hooks.freshness import open_cache
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.standing import tell_standing_rules


def handle(hook: Hook) -> None:
    prompt, records = hook.event.text, records_for(hook.event, hook.store)
    hook.append(records)
    typed = str(records[0]["text"]) if records else redact(prompt, PROMPT_LIMIT) if prompt.startswith("/") else ""
    cache, context = open_cache(hook.store), Context(hook.store, hook.event.session)
    if typed:
        context.set_latest_prompt(typed)
    just_told = tell_standing_rules(hook, cache, context)
    deliver(hook, context, recall_cards(hook, cache, context.marked("shown") | just_told, "prompt", typed))
    if hook.event.attended:
        for text in notices.take_news(hook.store):
            hook.tell_user(text, even_if_quiet=True)
