"""Records the end of the agent's answer, and nudges."""

from __future__ import annotations

from superlearn.live.hook import Hook
from superlearn.live.nudge import nudge


def handle(hook: Hook) -> None:
    hook.observe()
    nudge(hook)
