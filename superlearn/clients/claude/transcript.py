"""Turns a transcript of any client version into the events that hooks would have been given."""

from collections.abc import Iterator

from superlearn.clients.claude.typed_prompts import Queue, Queued, blocks_of, is_attended, is_typed, text_of
from superlearn.clients.transcripts import PastEvent, Row, Rows, Transcript
from superlearn.live.base.event import AFTER_CALL, EDIT, PROMPT, READ, REFUSAL, TURN_END, Call, FileUse
from superlearn.live.base.text import digest
from superlearn.live.clients.claude import TOOL_KINDS, call_from, refusal_words, set_failure, set_result

_OPEN_CALLS = 200
_OLDER_REFUSAL = "The user provided the following reason for the rejection:"


class ClaudeTranscript(Transcript):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._latest: Row = {}  # queue rows say neither where nor on which branch
        self._turn = ""
        self._calls: dict[str, Row] = {}
        self._answer: tuple[Row, str] | None = None
        self._queue = Queue()
        self._scheduled: set[str] = set()  # prompts that the agent wrote for later

    @staticmethod
    def opens_with(row: Row) -> bool:
        return "uuid" in row or "leafUuid" in row

    def __iter__(self) -> Iterator[PastEvent]:
        for row in self.rows:
            kind = row.get("type")
            if kind in ("assistant", "user") and type(message := row.get("message")) is dict:
                self.recognised, self._latest = True, row
                if kind == "user":
                    yield from self._user(row, message.get("content"))
                    continue
                self._assistant(row, message.get("content"))
                if due := self._queue.undelivered():
                    yield from map(self._queued, due)
            elif kind == "attachment" and type(attached := row.get("attachment")) is dict:
                prompt = attached.get("prompt")
                is_queued = attached.get("type") == "queued_command" and is_typed(row | attached, prompt)
                if is_queued and not self._queue.was_counted(text_of(prompt)):
                    yield self._prompt(row, text_of(prompt), self._turn)
            elif kind == "queue-operation":
                self._queue.follow(row, self._turn)
            elif type(kind) is str and ("sessionId" in row or "leafUuid" in row or "messageId" in row):
                self.recognised = True
        yield from map(self._queued, self._queue.undelivered(at_end=True))
        yield from self._stop()

    def _assistant(self, row: Row, content: object) -> None:
        """The commonest row, so its blocks are gone through once."""
        has_text, has_call = type(content) is str, False
        for block in content if type(content) is list else ():
            kind = block.get("type") if type(block) is dict else ""
            if kind == "text":
                has_text = True
            elif kind == "tool_use":
                self._calls[str(block.get("id"))], self._answer, has_call = block, None, True
                if len(self._calls) > _OPEN_CALLS:
                    del self._calls[next(iter(self._calls))]
        is_answer = has_text and not (has_call or row.get("isSidechain") or row.get("isApiErrorMessage"))
        if is_answer and (text := text_of(content)):
            self._answer = row, text

    def _user(self, row: Row, content: object) -> list[PastEvent]:
        self._turn = _text(row, "promptId") or self._turn
        if results := blocks_of(content, "tool_result"):
            return [event for block in results if (event := self._result(row, block))]
        if not is_typed(row, content) or text_of(content).strip() in self._scheduled - {""}:
            return []
        return [*self._stop(), self._prompt(row, text_of(content), _text(row, "promptId"))]

    def _prompt(self, row: Row, text: str, turn: str) -> PastEvent:
        self._queue.delivered(text)
        event = self._event(PROMPT, row)
        event.text, event.turn, event.attended = text, turn, is_attended(row)
        event.identity = digest(turn, _text(row, "uuid"), _text(row, "timestamp"), text)
        return event

    def _queued(self, item: Queued) -> PastEvent:
        return self._prompt(self._latest | {"uuid": ""} | item.row, item.text, item.turn)

    def _stop(self) -> list[PastEvent]:
        answer, self._answer = self._answer, None
        if not answer:
            return []
        event = self._event(TURN_END, answer[0])
        event.text = answer[1]
        return [event]

    def _result(self, row: Row, block: Row) -> PastEvent | None:
        use = self._calls.pop(str(block.get("tool_use_id")), None)
        if not use or (TOOL_KINDS.get(str(use.get("name"))) == READ and not block.get("is_error")):
            return None
        call = _call_in(use)
        self._scheduled.add(call.schedules.strip())
        if not (name := _finish(call, row, block)):
            return None
        event = self._event(name, row)
        event.turn, event.calls, event.attended = self._turn, [call], not call.typed or is_attended(row)
        return event

    def _event(self, name: str, row: Row) -> PastEvent:
        self.session = _text(row, "sessionId")[:200] or self.session
        self.branch = _text(row, "gitBranch")
        self.agent = (_text(row, "agentId") or "subagent") if row.get("isSidechain") else ""
        return self.event(name, row, _text(row, "cwd"))


def _call_in(use: Row) -> Call:
    """No record holds what an edit wrote, so for the usual call only its target is taken."""
    tool, name, arguments = _text(use, "name"), _text(use, "id"), use.get("input")
    if TOOL_KINDS.get(tool) == EDIT and type(arguments) is dict and (path := _text(arguments, "file_path")):
        return Call(EDIT, tool, name, files=[FileUse(path)])
    return call_from(tool, name, arguments)


def _finish(call: Call, row: Row, block: Row) -> str:
    """Notes the outcome on `call` and names its event; nothing for a call that never ran."""
    output, details = text_of(block.get("content")), row.get("toolUseResult")
    if not block.get("is_error"):
        call.output = output
        set_result(call, details)
        return AFTER_CALL
    # The error text of an MCP tool is its server's, and could imitate a refusal.
    if row.get("userFeedback") or not call.tool.startswith("mcp__"):
        call.typed = refusal_words(output.replace(_OLDER_REFUSAL, "the user said:\n"))
    if call.typed:
        return REFUSAL
    set_failure(call, output)
    call.unfinished = "[Request interrupted" in output[:100]
    return AFTER_CALL if call.exit else ""


def _text(row: Row, key: str) -> str:
    return value if type(value := row.get(key)) is str else ""
