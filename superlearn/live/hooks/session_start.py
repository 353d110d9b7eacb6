"""Injects the index and the handoff, says what is new or broken, and picks up left-over work."""

from __future__ import annotations

import os

from superlearn.live.base import files, notices, trace, tracked
from superlearn.live.base.cache import open_cache
from superlearn.live.base.context import Context
from superlearn.live.hooks import handoff
from superlearn.live.hooks.freshness import fresh_cache
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.nudge import has_work, start_summarizer
from superlearn.live.hooks.standing import tell_standing_rules


def handle(hook: Hook) -> None:
    is_tracked = _check_tracking(hook)
    left_over = has_work(hook.store)
    context = Context(hook.store, hook.event.session, hook.event.agent)
    if hook.event.source != "resume":
        context.reset()
    tell_standing_rules(hook, fresh_cache(hook.store), context, at_start=True)
    if not is_tracked:
        _hand_over(hook, hook.event.source)
    if hook.event.attended and hook.event.source != "compact":
        _tell_problems(hook)
        hook.tell_news()
    if left_over:
        start_summarizer(hook)
    if hook.event.attended:
        _offer_wider_hooks(hook)


def restart(hook: Hook) -> None:
    """Makes up, at the next event, for a start that the client left out or didn't listen to."""
    context = Context(hook.store, hook.event.session)
    context.reset()
    tell_standing_rules(hook, open_cache(hook.store), context, at_start=True)
    if hook.learning:
        if hook.event.restarted == "compact":
            handoff.save(hook.store, hook.event.session)
        _hand_over(hook, hook.event.restarted)


def _check_tracking(hook: Hook) -> bool:
    is_tracked = tracked.in_git_index(hook.store)
    try:
        notices.set_tracked(hook.store, is_tracked)
    except OSError:
        return is_tracked  # a store that can't be written records nothing anyway
    hook.learning = hook.settings.mode == "on" and not is_tracked
    return is_tracked


def _hand_over(hook: Hook, source: str) -> None:
    if source == "compact":
        hook.tell_agent(handoff.after_compaction(hook.store, hook.event.session))
    elif source in ("startup", "clear"):
        hook.tell_agent(handoff.for_next_session(hook.store, hook.event.at))


def _tell_problems(hook: Hook) -> None:
    problems = list(notices.waiting(hook.store, notices.PROBLEM).values())
    if files.size(hook.store.trace) > trace.SIZE_LIMIT:
        problems.append("the trace is full, so nothing new is being recorded; run `superlearn doctor`")
    for text in problems:
        hook.tell_user(text, even_if_quiet=True)


def _offer_wider_hooks(hook: Hook) -> None:
    told = os.path.join(hook.store.home, "told-wider-hooks")
    if not (hook.event.hears_every_result or os.path.exists(told)):
        text = "checks can now name any tool, but your hooks see only some. To widen them, run `superlearn install` "
        hook.tell_user(text + "again, with --user if you used that", even_if_quiet=True)
        os.makedirs(hook.store.home, mode=0o700, exist_ok=True)
        files.replace(told, b"")
