"""One isolated `claude -p` call, to the provider that the user's sessions use."""

from pathlib import Path

import orjson

from superlearn.clients.claude.envelope import Envelope, parse_envelope
from superlearn.clients.claude.provider import KEY, find_provider
from superlearn.clients.program import Program
from superlearn.live.base import files
from superlearn.live.base.text import digest, one_line
from superlearn.live.clients.claude import NAME
from superlearn.model.failures import say_once
from superlearn.model.interface import Completion, NoLoginError, Request
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

# Not `--bare`, which ignores a subscription login. A settings file could change the provider, model or output.
_ISOLATION = ("--setting-sources", "", "--tools", "", "--strict-mcp-config", "--no-session-persistence")
_SAFE_MODE = "--safe-mode"  # since 2.1.169
_OUR_VARIABLES = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # `@path` in a prompt would upload that file
    "CLAUDE_CODE_MAX_RETRIES": "2",
    "CLAUDE_CODE_EFFORT_LEVEL": "medium",  # outranks `--effort`
    **dict.fromkeys(("CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_DISABLE_AUTO_MEMORY"), "1"),  # without safe mode
}
_SESSION_VARIABLES = (
    *("CLAUDECODE", "CLAUDE_PID", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE", "CLAUDE_CODE_SESSION_ID"),
    *("CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SSE_PORT", "PWD", "OLDPWD"),
    *("CLAUDE_CODE_MESSAGING_SOCKET", "CLAUDE_CODE_MESSAGING_TOKEN", "CLAUDE_CODE_PLAN_MODE_REQUIRED"),
)
_THINKING_TOKENS = {"read": 0, "compile": 4000}  # for the models that take a budget; newer ones go by the effort
_FEWEST_OUTPUT_TOKENS = 8000
# For a million tokens in, until a call has shown the price here. The ledger holds what the client reports.
_LIST_DOLLARS = {"haiku": 0.1, "sonnet": 2.0, "opus": 4.0}
_DEAREST = 5.0  # with an estimate over the cap, no call would ever correct it
_OUTPUT_TIMES_INPUT = 5


class Claude(Program):
    name = NAME

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._provider = find_provider(project)
        self.origin, self.obstacle = self._provider.origin, self._provider.obstacle
        self.destination = self._provider.destination

    def complete(self, request: Request, most_dollars: float) -> Completion:
        """A spare key changes who is billed, so it goes along only as the only login."""
        try:
            return self._complete(request, most_dollars, with_spare_key=False)
        except NoLoginError:
            if not self._provider.spare_key:
                raise
        return self._complete(request, most_dollars, with_spare_key=True)

    def expected_dollars(self, request: Request) -> float:
        try:
            price = float(files.read(str(self._price_file(request))))
        except ValueError:
            listed = (price for family, price in _LIST_DOLLARS.items() if family in self._asked(request))
            price = next(listed, _DEAREST)
        return price * _millions(request.tokens, request.answer_tokens)

    def login_problem(self) -> str:
        return self._ask_about_login(["auth", "status"], self._environment(with_spare_key=True), "claude auth login")

    def _complete(self, request: Request, most_dollars: float, with_spare_key: bool) -> Completion:
        settings = self._provider.settings | {"disableAllHooks": True}
        arguments = [
            *("-p", _SAFE_MODE, *_ISOLATION, "--settings", self._file("settings", orjson.dumps(settings).decode())),
            *("--system-prompt-file", self._file("system", request.system), "--model", self._asked(request)),
            *("--permission-mode", "dontAsk", "--output-format", "json", "--json-schema", request.schema_json),
            *("--max-budget-usd", f"{most_dollars:.4f}"),
        ]
        variables = self._environment(with_spare_key) | {
            "MAX_THINKING_TOKENS": str(_THINKING_TOKENS[request.task]),
            "CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(_FEWEST_OUTPUT_TOKENS + 2 * request.answer_tokens),
        }
        text = f"Input:\n{request.text}" if request.text.lstrip().startswith("/") else request.text  # or it's a command
        run = self._run(arguments, text, variables)
        if not run.stdout and f"unknown option '{_SAFE_MODE}'".encode() in run.stderr:
            arguments.remove(_SAFE_MODE)
            run = self._run(arguments, text, variables)
        envelope = parse_envelope(run.stdout, run.stderr)
        self._note_who_answered(request, envelope)
        return envelope.reply()

    def _note_who_answered(self, request: Request, envelope: Envelope) -> None:
        """A provider, a variable or an organization's settings can put another model behind a name."""
        asked, spent, names = self._asked(request), envelope.spent, " and ".join(envelope.by_model)
        if envelope.is_error or not names:
            return
        if spent.dollars and spent.input_tokens:
            price = min(_DEAREST, spent.dollars / _millions(spent.input_tokens, spent.output_tokens))
            write_file(self._price_file(request), str(price), mode=0o600, sync=False)
        if asked in _LIST_DOLLARS and any(asked not in name.lower() for name in envelope.by_model):
            say_once(self._project, f"your Claude Code answers with {one_line(names, 200)} when {asked} is asked for")

    def _asked(self, request: Request) -> str:
        return self._project.config.compile_model if request.task == "compile" else self._project.config.claude_model

    def _price_file(self, request: Request) -> Path:
        return self._project.home / "model" / f"price-{digest(self.destination, self._asked(request))}"

    def _environment(self, with_spare_key: bool) -> dict[str, str]:
        kept = {name: value for name, value in self._provider.environment.items() if name not in _SESSION_VARIABLES}
        key = {KEY: self._provider.spare_key} if with_spare_key and self._provider.spare_key else {}
        return kept | _OUR_VARIABLES | key


def _millions(tokens_in: int, tokens_out: int) -> float:
    """As so many million tokens in."""
    return (tokens_in + _OUTPUT_TIMES_INPUT * tokens_out) / 1e6
