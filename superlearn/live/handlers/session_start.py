"""Injects the index and the handoff, says what is new or broken, and picks up left-over work."""

from __future__ import annotations

from superlearn.live import files, handoff, notices, trace
from superlearn.live.context import Context
from superlearn.live.freshness import fresh_cache
from superlearn.live.hook import Hook
from superlearn.live.nudge import has_work, start_summarizer
from superlearn.live.standing import tell_standing_rules


def handle(hook: Hook) -> None:
    left_over = has_work(hook.store)
    context = Context(hook.store, hook.event.session, hook.event.agent)
    if hook.event.source != "resume":
        context.reset()
    tell_standing_rules(hook, fresh_cache(hook.store), context)
    if hook.event.source == "compact":
        hook.tell_agent(handoff.after_compaction(hook.store, hook.event.session))
    elif hook.event.source in ("startup", "clear"):
        hook.tell_agent(handoff.for_next_session(hook.store, hook.event.at))
    if hook.event.attended and hook.event.source != "compact":
        _tell_problems(hook)
        for text in notices.take_news(hook.store):
            hook.tell_user(text, even_if_quiet=True)
    if left_over:
        start_summarizer(hook)


def _tell_problems(hook: Hook) -> None:
    problems = list(notices.waiting(hook.store, notices.PROBLEM).values())
    if files.size(hook.store.trace) > trace.SIZE_LIMIT:
        problems.append("the trace is full, so nothing new is being recorded; run `superlearn doctor`")
    for text in problems:
        hook.tell_user(text, even_if_quiet=True)
