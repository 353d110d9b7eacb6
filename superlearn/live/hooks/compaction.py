"""Records the compaction, nudges, and snapshots the session's state."""

from __future__ import annotations

from superlearn.live.hooks import handoff
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.nudge import nudge


def handle(hook: Hook) -> None:
    hook.observe()
    nudge(hook)
    if hook.learning:
        handoff.save(hook.store, hook.event.session)
