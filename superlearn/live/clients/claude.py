"""Turns Claude Code's hook payloads into events. A field of the wrong type reads as missing."""

from __future__ import annotations

import os
import time

from superlearn.live.base.event import Call, Event

_REFUSAL_OPENING = "The user doesn't want to proceed with this tool use."
_REFUSAL_WORDS = "the user said:\n"


def event_from(name: str, payload: object) -> Event | None:
    """None for a payload that isn't Claude Code's, such as another agent's that reads the same settings."""
    if not isinstance(payload, dict) or not _text(payload, "session_id"):
        return None
    event = Event(name, _text(payload, "session_id")[:200], _text(payload, "cwd") or os.getcwd(), time.time())
    event.turn = _text(payload, "prompt_id")
    event.agent = _text(payload, "agent_id")[:200]
    event.agent_type = _text(payload, "agent_type")[:200]
    event.attended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"
    event.source = _text(payload, "source", "reason", "trigger")[:40]
    event.text = _text(payload, "prompt", "last_assistant_message")
    if _text(payload, "tool_name"):
        event.calls = [_finished(_call(payload), payload)]
    elif isinstance(batch := payload.get("tool_calls"), list):
        event.calls = [_refused(_call(entry), entry) for entry in batch]
    return event


def call_from(tool: str, id: str, arguments: object) -> Call:
    edits = _field(arguments, "edits")
    changes = edits if isinstance(edits, list) else [arguments]
    call = Call(
        tool[:200],
        id,
        command=_text(arguments, "command"),
        path=_text(arguments, "file_path", "notebook_path", "path"),
        text="\n".join(_text(change, "new_string", "content", "new_source", "prompt") for change in changes),
        old_text="\n".join(_text(change, "old_string") for change in changes),
    )
    call.agent_type = _text(arguments, "subagent_type")
    return call


def set_failure(call: Call, error: str) -> None:
    """Record a tool's error text, which for a shell command opens with `Exit code N`."""
    first_line, _, rest = error.partition("\n")
    status = first_line.removeprefix("Exit code ").strip()
    call.failed = True
    has_status = first_line.startswith("Exit code ") and status.isdecimal() and len(status) < 12
    call.exit, call.output = (int(status), rest) if has_status else (0, error)


def refusal_words(response: str) -> str:
    return response.partition(_REFUSAL_WORDS)[2].strip() if response.startswith(_REFUSAL_OPENING) else ""


def _call(entry: object) -> Call:
    return call_from(_text(entry, "tool_name"), _text(entry, "tool_use_id"), _field(entry, "tool_input"))


def _finished(call: Call, payload: object) -> Call:
    response = _field(payload, "tool_response")
    if error := _text(payload, "error"):
        set_failure(call, error)
    else:
        call.output = "\n".join(filter(None, (_text(response, "stdout"), _text(response, "stderr"))))
    cut_short = ("interrupted", "timedOutAfterMs", "backgroundTaskId")
    call.unfinished = bool(_field(payload, "is_interrupt")) or any(_field(response, key) for key in cut_short)
    return call


def _refused(call: Call, entry: object) -> Call:
    call.refusal = refusal_words(_text(entry, "tool_response"))
    return call


def _field(mapping: object, key: str) -> object:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _text(mapping: object, *keys: str) -> str:
    for key in keys:
        if isinstance(value := _field(mapping, key), str) and value:
            return value
    return ""
