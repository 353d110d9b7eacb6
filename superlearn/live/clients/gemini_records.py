"""What Gemini CLI's own files say about a running session: its transcript, and its history of typed lines."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.fastjson import field_of, list_of, parsed, text_of
from superlearn.live.base.trace import timestamp

# What the up arrow brings back. Only the terminal's input box writes it, just before it sends a prompt.
HISTORY = "logs.json"
LINES_TRIED = 8  # other sessions in the folder write to the same history
AFTER_SUMMARY = "Got it. Thanks for the additional context!"  # the answer that it makes up when it compresses
_COMPRESSED = f'"type":"gemini","content":[{{"text":"{AFTER_SUMMARY}"}}]'.encode()  # in a message, quotes are escaped
STARTS_AGENT = "invoke_agent"
_TAIL_BYTES = 1 << 17
_MOST_BYTES = 16 << 20
_FRESH_SECONDS = 60


def is_sent_as(line: str, prompt: str) -> bool:
    """The client rewrites each `@path` of a typed line."""
    before, at, _ = line.partition("@")
    return line == prompt or (bool(at) and prompt.startswith(before + at))


def latest_lines(transcript: str, prompt: str) -> list[object]:
    """The end of the history, which is one indented array."""
    history = os.path.join(os.path.dirname(os.path.dirname(transcript)), HISTORY)
    tail = files.read(history, _TAIL_BYTES + 6 * len(prompt), from_end=True) if transcript else b""
    return [parsed(b"{" + part) for part in tail.rsplit(b"\n  {", LINES_TRIED)[1:]]


def line_behind(prompt: str, lines: list[object], session: str, now: float) -> tuple[str, str]:
    """The time and text of the typed line that became `prompt`, if one did. Only a command needs `session` to tell."""
    latest = next((entry for entry in reversed(lines) if session in ("", text_of(entry, "sessionId"))), None)
    for entry in reversed(lines):
        at, line = text_of(entry, "timestamp"), text_of(entry, "message").strip()
        is_command = entry is latest and line.startswith("/")  # what it expands to is not the user's words
        if line and at > timestamp(now - _FRESH_SECONDS) and (is_command or is_sent_as(line, prompt)):
            return at, line
    return "", ""


def ids_of_call(transcript: str, tool: str, arguments: object) -> tuple[str, str]:
    """Its own id, or for a subagent's call that of the call which started the subagent.

    The transcript lists the main agent's batch of calls before any of them runs.
    """
    tail = files.read(transcript, _TAIL_BYTES, from_end=True)
    at = tail.rfind(b'"toolCalls":[{')
    batch = list_of(parsed(b"{" + tail[at:].partition(b"\n")[0]), "toolCalls") if at >= 0 else []
    running = [call for call in batch if not field_of(call, "result")]
    same = [call for call in running if field_of(call, "name") == tool]
    own = [call for call in same if field_of(call, "args") == arguments] or same * (tool == STARTS_AGENT)
    parents = (text_of(call, "id") for call in running if field_of(call, "name") == STARTS_AGENT)
    return (text_of(own[0], "id"), "") if own else ("", next(parents, "")[:200])


def compressed_since(transcript: str, start: int) -> tuple[bool, int]:
    """Whether the history was compressed after byte `start`, and where the transcript now ends."""
    end = files.size(transcript)
    return end > start and _COMPRESSED in files.read(transcript, min(end - start, _MOST_BYTES), from_end=True), end
