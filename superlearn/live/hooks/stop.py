"""Records the end of the agent's answer, and nudges."""

from __future__ import annotations

from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.nudge import nudge


def handle(hook: Hook) -> None:
    hook.observe()
    nudge(hook)
