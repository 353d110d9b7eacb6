"""Decides when the summarizer is worth starting."""

from __future__ import annotations

from superlearn.live.base import fastjson, files, trace
from superlearn.live.base.store import Store
from superlearn.live.hooks.hook import Hook

STATE_FILE = "learn-state.json"
FULL_BATCH_PROMPTS = 10
FULL_BATCH_BYTES = 1 << 18
STALE_SECONDS = 300


def read_state(store: Store) -> dict[str, object]:
    try:
        state = fastjson.loads(files.read(store.path(STATE_FILE)))
    except ValueError:
        return {}
    return state if isinstance(state, dict) else {}


def update_state(store: Store, **changes: object) -> None:
    store.make()
    files.replace(store.path(STATE_FILE), fastjson.dumps({"v": 1, **read_state(store), **changes}).encode())


def nudge(hook: Hook) -> None:
    """A weak signal starts the summarizer without a word: reading it offline is free, and usually finds nothing."""
    waiting = files.read(hook.store.trace, FULL_BATCH_BYTES) if hook.learning else b""
    full = len(waiting) >= FULL_BATCH_BYTES or waiting.count(b'"event":"user:prompt"') >= FULL_BATCH_PROMPTS
    if not (full or b'"event":"learn:signal"' in waiting) or _recently_nudged(hook):
        return
    update_state(hook.store, nudgedAt=trace.timestamp(hook.event.at))
    start_summarizer(hook)
    if b'"strength":"strong"' in waiting:
        hook.tell_user("checking what you said for a rule to keep")
    elif full:
        hook.tell_user("checking recent work for lessons")


def start_summarizer(hook: Hook) -> None:
    """Start one if there is anything for it to read."""
    if hook.learning and has_work(hook.store):
        from superlearn.live.hooks import background

        background.start("summarize", hook.store)


def has_work(store: Store) -> bool:
    unfinished = any(name.startswith("processing-") for name in files.names(store.path(trace.ARCHIVE)))
    return unfinished or files.size(store.trace) > 0


def _recently_nudged(hook: Hook) -> bool:
    """A time in the future is stale too, because the clock has jumped back."""
    nudged_at, now = read_state(hook.store).get("nudgedAt"), hook.event.at
    return isinstance(nudged_at, str) and trace.timestamp(now - STALE_SECONDS) < nudged_at[:19] < trace.timestamp(
        now + 5
    )
