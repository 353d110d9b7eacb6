"""One isolated `claude -p` call, on the user's own login."""

import subprocess

import orjson

from superlearn.clients.claude.envelope import read_envelope
from superlearn.clients.claude.provider import KEY, find_provider
from superlearn.live.base.text import digest
from superlearn.live.clients.claude import NAME
from superlearn.model import interface
from superlearn.model.interface import ModelError, NoLoginError, Reply, Request, Usage
from superlearn.model.process import find_program, run_program
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

# Not `--bare`, which ignores a subscription login. A settings file could change the provider, model or output.
ISOLATION = ("--safe-mode", "--setting-sources", "", "--tools", "", "--strict-mcp-config", "--no-session-persistence")
_OUR_VARIABLES = {
    "SUPERLEARN_DISABLE": "1",  # should a hook of ours run after all
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # `@path` in a prompt would upload that file
    "CLAUDE_CODE_MAX_RETRIES": "2",
}
_SESSION_VARIABLES = (
    *("CLAUDECODE", "CLAUDE_PID", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE", "CLAUDE_CODE_SESSION_ID"),
    *("CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SSE_PORT", "PWD", "OLDPWD"),
    *("CLAUDE_CODE_MESSAGING_SOCKET", "CLAUDE_CODE_MESSAGING_TOKEN"),
)
# In and out, for estimates only; the ledger holds what the client reports.
_DOLLARS_PER_MILLION = {"read": (1, 5), "compile": (3, 15)}
_LOGIN_SECONDS = 15


class Claude:
    name = NAME

    def __init__(self, project: Project) -> None:
        self._project, self._provider = project, find_provider(project)
        self.program = find_program(project.config.claude_program, untrusted=(project.root, project.worktree))
        self.origin, self.obstacle = self._provider.origin, self._provider.obstacle
        self.destination, self.is_installed = self._provider.destination, bool(self.program)

    def complete(self, request: Request, most_dollars: float) -> Reply:
        """A spare key changes who is billed, so it goes along only as the only login."""
        try:
            return self._complete(request, most_dollars, with_spare_key=False)
        except NoLoginError:
            if not self._provider.spare_key:
                raise
        return self._complete(request, most_dollars, with_spare_key=True)

    def expected_dollars(self, request: Request) -> float:
        price = _DOLLARS_PER_MILLION[request.task]
        return (request.tokens * price[0] + request.answer_tokens * price[1]) / 1e6

    def login_problem(self) -> str:
        try:
            run = self._run(["auth", "status"], "", _LOGIN_SECONDS, with_spare_key=True)
        except ModelError as error:
            return str(error)
        return "claude is not logged in; run `claude auth login`" if run.returncode else ""

    def _complete(self, request: Request, most_dollars: float, with_spare_key: bool) -> Reply:
        config = self._project.config
        arguments = [
            *("-p", *ISOLATION, "--settings", self._file("settings", orjson.dumps(self._provider.settings).decode())),
            *("--system-prompt-file", self._file("system", request.system)),
            *("--model", config.compile_model if request.task == "compile" else config.claude_model),
            *("--output-format", "json", "--json-schema", request.schema_json),
            *("--max-budget-usd", f"{most_dollars:.4f}"),
        ]
        text = f"Input:\n{request.text}" if request.text.lstrip().startswith("/") else request.text  # or it's a command
        run = self._run(arguments, text, interface.DEADLINE_SECONDS, with_spare_key)
        return read_envelope(run.stdout, run.stderr)

    def _file(self, kind: str, text: str) -> str:
        """A `.cmd` launcher cuts an argument at its first newline, and obeys the marks of a shell in it."""
        path = self._project.make_home("model") / f"{kind}-{digest(text)}.txt"
        write_file(path, text, mode=0o600, sync=False)
        return str(path)

    def _run(
        self, arguments: list[str], text: str, seconds: float, with_spare_key: bool
    ) -> subprocess.CompletedProcess[bytes]:
        if not self.program:
            raise ModelError(f"{self._project.config.claude_program}: no such program", Usage())
        provider, folder = self._provider, self._project.make_home("model")
        environment = {name: value for name, value in provider.environment.items() if name not in _SESSION_VARIABLES}
        environment |= _OUR_VARIABLES | ({KEY: provider.spare_key} if with_spare_key and provider.spare_key else {})
        try:
            return run_program([self.program, *arguments], text, folder, environment, seconds)
        except subprocess.TimeoutExpired as error:
            raise ModelError(f"claude gave no answer in {seconds:g} seconds") from error
        except OSError as error:
            raise ModelError(f"{self.program}: {error.strerror}", Usage()) from error
