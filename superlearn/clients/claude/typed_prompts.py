"""Tells what a person typed from the other text that a transcript files under `user`."""

from dataclasses import dataclass

from superlearn.clients.transcripts import Row
from superlearn.live.capture.speech import own_words

# Older clients flag none of these, and no hook ever sees them.
_UNFLAGGED_OPENINGS = (
    *("Operation stopped by hook", "UserPromptSubmit operation blocked", "Implement the following plan:"),
    *("Unknown slash command:", "Unknown skill:", "[Image: ", "<bash-", "<agent-notification", "<user-memory-input"),
)
_MACHINE_FLAGS = ("isMeta", "isCompactSummary", "isSidechain", "isVisibleInTranscriptOnly", "planContent")
_QUEUE_LIMIT = 100


def blocks_of(content: object, kind: str) -> list[Row]:
    blocks = content if type(content) is list else ()
    return [block for block in blocks if type(block) is dict and block.get("type") == kind]


def text_of(content: object) -> str:
    if type(content) is str:
        return content
    return "\n".join(block["text"] for block in blocks_of(content, "text") if type(block.get("text")) is str)


def is_typed(row: Row, content: object) -> bool:
    """A paste or an image with no words is a prompt too, though it teaches nothing."""
    origin, text = row.get("origin"), text_of(content).lstrip()
    if any(map(row.get, _MACHINE_FLAGS)) or (type(origin) is dict and origin.get("kind", "human") != "human"):
        return False
    if row.get("promptSource") == "system" or row.get("commandMode", "prompt") != "prompt":
        return False
    if text.startswith(_UNFLAGGED_OPENINGS):
        return False
    return bool(own_words(text)) or text.startswith("<pasted_content") or bool(not text and blocks_of(content, "image"))


def is_attended(row: Row) -> bool:
    """False for `claude -p` and for scripts on the SDK. Editors use the SDK too, under a name of their own."""
    entrypoint = str(row.get("entrypoint") or "sdk")
    by_script = row.get("promptSource") == "sdk" and entrypoint.startswith("sdk") and not row.get("origin")
    return not by_script and entrypoint != "sdk-cli"


@dataclass
class Queued:
    row: Row
    text: str
    turn: str  # the one that was running, which is the one that a hook was told
    taken: bool = False


class Queue:
    """Messages typed while the agent worked. Some clients record them nowhere else."""

    def __init__(self) -> None:
        self._waiting: list[Queued] = []
        self._given_up: list[str] = []  # counted without a record of their own, which may yet come

    def follow(self, row: Row, turn: str) -> None:
        operation, text = row.get("operation"), text_of(row.get("content"))
        waiting = [item for item in self._waiting if not item.taken]
        first = next((item for item in waiting if item.text == text or not text), None)
        if operation == "enqueue":
            self._waiting = [*self._waiting[-_QUEUE_LIMIT:], Queued(row, text, turn)]
            self._given_up = [other for other in self._given_up if other != text.strip()]
        elif operation == "popAll":  # taken back into the editor
            self._waiting = [item for item in self._waiting if item.taken]
        elif first and operation == "remove" and "reason" not in row:
            first.taken = True
        elif first:  # a record of its own follows, or it was withdrawn
            self._waiting.remove(first)

    def was_counted(self, text: str) -> bool:
        """Whether this record of a queued message comes after the message itself was taken as delivered."""
        if found := text.strip() in self._given_up:
            self._given_up.remove(text.strip())
        return found

    def delivered(self, text: str) -> None:
        self._waiting = [item for item in self._waiting if item.text.strip() not in text]

    def undelivered(self, *, at_end: bool = False) -> list[Queued]:
        """Those that left the queue with no record of their own, and at the end also those still in it."""
        if not self._waiting:
            return []
        due = [item for item in self._waiting if item.taken or at_end]
        self._waiting = [item for item in self._waiting if not (item.taken or at_end)]
        self._given_up = [*self._given_up[-_QUEUE_LIMIT:], *(item.text.strip() for item in due)]
        return [item for item in due if not _is_placeholder(item.text.strip()) and is_typed({}, item.text)]


def _is_placeholder(text: str) -> bool:
    return text[:1] + text[-1:] in ("[]", "{}")
