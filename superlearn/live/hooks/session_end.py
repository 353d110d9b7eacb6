"""Records the end of the session, starts the summarizer and leaves a handoff."""

from __future__ import annotations

from superlearn.live.hooks import handoff
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.nudge import start_summarizer


def handle(hook: Hook) -> None:
    hook.observe()
    start_summarizer(hook)
    if hook.learning:
        handoff.archive(hook.store, hook.event.session)
