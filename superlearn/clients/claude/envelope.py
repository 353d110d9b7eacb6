"""Reads what `claude -p --output-format json` prints. Neither its exit status nor its `subtype` shows success."""

from contextlib import suppress
from typing import Any

import orjson
from pydantic import BaseModel, Field

from superlearn.model.interface import BadAnswerError, Completion, ModelError, NoLoginError, Usage


class _ModelUsage(BaseModel):
    fresh: int = Field(0, alias="inputTokens")
    cache_read: int = Field(0, alias="cacheReadInputTokens")
    cache_written: int = Field(0, alias="cacheCreationInputTokens")
    output: int = Field(0, alias="outputTokens")


class Envelope(BaseModel):
    is_error: bool = False
    subtype: str = ""
    result: str | None = None
    errors: list[str] = []
    api_error: Any = None
    structured_output: Any = None
    total_cost_usd: float = 0
    by_model: dict[str, _ModelUsage] = Field({}, alias="modelUsage")  # `usage` is empty once a budget runs out

    @property
    def spent(self) -> Usage:
        models = self.by_model.values()
        return Usage(
            input_tokens=sum(model.fresh + model.cache_read + model.cache_written for model in models),
            output_tokens=sum(model.output for model in models),
            dollars=self.total_cost_usd,
        )

    def reply(self) -> Completion:
        cause = "; ".join(self.errors) or self.result or self.subtype
        if self.subtype.startswith("error_max_"):
            raise BadAnswerError(cause, self.spent)
        if self.is_error:
            no_login = self.api_error == "no_credential" or cause.startswith("Not logged in")
            raise (NoLoginError if no_login else ModelError)(cause, self.spent)
        if self.structured_output is None:
            raise BadAnswerError("the model answered in prose", self.spent)
        return Completion(self.structured_output, self.spent)


def parse_envelope(stdout: bytes, stderr: bytes) -> Envelope:
    """A wrapper script may print lines of its own first. A verbose client prints every message, the result last."""
    for text in (stdout.removeprefix(b"\xef\xbb\xbf"), stdout.strip().rpartition(b"\n")[2]):
        with suppress(ValueError):
            printed = orjson.loads(text)
            messages = printed if isinstance(printed, list) else [printed]
            for message in reversed(messages):
                if isinstance(message, dict) and message.get("type", "result") == "result":
                    return Envelope.model_validate(message)
    said = (stderr.strip() or stdout.strip()).decode("utf-8", "replace")
    cost = None if stdout.strip() else Usage()  # one that printed something may have been paid for
    raise ModelError(f"claude gave no result: {said or 'it printed nothing'}", cost)
