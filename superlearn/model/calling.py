"""The one way to call a model: after the user was told, within the caps, and in the ledger."""

from collections.abc import Callable
from typing import Any, TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from superlearn.live.base.redact import redact
from superlearn.model import failures, spend
from superlearn.model.consent import see_told
from superlearn.model.interface import (
    BadAnswerError,
    HeldBackError,
    Model,
    ModelError,
    NoRoomError,
    Request,
    TooLongError,
    Usage,
)
from superlearn.pages.project import Project

# The client checks its budget after the request and then discards the answer, so a tight one only wastes money.
_BUDGET_OVER_EXPECTED, _LEAST_BUDGET = 10, 0.1

Answer = TypeVar("Answer", bound=BaseModel)


def ask(project: Project, model: Model | None, system: str, text: str, answer_model: type[Answer]) -> Answer | None:
    """A model's answer, or None for the caller to do without: offline, not yet told, over a cap, or failed."""
    request = Request(system, redact(text), schema_of(answer_model))
    try:
        return call(project, model, request, answer_model) if model else None
    except ModelError:
        return None


def call(project: Project, model: Model, request: Request, answer_model: type[Answer]) -> Answer:
    if model.obstacle:
        raise HeldBackError(model.obstacle)
    if not see_told(project, model):
        raise HeldBackError("you haven't yet been told what is sent where")
    if request.tokens > project.config.call_tokens:
        raise HeldBackError(f"the request is over call_tokens, {project.config.call_tokens:,}")
    expected = expected_usage(model, request)
    entry = spend.reserve(project, model.name, expected)
    try:
        budget = max(_LEAST_BUDGET, _BUDGET_OVER_EXPECTED * expected.dollars)
        reply = model.complete(request, min(project.config.daily_dollars, budget))
        try:
            answer = answer_model.model_validate(reply.answer)
        except ValidationError as error:
            raise BadAnswerError("the model's answer doesn't fit the schema", reply.usage) from error
    except ModelError as error:
        spend.settle(project, entry, "failed", error.usage)
        raise
    spend.settle(project, entry, "answered", reply.usage)
    return answer


def call_for_some(
    project: Project, model: Model, items: list[Any], request_for: Callable[[], Request], answer_model: type[Answer]
) -> Answer | None:
    """Takes items off the end of the list until their request fits the caps and the model.

    None for an unusable answer, which must count, or the same items would be paid for without end.
    """
    while len(items) > 1 and not _fits(project, model, request_for()):
        items.pop()
    while True:
        try:
            return call(project, model, request_for(), answer_model)
        except HeldBackError:
            raise
        except ModelError as error:
            if isinstance(error, TooLongError) and len(items) > 1:
                del items[len(items) // 2 :]
            elif isinstance(error, BadAnswerError) and not isinstance(error, NoRoomError):
                return None
            else:
                failures.report(project, model, error)
                raise


def _fits(project: Project, model: Model, request: Request) -> bool:
    """Whether the caps leave room for it."""
    over = spend.cap_reached(project, expected_usage(model, request))
    return request.tokens <= project.config.call_tokens and not over


def expected_usage(model: Model, request: Request) -> Usage:
    return Usage(
        input_tokens=request.tokens, output_tokens=request.answer_tokens, dollars=model.expected_dollars(request)
    )


def as_json(value: object) -> str:
    """With secrets masked. An escaped `@` or `$` mentions no file or skill, whatever the client."""
    return orjson.dumps(_masked(value)).decode().replace("@", "\\u0040").replace("$", "\\u0024")


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {key: item if key == "ref" else _masked(item) for key, item in value.items()}
    return list(map(_masked, value)) if isinstance(value, list) else redact(value) if isinstance(value, str) else value


def schema_of(answer_model: type[BaseModel]) -> dict[str, Any]:
    """With references resolved, which small servers can't do, and without titles and defaults, which cost tokens."""
    schema = answer_model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def plain(node: Any) -> Any:
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return plain(definitions[node["$ref"].rpartition("/")[2]])
        return {
            key: {name: plain(field) for name, field in value.items()} if key == "properties" else plain(value)
            for key, value in node.items()
            if key not in ("title", "default", "maxLength", "maxItems", "pattern", "description")
        }

    return dict(plain(schema))
