"""The one way to call a model: after the user was told, within the caps, and in the ledger."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from superlearn.clients.choice import choose_model
from superlearn.live.base.redact import redact
from superlearn.model import spend
from superlearn.model.consent import see_told
from superlearn.model.interface import BadAnswerError, HeldBackError, Model, ModelError, Request, Usage
from superlearn.pages.project import Project

EXPECTED_OUTPUT_TOKENS = 1000
# The client checks its budget after the request and then discards the answer, so a tight one only wastes money.
_BUDGET_OVER_EXPECTED = 10

Answer = TypeVar("Answer", bound=BaseModel)


def ask(project: Project, system: str, text: str, answer_model: type[Answer]) -> Answer | None:
    """A model's answer, or None for the caller to do without: offline, not yet told, over a cap, or failed."""
    model = choose_model(project)
    request = Request(system, redact(text), schema_of(answer_model))
    try:
        return call(project, model, request, answer_model) if model else None
    except ModelError:
        return None


def call(project: Project, model: Model, request: Request, answer_model: type[Answer]) -> Answer:
    if not see_told(project):
        raise HeldBackError("you haven't yet been told what is sent where")
    if request.tokens > project.config.call_tokens:
        raise HeldBackError(f"the request is over call_tokens, {project.config.call_tokens:,}")
    expected = expected_usage(model, request.tokens)
    entry = spend.reserve(project, model.name, expected)
    try:
        reply = model.complete(request, min(project.config.daily_dollars, _BUDGET_OVER_EXPECTED * expected.dollars))
        try:
            answer = answer_model.model_validate(reply.answer)
        except ValidationError as error:
            raise BadAnswerError("the model's answer doesn't fit the schema", reply.usage) from error
    except ModelError as error:
        spend.settle(project, entry, "failed", error.usage)
        raise
    spend.settle(project, entry, "answered", reply.usage)
    return answer


def expected_usage(model: Model, input_tokens: int) -> Usage:
    dollars = model.expected_dollars(input_tokens, EXPECTED_OUTPUT_TOKENS)
    return Usage(input_tokens=input_tokens, output_tokens=EXPECTED_OUTPUT_TOKENS, dollars=dollars)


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
            if key not in ("title", "default")
        }

    return dict(plain(schema))
