"""What every model extractor offers, and how one fails."""

from typing import Any, Literal, NamedTuple, Protocol

import orjson
from pydantic import BaseModel

from superlearn.pages.errors import SuperlearnError

DEADLINE_SECONDS = 180
ANSWER_TOKENS = 1000
_CLIENT_TOKENS = 700  # what a client adds to a request


def tokens_in(text: str) -> int:
    """A guess on the high side, in any script."""
    return len(text.encode("utf-8", "replace")) * 2 // 7 + 1


class Request(NamedTuple):
    system: str
    text: str
    schema: dict[str, Any]
    task: Literal["read", "compile"] = "read"  # each has a model setting of its own
    answer_tokens: int = ANSWER_TOKENS  # as expected

    @property
    def schema_json(self) -> str:
        return orjson.dumps(self.schema).decode()

    @property
    def tokens(self) -> int:
        return _CLIENT_TOKENS + tokens_in(self.system + self.text + self.schema_json)


class Usage(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0


class Reply(NamedTuple):
    answer: object  # parsed JSON, not yet checked
    usage: Usage


class ModelError(SuperlearnError):
    """A call that gave no answer. `usage` is None where we can't know what it cost."""

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage


class NoLoginError(ModelError):
    pass


class BadAnswerError(ModelError):
    """The model was reached, so the fault may lie with this request and not pass with time."""


class HeldBackError(ModelError):
    """No call was made, by our own choice."""


class Model(Protocol):
    name: str  # the author of its verdicts

    def complete(self, request: Request, most_dollars: float) -> Reply:
        """One call, which ends by the deadline. Raises `ModelError`."""

    def expected_dollars(self, request: Request) -> float: ...

    def login_problem(self) -> str:
        """What would stop a call, or "". Costs no tokens."""
