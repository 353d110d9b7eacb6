"""What every model extractor offers, and how one fails."""

from abc import abstractmethod
from typing import Any, Literal, NamedTuple, Protocol
from urllib.parse import urlsplit

import orjson
from pydantic import BaseModel

from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError

DEADLINE_SECONDS = 180
ANSWER_TOKENS = 1000
_CLIENT_TOKENS = 700  # what a client adds to a request


def tokens_in(text: str) -> int:
    """A guess on the high side, in any script."""
    return len(text.encode("utf-8", "replace")) * 2 // 7 + 1


def host_of(url: str) -> str:
    """As the user is shown it, without a password."""
    try:
        return one_line(urlsplit(url).netloc.rpartition("@")[2], 200) or "an unreadable address"
    except ValueError:
        return "an unreadable address"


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


class Completion(NamedTuple):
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


class TooLongError(BadAnswerError):
    """The request didn't fit the model, or its answer was cut off. A smaller request may do."""


class NoRoomError(TooLongError):
    """It was the request that didn't fit."""


class HeldBackError(ModelError):
    """No call was made, by our own choice."""


class Model(Protocol):
    """A client's program, or a server, as this process would reach it. Making one starts no process."""

    name: str  # the client's, and the author of its verdicts
    origin: str  # the `Event.origin` of a session that sends to the same endpoint with the same credential
    destination: str  # completes "Your prompts go to"; the user is told again when it changes
    obstacle: str  # why the endpoint and credential can't be established here, so that nothing is sent; or ""
    is_installed: bool

    @abstractmethod
    def complete(self, request: Request, most_dollars: float) -> Completion:
        """One call, which ends by the deadline. Raises `ModelError`."""

    def expected_dollars(self, request: Request) -> float: ...

    @abstractmethod
    def login_problem(self) -> str:
        """What would stop a call, or "". Costs no tokens."""
