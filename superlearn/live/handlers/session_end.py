"""Records the end of the session and starts the summarizer."""

from __future__ import annotations

from superlearn.live.hook import Hook
from superlearn.live.nudge import start_summarizer


def handle(hook: Hook) -> None:
    hook.observe()
    start_summarizer(hook)
