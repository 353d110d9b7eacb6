"""Turns a rollout file into the events that hooks would have been given."""

import contextlib
import os
import re
import shlex
from collections.abc import Iterator
from urllib.parse import urlsplit
from urllib.request import url2pathname

import orjson

from superlearn.clients.transcripts import PastEvent, Row, Rows, Transcript
from superlearn.live.base.event import AFTER_CALL, EDIT, PROMPT, RUN, TOOL, TURN_END, Call, FileUse
from superlearn.live.base.fastjson import field_of, text_of, texts_in
from superlearn.live.base.text import digest
from superlearn.live.clients.codex import PATCH_TOOL, SHELL_TOOL, is_attended, origin_of, prompt_from, set_outcome

_OLDER_MESSAGES = {"user_message": "UserMessage", "agent_message": "AgentMessage"}
_OLDER_STATUS = re.compile(r"^Process exited with code (\d{1,9})$", re.MULTILINE)


class CodexTranscript(Transcript):
    """Prompts come from `event_msg` rows alone. In the others, the client's own text passes for the user's."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._opening: object = None
        self._turn: object = None
        self._answer = self._provider = ""
        self._older_calls: dict[str, str] = {}  # the arguments of commands that have no output yet

    @staticmethod
    def opens_with(row: Row) -> bool:
        return row.get("type") == "session_meta"

    def __iter__(self) -> Iterator[PastEvent]:
        for row in self.rows:
            kind, payload = row.get("type"), row.get("payload")
            if kind == "session_meta" and not self.recognised:  # a fork repeats its parent's
                self._open(payload)
            elif kind == "turn_context":
                self.folder = text_of(payload, "cwd") or self.folder
            elif kind == "response_item" and text_of(self._opening, "history_mode") != "paginated":
                if event := self._item(row, self._older_command(payload)):
                    yield event
            elif kind == "event_msg" and (event := self._read(row, payload)):
                yield event

    def _open(self, payload: object) -> None:
        self.recognised, self._opening, self.folder = True, payload, text_of(payload, "cwd")
        self._provider, self.branch = text_of(payload, "model_provider"), text_of(field_of(payload, "git"), "branch")
        self.session = text_of(payload, "session_id", "id")[:200] or self.session
        if text_of(payload, "thread_source") == "subagent" or isinstance(field_of(payload, "source"), dict):
            self.agent = text_of(payload, "id") or "subagent"

    def _read(self, row: Row, payload: object) -> PastEvent | None:
        kind = text_of(payload, "type")
        if kind == "task_started":
            self._turn, self._answer = payload, ""
        elif kind == "thread_settings_applied":
            self._provider = text_of(field_of(payload, "thread_settings"), "model_provider_id") or self._provider
        elif kind == "task_complete" and self._answer and not self.agent:
            event = self._event(TURN_END, row)
            event.text, self._answer = self._answer, ""
            return event
        elif kind == "item_completed":
            return self._item(row, field_of(payload, "item"))
        elif kind == "patch_apply_end" and isinstance(payload, dict):
            return self._item(row, payload | {"type": "FileChange", "id": payload.get("call_id")})
        elif kind in _OLDER_MESSAGES:
            return self._item(row, {"type": _OLDER_MESSAGES[kind], "content": [{"text": text_of(payload, "message")}]})
        return None

    def _older_command(self, payload: object) -> Row | None:
        """The item that a later version would have written. An earlier one kept only what the model saw."""
        id = text_of(payload, "call_id")
        if text_of(payload, "name") == "exec_command":
            self._older_calls[id] = text_of(payload, "arguments")
        elif arguments := self._older_calls.pop(id, ""):
            heading, _, output = text_of(payload, "output").partition("\nOutput:\n")
            with contextlib.suppress(ValueError):
                given = orjson.loads(arguments)
                if status := _OLDER_STATUS.search(heading):
                    folder, command = os.path.join(self.folder, text_of(given, "workdir")), text_of(given, "cmd")
                    item = {"type": "CommandExecution", "id": id, "command": ["sh", "-c", command], "cwd": folder}
                    return item | {"exit_code": int(status[1]), "aggregated_output": output}
        return None

    def _item(self, row: Row, item: object) -> PastEvent | None:
        kind = text_of(item, "type")
        if kind == "AgentMessage":
            self._answer = _words(item)
        elif kind == "UserMessage" and not self.agent:
            event = self._event(PROMPT, row)
            event.attended = is_attended(self._opening, self._turn)
            event.text = prompt_from(_words(item))
            event.origin = origin_of(self._provider) if self._provider else self.origin
            event.identity = digest(event.turn or text_of(row, "timestamp"), event.text)
            return event
        elif call := _call_in(item):
            event = self._event(AFTER_CALL, row, _path_of(text_of(item, "cwd")))
            event.calls = [call]
            return event
        return None

    def _event(self, kind: str, row: Row, folder: str = "") -> PastEvent:
        event = self.event(kind, row, folder)
        event.turn = text_of(row.get("payload"), "turn_id") or text_of(self._turn, "turn_id")
        return event


def _call_in(item: object) -> Call | None:
    """None for what never ran, and for a command that the user ran with `!`."""
    kind, status, id = text_of(item, "type"), text_of(item, "status"), text_of(item, "id")
    if kind == "CommandExecution" and status != "declined" and text_of(item, "source") != "user_shell":
        words = texts_in(field_of(item, "command"))
        is_script = len(words) > 2 and words[-2] in ("-lc", "-c")
        call = Call(RUN, SHELL_TOOL, id, words[-1] if is_script else shlex.join(words))
        set_outcome(call, item)
        return call
    if kind == "FileChange" and status == "completed" and isinstance(changes := field_of(item, "changes"), dict):
        call = Call(EDIT, PATCH_TOOL, id)
        for path, change in changes.items():
            call.files += map(FileUse, filter(None, (path, text_of(change, "move_path"))))
            if call.files and (text_of(change, "type") == "add" or text_of(change, "move_path")):
                call.files[-1].created = True
        call.files.sort(key=lambda file: file.path)  # as the hooks do
        return call
    if kind == "McpToolCall" and status == "completed":
        return Call(TOOL, f"mcp__{text_of(item, 'server')}__{text_of(item, 'tool')}"[:200], id)
    return None


def _words(item: object) -> str:
    parts = field_of(item, "content")
    return "\n".join(filter(None, (text_of(part, "text") for part in parts))) if isinstance(parts, list) else ""


def _path_of(folder: str) -> str:
    try:
        return url2pathname(urlsplit(folder).path) if folder.startswith("file:") else folder
    except (ValueError, OSError):
        return ""
