"""One isolated `codex exec` call, to the provider and on the login of the user's own configuration."""

import os
from typing import Any

import orjson

from superlearn.clients.codex import config
from superlearn.clients.program import Program, Run, answer_in
from superlearn.live.base.fastjson import field_of, parsed, text_of
from superlearn.live.clients.codex import NAME, origin_of
from superlearn.model.interface import Completion, ModelError, NoLoginError, Request, Usage, host_of
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project

# Nothing less than ignoring the user's configuration keeps its MCP servers from starting.
_ISOLATION = ("--ephemeral", "--skip-git-repo-check", "--ignore-user-config", "--sandbox", "read-only")
_DISABLED = ("hooks", "shell_tool", "view_image", "plugins", "apps")
_SETTINGS = {
    "agents.enabled": False,
    "analytics.enabled": False,
    "approval_policy": "never",
    "project_doc_max_bytes": 0,
    "skills.include_instructions": False,
    "web_search": "disabled",
}
_LOGIN_SETTINGS = (
    *("openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store"),
    *("forced_login_method", "forced_chatgpt_workspace_id"),
)
_OPENAI = "openai"
_OPENAI_MODELS = {"read": "gpt-6-luna", "compile": "gpt-6.2-sol"}


class CodexExec(Program):
    name = NAME

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.obstacle = "Codex's sandbox has no network" if os.environ.get("CODEX_SANDBOX_NETWORK_DISABLED") else ""
        try:
            user = config.load()
        except SuperlearnError as error:
            user, self.obstacle = {}, str(error)
        self._user = user | config.table(user, "profiles", text_of(user, "profile"))
        self._provider = text_of(self._user, "model_provider") or _OPENAI
        self._table = config.table(user, "model_providers", self._provider)
        self.origin = origin_of(self._provider)
        url = text_of(self._table, "base_url")
        if self._provider == _OPENAI:
            url = text_of(self._user, "openai_base_url", "chatgpt_base_url") or os.environ.get("OPENAI_BASE_URL", "")
        where = host_of(url) if url else "OpenAI" if self._provider == _OPENAI else host_of(f"//{self._provider}")
        self.destination = f"{where} through your own `codex`"

    def complete(self, request: Request, most_dollars: float) -> Completion:
        settings, variables = self._route()
        settings |= _SETTINGS | {"model_instructions_file": self._file("system", request.system)}
        if self._provider == _OPENAI:
            settings["model_reasoning_effort"] = "low"
        if model := self._model(request):
            settings["model"] = model
        schema = self._file("schema", orjson.dumps(_strict(request.schema)).decode())
        arguments = ["exec", *_ISOLATION, "--json", "--output-schema", schema]
        arguments += (word for feature in _DISABLED for word in ("--disable", feature))
        arguments += (word for key, value in settings.items() for word in ("-c", f"{key}={_toml(value)}"))
        text = request.text.replace("$", "\\u0024")  # `$name` would load that skill
        return _read_events(self._run([*arguments, "-"], text, variables | os.environ))

    def login_problem(self) -> str:
        if (variable := text_of(self._table, "env_key")) and not os.environ.get(variable):
            return f"{variable}, which codex takes its key from, is not set"
        needs_login = self._provider == _OPENAI or self._table.get("requires_openai_auth") is True
        if self.is_installed and (not needs_login or os.environ.get("CODEX_API_KEY")):
            return ""
        return self._ask_about_login(["login", "status"], os.environ, "codex login")

    def _model(self, request: Request) -> str:
        """Another provider may serve only the model that the user works with."""
        usual = _OPENAI_MODELS[request.task] if self._provider == _OPENAI else text_of(self._user, "model")
        return self._project.config.codex_model or usual

    def _route(self) -> tuple[dict[str, object], dict[str, str]]:
        """The settings that say where requests go. Secrets travel in variables, since anyone can read arguments."""
        settings = {key: self._user[key] for key in _LOGIN_SETTINGS if key in self._user}
        table, variables = dict(self._table), {}
        if token := table.pop("experimental_bearer_token", ""):
            variables[table.setdefault("env_key", "SUPERLEARN_CODEX_KEY")] = str(token)
        for number, (header, value) in enumerate(config.table(table.pop("http_headers", None)).items()):
            variables[variable := f"SUPERLEARN_CODEX_HEADER_{number}"] = str(value)
            table["env_http_headers"] = {header: variable} | config.table(table, "env_http_headers")
        settings |= {"model_providers": {self._provider: table}} if table else {}
        return settings | {"model_provider": self._provider}, variables


def _read_events(run: Run) -> Completion:
    events = [parsed(line) for line in run.stdout.splitlines()]
    last = {text_of(event, "type"): event for event in events}
    if "turn.completed" not in last:
        cause = text_of(field_of(last.get("turn.failed"), "error"), "message") or text_of(last.get("error"), "message")
        cause = cause or run.stderr.decode("utf-8", "replace").strip() or "it printed nothing"
        if "401 Unauthorized" in cause or cause.startswith("Missing environment variable"):
            raise NoLoginError(f"codex: {cause}", Usage())
        was_cut_off = "turn.started" in last and "turn.failed" not in last  # and so may have been paid for
        raise ModelError(f"codex gave no result: {cause}", None if was_cut_off else Usage())
    counts = config.table(last["turn.completed"], "usage")
    usage = Usage(**{key: counts[key] for key in ("input_tokens", "output_tokens") if isinstance(counts.get(key), int)})
    items = [field_of(event, "item") for event in events]
    said = [text_of(item, "text") for item in items if text_of(item, "type") == "agent_message"]
    answer = answer_in("".join(said[-1:]), usage)
    return Completion(_without_nulls(answer), usage)


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    """It sends a schema as strict, in which every key is required. One that was optional may be null instead."""
    if "items" in schema:
        return schema | {"items": _strict(schema["items"])}
    if "properties" not in schema:
        return schema
    properties = {
        key: _strict(each) if key in schema.get("required", ()) else {"anyOf": [_strict(each), {"type": "null"}]}
        for key, each in schema["properties"].items()
    }
    return schema | {"properties": properties, "required": list(properties), "additionalProperties": False}


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return orjson.dumps(value).decode()
