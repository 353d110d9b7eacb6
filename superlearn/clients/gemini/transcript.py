"""Turns a transcript into the events that hooks would have been given. Rows that edit the history are passed over."""

import bisect
import functools
from collections.abc import Iterator
from pathlib import Path

from superlearn.clients.gemini.files import json_in, launch_folder
from superlearn.clients.transcripts import PastEvent, Row, Rows, Transcript
from superlearn.live.base import files
from superlearn.live.base.event import AFTER_CALL, PROMPT, READ, TURN_END
from superlearn.live.base.fastjson import field_of, list_of, text_of
from superlearn.live.base.text import digest
from superlearn.live.base.trace import timestamp
from superlearn.live.capture.speech import own_words
from superlearn.live.clients.gemini import call_from, folder_of, set_result, without_context
from superlearn.live.clients.gemini_records import AFTER_SUMMARY, HISTORY, LINES_TRIED, is_sent_as, line_behind


class GeminiTranscript(Transcript):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        chats = next((folder for folder in rows.path.parents[:2] if folder.name == "chats"), None)
        self.folder = launch_folder(chats.parent) if chats else ""
        self._history = _typed_lines(chats.parent / HISTORY, files.stamp(str(chats.parent / HISTORY))) if chats else []
        self._turn = ""
        self._has_terminal = False  # only a terminal's messages to the user are recorded
        self._seen: set[str] = set()
        self._answer: list[PastEvent] = []

    @staticmethod
    def opens_with(row: Row) -> bool:
        return "projectHash" in row

    def __iter__(self) -> Iterator[PastEvent]:
        """A compression writes its summary as a prompt, a set answer, and then the turns that it keeps, over again."""
        waiting: list[PastEvent] = []  # a prompt that no typed line vouches for, until it is answered
        is_copy = False
        for row in self.rows:
            kind, text = row.get("type"), _text_in(row.get("content"))
            if self.opens_with(row):
                self._begin(row)
            elif kind is None:
                is_copy = False
            elif is_copy or (kind == "gemini" and text == AFTER_SUMMARY):
                is_copy, waiting = True, []
            elif kind == "user" and (prompt := self._prompt(row, text)):
                yield from self._answer
                self._answer, waiting = [], [] if prompt.turn else [prompt]
                yield from [prompt] if prompt.turn else []
            elif kind == "gemini":
                yield from waiting
                waiting = []
                yield from self._gemini(row, text)
            elif kind in ("info", "warning", "error"):
                self._has_terminal = True
        yield from (*waiting, *self._answer)

    def _begin(self, row: Row) -> None:
        self.recognised = True
        if row.get("kind") == "subagent":
            self.agent, self.session = self.session, self.rows.path.parent.name[:200]
        else:
            self.session = text_of(row, "sessionId")[:200] or self.session

    def _prompt(self, row: Row, text: str) -> PastEvent | None:
        """Where the history of typed lines is at hand, it alone decides. A transcript that was moved has none."""
        sent, shown = without_context(text), without_context(_text_in(row.get("displayContent")))
        if self.agent or not own_words(sent) or (shown and not is_sent_as(shown, sent)):
            return None
        event = self.event(PROMPT, row)
        end = bisect.bisect(self._history, timestamp(event.at + 0.001), key=_time_of)
        event.turn, typed = line_behind(sent, self._history[max(end - LINES_TRIED, 0) : end], self.session, event.at)
        if self._turn and not typed:
            return None
        self._turn, event.text = event.turn, typed or shown or sent
        event.attended = bool(typed) or (self._has_terminal and not self._history)
        event.identity = digest(event.turn or text_of(row, "id"), event.text)
        return event

    def _gemini(self, row: Row, text: str) -> Iterator[PastEvent]:
        """A row is written again whenever one of its calls moves on."""
        uses = list_of(row, "toolCalls")
        self._answer = [self.event(TURN_END, row)] if text and not (uses or self.agent) else []
        for answer in self._answer:
            answer.text = text
        for use in uses:
            if field_of(use, "status") in ("success", "error") and (name := text_of(use, "id")) not in self._seen:
                self._seen.add(name)
                yield from self._finished(use)

    def _finished(self, use: object) -> Iterator[PastEvent]:
        """Nothing for a call that was blocked, which like any other failure of a tool has no exit status."""
        arguments, result = field_of(use, "args"), next(iter(list_of(use, "result")), None)
        response = field_of(field_of(result, "functionResponse"), "response")
        said, error = (
            text_of(response, "output", "error").partition("\n\n<hook_context>")[0],
            text_of(response, "error"),
        )
        call = call_from(text_of(use, "name"), text_of(use, "id"), arguments)
        set_result(call, arguments, said, error, field_of(use, "resultDisplay"))
        if call.kind != READ and (call.exit or not call.failed):
            event = self.event(AFTER_CALL, use)
            event.cwd, event.turn, event.calls = folder_of(call, arguments, event.cwd), self._turn, [call]
            yield event


def _text_in(content: object) -> str:
    """Without the agent's thoughts, and the context that hooks added as a part of its own."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    texts = [text_of(part, "text") for part in content if not field_of(part, "thought")]
    return "".join(texts[:1] + [text for text in texts[1:] if not text.startswith("<hook_context>")])


@functools.lru_cache(maxsize=8)
def _typed_lines(path: Path, stamp: str) -> list[object]:
    """Oldest first. All sessions of a folder share the file."""
    return sorted(entries, key=_time_of) if isinstance(entries := json_in(path), list) else []


def _time_of(entry: object) -> str:
    return text_of(entry, "timestamp")
