"""Builds one session's tool records without running a hook."""

from superlearn.live.base.event import Call
from superlearn.live.base.text import digest
from superlearn.live.capture.failures import error_excerpt
from superlearn.pages.records import Record

EDIT = object()


def history(*steps, session="s1"):
    """A step is a command that works, `(command, output)` for one that goes wrong, or `EDIT`."""
    return [_record(step, session, number) for number, step in enumerate(steps)]


def _record(step, session, number):
    common = {"ts": f"2026-03-02T10:{number // 60:02}:{number % 60:02}.000Z", "event": "tool:result"}
    common |= {"session": session, "ref": digest(session, str(number)), "branch": "main"}
    if step is EDIT:
        return Record(**common, tool="Edit", target="src/a.txt", outcome="ok")
    command, output = (step, None) if isinstance(step, str) else step
    call = Call("run", "Bash", "", command=command)
    call.failed, call.output = output is not None and "|" not in command, output or ""
    outcome = "failed" if call.failed else "ok"
    return Record(**common, tool="Bash", target=command, outcome=outcome, error=error_excerpt(call))
