"""Reads what `claude -p --output-format json` prints. Neither its exit status nor its `subtype` shows success."""

from typing import Any

from pydantic import BaseModel, Field, ValidationError

from superlearn.model.interface import BadAnswerError, ModelError, NoLoginError, Reply, Usage


class _ModelUsage(BaseModel):
    fresh: int = Field(0, alias="inputTokens")
    cache_read: int = Field(0, alias="cacheReadInputTokens")
    cache_written: int = Field(0, alias="cacheCreationInputTokens")
    output: int = Field(0, alias="outputTokens")


class _Envelope(BaseModel):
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


def read_envelope(stdout: bytes, stderr: bytes) -> Reply:
    envelope = _parse(stdout)
    if envelope is None:
        said = (stderr.strip() or stdout.strip()).decode("utf-8", "replace")
        cost = None if stdout.strip() else Usage()  # one that printed something may have been paid for
        raise ModelError(f"claude gave no result: {said or 'it printed nothing'}", cost)
    cause = "; ".join(envelope.errors) or envelope.result or envelope.subtype
    if envelope.subtype.startswith("error_max_"):
        raise BadAnswerError(cause, envelope.spent)
    if envelope.is_error:
        no_login = envelope.api_error == "no_credential" or cause.startswith("Not logged in")
        raise (NoLoginError if no_login else ModelError)(cause, envelope.spent)
    if envelope.structured_output is None:
        raise BadAnswerError("the model answered in prose", envelope.spent)
    return Reply(envelope.structured_output, envelope.spent)


def _parse(stdout: bytes) -> _Envelope | None:
    """A wrapper script may print lines of its own first."""
    for text in (stdout.removeprefix(b"\xef\xbb\xbf"), stdout.strip().rpartition(b"\n")[2]):
        try:
            return _Envelope.model_validate_json(text)
        except ValidationError:
            continue
    return None
