"""What Gemini CLI's own files say about a running session: its transcript, and its history of typed lines."""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files
from superlearn.live.base.fastjson import field_of, list_of, text_of
from superlearn.live.base.trace import timestamp

# What the up arrow brings back. Only the terminal's input box writes it, just before it sends a prompt.
HISTORY = "logs.json"
LINES_TRIED = 8  # other sessions in the folder write to the same history
AFTER_SUMMARY = "Got it. Thanks for the additional context!"  # the answer that it makes up when it compresses
_COMPRESSED = f'"type":"gemini","content":[{{"text":"{AFTER_SUMMARY}"}}]'.encode()  # in a message, quotes are escaped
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
    return [_parsed(b"{" + part) for part in tail.rsplit(b"\n  {", LINES_TRIED)[1:]]


def line_behind(prompt: str, lines: list[object], session: str, now: float) -> tuple[str, str]:
    """The time and text of the typed line that became `prompt`, if one did. After `/clear`, lines keep the old id."""
    latest = next((entry for entry in reversed(lines) if text_of(entry, "sessionId") == session), None)
    for entry in reversed(lines):
        at, line = text_of(entry, "timestamp"), text_of(entry, "message").strip()
        is_command = entry is latest and line.startswith("/")  # what it expands to is not the user's words
        if line and at > timestamp(now - _FRESH_SECONDS) and (is_command or is_sent_as(line, prompt)):
            return at, line
    return "", ""


def running_call_id(transcript: str, tool: str, arguments: object) -> str:
    """The transcript lists a batch of calls before any of them runs. It lacks those of a subagent."""
    tail = files.read(transcript, _TAIL_BYTES, from_end=True)
    at = tail.rfind(b'"toolCalls":[{')
    for call in list_of(_parsed(b"{" + tail[at:].partition(b"\n")[0]), "toolCalls") if at >= 0 else ():
        if (field_of(call, "name"), field_of(call, "args")) == (tool, arguments) and not field_of(call, "result"):
            return text_of(call, "id")
    return ""


def compressed_since(transcript: str, start: int) -> tuple[bool, int]:
    """Whether the history was compressed after byte `start`, and where the transcript now ends."""
    end = files.size(transcript)
    return end > start and _COMPRESSED in files.read(transcript, min(end - start, _MOST_BYTES), from_end=True), end


def _parsed(data: bytes) -> object:
    try:
        return fastjson.loads(data)
    except ValueError:
        return None
