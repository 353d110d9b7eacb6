"""Any OpenAI-compatible server, through the official SDK."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import orjson

from superlearn.model import interface
from superlearn.model.interface import BadAnswerError, ModelError, Reply, Request, Usage, host_of, tokens_in
from superlearn.pages.config import Config

if TYPE_CHECKING:
    import openai
    from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

_MOST_OUTPUT_TOKENS = 8000
_LOGIN_SECONDS = 5


class Api:
    name = origin = "api"
    obstacle, is_installed = "", True

    def __init__(self, config: Config) -> None:
        self.config = config
        self.destination = f"the server at {host_of(config.api_url)}"

    def complete(self, request: Request, most_dollars: float) -> Reply:
        with self._client(interface.DEADLINE_SECONDS) as client:
            completion = self._create(client, request)
        try:
            text, counted = completion.choices[0].message.content or "", completion.usage
        except (AttributeError, LookupError, TypeError) as error:  # the SDK doesn't validate what it is sent
            raise ModelError("api_url didn't answer like an OpenAI-compatible server", Usage()) from error
        usage = Usage(
            input_tokens=(counted and counted.prompt_tokens) or request.tokens,
            output_tokens=(counted and counted.completion_tokens) or tokens_in(text),
        )
        text = text.rpartition("</think>")[2]  # local models also wrap their JSON in a code block
        try:
            return Reply(orjson.loads(text[text.find("{") : text.rfind("}") + 1]), usage)
        except orjson.JSONDecodeError as error:
            raise BadAnswerError("the model's answer is not JSON", usage) from error

    def expected_dollars(self, request: Request) -> float:
        """These servers name no price, so only the token caps apply."""
        return 0

    def login_problem(self) -> str:
        try:
            with self._client(_LOGIN_SECONDS) as client:
                from openai import NotFoundError

                try:
                    client.models.with_raw_response.list()
                except NotFoundError:  # a server needn't list its models
                    return ""
        except ModelError as error:
            return str(error)
        return ""

    def _create(self, client: "openai.OpenAI", request: Request) -> "ChatCompletion":
        from openai import BadRequestError

        system = f"{request.system}\n\nAnswer with one JSON object that fits this schema:\n{request.schema_json}"
        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": system},
            {"role": "user", "content": request.text},
        ]
        try:
            return client.chat.completions.create(
                model=self.config.api_model,
                messages=messages,
                max_tokens=_MOST_OUTPUT_TOKENS,
                response_format={"type": "json_schema", "json_schema": {"name": "answer", "schema": request.schema}},
            )
        except BadRequestError:  # servers differ on both options
            return client.chat.completions.create(model=self.config.api_model, messages=messages)

    @contextmanager
    def _client(self, seconds: float) -> Iterator["openai.OpenAI"]:
        try:
            import openai
        except ImportError as error:
            raise ModelError(
                "the api extractor needs the `openai` package in superlearn's environment", Usage()
            ) from error
        url, variable = self.config.api_url, self.config.api_key_variable
        if not (url.lower().startswith(("http://", "https://")) and self.config.api_model):
            raise ModelError("set api_url (http:// or https://) and api_model in your own config.toml", Usage())
        if variable and not os.environ.get(variable):
            raise ModelError(f"{variable}, which api_key_variable names, is not set", Usage())
        # Given no key, the SDK would send OPENAI_API_KEY to whatever server this is.
        key = os.environ[variable] if variable else "none"
        try:
            with openai.OpenAI(base_url=url, api_key=key, timeout=seconds, max_retries=0) as client:
                yield client
        except openai.APITimeoutError as error:
            raise ModelError(f"api_url gave no answer in {seconds:g} seconds") from error
        except (openai.OpenAIError, ValueError) as error:
            cause = str(error).replace(key, "[key]") if variable else str(error)
            raise ModelError(f"api_url: {cause}", Usage()) from error
