"""One isolated `claude -p` call, on the user's own login."""

import os
import subprocess
from dataclasses import dataclass

from superlearn.clients.claude.envelope import read_envelope
from superlearn.live.base.text import digest
from superlearn.model import interface
from superlearn.model.interface import ModelError, NoLoginError, Reply, Request, Usage
from superlearn.model.process import run_program
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

KEY = "ANTHROPIC_API_KEY"
# Not `--bare`, which ignores a subscription login.
ISOLATION = ("--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence")
_OUR_VARIABLES = {
    "SUPERLEARN_DISABLE": "1",  # should a hook of ours run after all
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # `@path` in a prompt would upload that file
    "CLAUDE_CODE_MAX_RETRIES": "2",
}
_SESSION_VARIABLES = (
    *("CLAUDECODE", "CLAUDE_PID", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE", "CLAUDE_CODE_SESSION_ID"),
    *("CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SSE_PORT", "PWD", "OLDPWD"),
)
# In and out, for estimates only; the ledger holds what the client reports.
_DOLLARS_PER_MILLION = {"read": (1, 5), "compile": (3, 15)}
_LOGIN_SECONDS = 15


@dataclass
class Claude:
    project: Project
    program: str  # empty when it wasn't found
    name: str = "claude"

    def complete(self, request: Request, most_dollars: float) -> Reply:
        """An inherited key changes who is billed, so it goes along only on opt-in or as the only login."""
        with_key = self.project.config.use_api_key
        try:
            return self._complete(request, most_dollars, with_key)
        except NoLoginError:
            if with_key or not os.environ.get(KEY):
                raise
        return self._complete(request, most_dollars, with_key=True)

    def expected_dollars(self, request: Request) -> float:
        price = _DOLLARS_PER_MILLION[request.task]
        return (request.tokens * price[0] + request.answer_tokens * price[1]) / 1e6

    def login_problem(self) -> str:
        try:
            run = self._run(["auth", "status"], "", _LOGIN_SECONDS, with_key=True)
        except ModelError as error:
            return str(error)
        return "claude is not logged in; run `claude auth login`" if run.returncode else ""

    def _complete(self, request: Request, most_dollars: float, with_key: bool) -> Reply:
        # A file, because a `.cmd` launcher cuts an argument at its first newline.
        system = self.project.make_home("model") / f"system-{digest(request.system)}.md"
        write_file(system, request.system, mode=0o600, sync=False)
        model = self.project.config.compile_model if request.task == "compile" else self.project.config.claude_model
        arguments = [
            *("-p", *ISOLATION, "--system-prompt-file", str(system), "--model", model),
            *("--output-format", "json", "--json-schema", request.schema_json),
            *("--max-budget-usd", f"{most_dollars:.4f}"),
        ]
        text = f"Input:\n{request.text}" if request.text.lstrip().startswith("/") else request.text  # or it's a command
        run = self._run(arguments, text, interface.DEADLINE_SECONDS, with_key)
        return read_envelope(run.stdout, run.stderr)

    def _run(
        self, arguments: list[str], text: str, seconds: float, with_key: bool
    ) -> subprocess.CompletedProcess[bytes]:
        if not self.program:
            raise ModelError(f"{self.project.config.claude_program}: no such program", Usage())
        left_out = (*_SESSION_VARIABLES, *(() if with_key else (KEY,)))
        environment = {name: value for name, value in os.environ.items() if name not in left_out} | _OUR_VARIABLES
        try:
            return run_program([self.program, *arguments], text, self.project.make_home("model"), environment, seconds)
        except subprocess.TimeoutExpired as error:
            raise ModelError(f"claude gave no answer in {seconds:g} seconds") from error
        except OSError as error:
            raise ModelError(f"{self.program}: {error.strerror}", Usage()) from error
