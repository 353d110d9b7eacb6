"""Records the words that the user typed when refusing a call."""

from __future__ import annotations

from superlearn.live.base.trace import has_result
from superlearn.live.capture.observe import RECORDED_TOOLS, call_ref
from superlearn.live.hooks.hook import Hook


def handle(hook: Hook) -> None:
    # A tool's output can imitate a refusal, but then the tool ran, and its result is in the trace.
    refused = [call for call in hook.event.calls if call.refusal and call.id and call.tool in RECORDED_TOOLS]
    hook.event.calls = [call for call in refused if not has_result(hook.store, call_ref(hook.event, call))]
    hook.observe()
