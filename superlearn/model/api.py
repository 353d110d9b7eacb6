"""Any OpenAI-compatible server, through the official SDK."""

import ipaddress
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import orjson

from superlearn.model import interface
from superlearn.model.interface import (
    BadAnswerError,
    Completion,
    ModelError,
    NoRoomError,
    Request,
    TooLongError,
    Usage,
    host_of,
    tokens_in,
)
from superlearn.pages.config import Config

if TYPE_CHECKING:
    import openai
    from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

_MOST_OUTPUT_TOKENS, _FEWEST_OUTPUT_TOKENS = 8000, 2000
_NO_ROOM = {"context_length_exceeded", "exceed_context_size_error"}  # as OpenAI and llama.cpp say it
_MORE_ROOM = "give the model 16,384 tokens of context or more"
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length"}
_LOGIN_SECONDS = 5


class Api:
    name = origin = "api"
    obstacle, is_installed = "", True

    def __init__(self, config: Config) -> None:
        self.config = config
        self.destination = f"the server at {host_of(config.api_url)}"

    def complete(self, request: Request, most_dollars: float) -> Completion:
        system = f"{request.system}\n\nAnswer with one JSON object that fits this schema:\n{request.schema_json}"
        with self._client(interface.DEADLINE_SECONDS) as client:
            completion = self._create(client, system, request)
        try:
            choice, counted = completion.choices[0], completion.usage
            text, refusal = choice.message.content or "", choice.message.refusal
            usage = Usage(
                input_tokens=(counted and counted.prompt_tokens) or request.tokens,
                output_tokens=(counted and counted.completion_tokens) or tokens_in(text),
            )
        except (AttributeError, LookupError, TypeError, ValueError) as error:  # the SDK validates nothing
            raise ModelError("api_url didn't answer like an OpenAI-compatible server", Usage()) from error
        if counted and counted.prompt_tokens and _was_cut(len(system + request.text), usage.input_tokens):
            raise NoRoomError(f"the server read only {usage.input_tokens:,} tokens of a request; {_MORE_ROOM}", usage)
        if choice.finish_reason == "length":
            raise TooLongError(f"the answer was cut off after {usage.output_tokens:,} tokens", usage)
        if refusal or choice.finish_reason == "content_filter":
            raise BadAnswerError(f"the model refused: {refusal or 'a content filter stopped it'}", usage)
        text = text.rpartition("</think>")[2]  # local models also wrap their JSON in a code block
        try:
            return Completion(orjson.loads(text[text.find("{") : text.rfind("}") + 1]), usage)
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

    def _create(self, client: "openai.OpenAI", system: str, request: Request) -> "ChatCompletion":
        """Servers differ on the options. Each refusal changes one, and the answer always has a limit."""
        from openai import APIStatusError

        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": system},
            {"role": "user", "content": request.text},
        ]
        schema = {"type": "json_schema", "json_schema": {"name": "answer", "schema": request.schema}}
        options: dict[str, Any] = {"response_format": schema}
        limit_name, limit = "max_tokens", _MOST_OUTPUT_TOKENS  # Ollama ignores the newer name
        while True:
            try:
                return client.chat.completions.create(
                    model=self.config.api_model, messages=messages, extra_body={**options, limit_name: limit}
                )
            except APIStatusError as error:
                if error.status_code == 413 or {str(error.code), str(error.type)} & _NO_ROOM:
                    raise NoRoomError(f"a request doesn't fit the server's context; {_MORE_ROOM}", Usage()) from error
                if error.status_code not in (400, 422) or limit == _FEWEST_OUTPUT_TOKENS:
                    raise
                if limit_name == "max_tokens" and "max_completion_tokens" in str(error):
                    limit_name = "max_completion_tokens"  # OpenAI's reasoning models
                elif not options.pop("response_format", None):
                    limit = _FEWEST_OUTPUT_TOKENS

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
        key = os.environ[variable] if variable else "none"

        def keep_to_our_headers(request: Any) -> None:
            """The SDK adds what OPENAI_* variables name, whichever server this is."""
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
            request.headers.update({"authorization": f"Bearer {key}", "user-agent": "superlearn"})

        try:
            connection = openai.DefaultHttpxClient(
                trust_env=_may_use_proxy(url), follow_redirects=False, event_hooks={"request": [keep_to_our_headers]}
            )
            with openai.OpenAI(
                base_url=url, api_key=key, timeout=seconds, max_retries=0, http_client=connection
            ) as client:
                yield client
        except openai.APITimeoutError as error:
            raise ModelError(f"api_url gave no answer in {seconds:g} seconds") from error
        except (openai.OpenAIError, ValueError, ImportError) as error:
            cause = str(error).replace(key, "[key]") if variable else str(error)
            raise ModelError(f"api_url: {cause}", Usage()) from error


def _may_use_proxy(url: str) -> bool:
    """Only to tunnel to another machine. A proxy would read a request in plain HTTP."""
    parts = urlsplit(url)
    try:
        is_here = ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        is_here = (parts.hostname or "").rpartition(".")[2] == "localhost"
    return parts.scheme == "https" and not is_here


def _was_cut(characters: int, tokens_read: int) -> bool:
    """Ollama cuts a request without a word. Its count is then far too low, or the size of a context."""
    fills_a_context = any(abs(tokens_read - (1 << power)) <= 4 for power in range(9, 18))
    return fills_a_context or 256 <= tokens_read < characters / 6  # a smaller count leaves out what was cached
