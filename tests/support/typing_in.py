"""Puts prompts in the trace as a hook would, without starting a process."""

import time
import uuid

from superlearn.live.base import trace
from superlearn.live.base.event import Event
from superlearn.live.capture.observe import records_for


def type_in(workspace, *prompts, before="", strong=True, attended=True, origin=""):
    """With `strong` the prompts are worth a call at once. Without it they carry no signal."""
    store, session = workspace.project.store, str(uuid.uuid4())
    for name, text in [*([("turn_end", before)] if before else []), *(("prompt", each) for each in prompts)]:
        event = Event(name, session, str(workspace.path), time.time())
        event.text, event.turn, event.attended = text, str(uuid.uuid4()), attended
        event.origin = origin
        records = records_for(event, store)[:1]
        if strong and name != "turn_end":
            records.append({**records[0], "event": "learn:signal", "strength": "strong", "text": ""})
        trace.append(store, records)
        time.sleep(0.002)  # a timestamp has milliseconds


def chores(count):
    return [f"Rename the widget on screen {number}." for number in range(count)]
