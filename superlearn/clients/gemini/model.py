"""One isolated call of Gemini CLI, on the user's own login. No flag isolates it, so the folder that it runs in does."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import orjson

from superlearn.clients.gemini.files import client_folder, json_in, launch_folder, values_in, variables_in
from superlearn.clients.program import Program, Run, answer_in
from superlearn.live.base.fastjson import field_of, parsed, text_of
from superlearn.live.base.text import digest
from superlearn.live.clients.gemini import NAME, origin_of, provider_variables
from superlearn.model.interface import Completion, ModelError, NoLoginError, Request, Usage, host_of
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

_ARGUMENTS = ("-o", "json", "-e", "none", "--allowed-mcp-server-names", "none", "--approval-mode", "default")
_ISOLATION = {
    "hooksConfig": {"enabled": False},
    "tools": {"core": [], "sandbox": False, "discoveryCommand": ""},
    "skills": {"enabled": False},
    "experimental": {"enableAgents": False, "autoMemory": False},
    "general": {"maxAttempts": 2},
    "telemetry": {"enabled": False},
    "ide": {"enabled": False},
    "context": {"fileName": "none.md", "includeDirectoryTree": False},
}
_OUR_VARIABLES = {
    "GEMINI_CLI_TRUST_WORKSPACE": "true",  # of our own folder, for this process; untrusted, its settings are ignored
    "GEMINI_CLI_NO_RELAUNCH": "1",
    "NO_BROWSER": "true",
    "NO_COLOR": "1",
}
_SESSION_VARIABLES = ("GEMINI_SANDBOX", "GEMINI_WRITE_SYSTEM_MD", "GEMINI_RESTRICTED_MODE", "GEMINI_CLI_IDE_", "PWD")
_MOST_ANSWER_TOKENS = 16_000  # its thinking included
_NO_LOGIN = 41  # an exit status


class Gemini(Program):
    name = NAME

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._security = values_in(client_folder() / "settings.json").get("security")
        self._environment, self.obstacle = _provider(project, self._security)
        self.origin = origin_of(self._environment)
        variables = provider_variables(self._environment)
        hosts = ", ".join(host_of(value) for name, value in variables.items() if name.endswith(("_URL", "_ENDPOINT")))
        self.destination = (
            f"Gemini at {hosts}, through your own `gemini`" if hosts else "Gemini through your own `gemini` login"
        )

    def complete(self, request: Request, most_dollars: float) -> Completion:
        folder = self._folder_for(request)
        kept = {name: value for name, value in self._environment.items() if not name.startswith(_SESSION_VARIABLES)}
        environment = kept | _OUR_VARIABLES | {"GEMINI_SYSTEM_MD": str(folder / ".gemini/system.md")}
        arguments = [*_ARGUMENTS, "-m", self._project.config.gemini_model]
        text = "Input:\n" + request.text.replace("@", "\\u0040")  # so that it names no command and no file
        try:
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:  # its error reports hold the request
                environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch)
                return _reply_in(self._run(arguments, text, environment, folder))
        finally:
            for chats in client_folder().glob(f"tmp/{folder.name}*/chats"):  # every run leaves a transcript
                if Path(launch_folder(chats.parent)) == folder:
                    shutil.rmtree(chats, ignore_errors=True)

    def login_problem(self) -> str:
        if not self.is_installed:
            return f"{self._called}: no such program"
        has_login = _login_type(self._security) or provider_variables(self._environment)
        return "" if has_login else "gemini is not logged in; start `gemini` and sign in"

    def _folder_for(self, request: Request) -> Path:
        """One for each kind of request. The client lists every folder that it has run in."""
        answering = {"responseMimeType": "application/json", "responseJsonSchema": request.schema}
        config = {"generateContentConfig": {**answering, "maxOutputTokens": _MOST_ANSWER_TOKENS}}
        # An alias would lose the schema whenever the client picks the model behind a name such as `flash`.
        override = {"match": {"overrideScope": "core"}, "modelConfig": config}
        settings = orjson.dumps(_ISOLATION | {"modelConfigs": {"customOverrides": [override]}})
        folder = self._project.make_home("model").resolve() / f"superlearn-{digest(settings.decode(), request.system)}"
        (folder / ".gemini").mkdir(parents=True, exist_ok=True)
        # It loads the first `.env` that it finds, which must not add to the session's variables.
        for name, text in {"settings.json": settings.decode(), "system.md": request.system, ".env": ""}.items():
            write_file(folder / ".gemini" / name, text, mode=0o600, sync=False)
        return folder


def _provider(project: Project, security: object) -> tuple[dict[str, str], str]:
    """A session has put its `.env` in our environment. By hand we apply only the user's own."""
    environment, is_in_session = dict(os.environ), "GEMINI_SESSION_ID" in os.environ or "GEMINI_CLI" in os.environ
    start = Path(environment.get("GEMINI_PROJECT_DIR") or project.worktree)
    settings = start / ".gemini/settings.json"
    in_project = values_in(settings).get("security")
    if settings.is_file() and settings.stat().st_size and json_in(settings) is None:
        return environment, f"{settings} is not valid JSON, so the login that it names can't be known"
    if _login_type(in_project) not in ("", _login_type(security)):
        return environment, f"{settings} gives this project a login of its own, which only its sessions reach"
    if is_in_session:
        is_hidden = any(
            field_of(field_of(each, "environmentVariableRedaction"), "enabled") for each in (security, in_project)
        )
        is_hidden = is_hidden and _login_type(security) != "oauth-personal"
        return environment, "environmentVariableRedaction keeps the session's key from its hooks" * is_hidden
    home = client_folder().parent
    candidates = (folder / name for folder in (start, *start.parents, home) for name in (".gemini/.env", ".env"))
    if not (file := next(filter(os.path.isfile, candidates), None)):
        return environment, ""
    if file.parent in (home, client_folder()):
        return variables_in(file) | environment, ""
    if provider_variables(variables_in(file)).keys() - environment.keys():
        return environment, f"{file} gives this project a provider of its own, which only its sessions reach"
    return environment, ""


def _login_type(security: object) -> str:
    return text_of(field_of(security, "auth"), "selectedType")


def _reply_in(run: Run) -> Completion:
    """It checks no answer against the schema, and prints its errors among other lines."""
    envelope = parsed(run.stdout[max(run.stdout.find(b"{\n"), 0) :])
    response, models = field_of(envelope, "response"), field_of(field_of(envelope, "stats"), "models")
    if not (isinstance(response, str) and isinstance(models, dict)):
        said = (run.stderr.strip() or run.stdout.strip()).decode("utf-8", "replace")
        cause = "".join(re.findall(r'(?m)^    "message": "(.*)",?$', said)[-1:]) or said or "it printed nothing"
        failure = NoLoginError if run.returncode == _NO_LOGIN else ModelError
        raise failure(f"gemini gave no result: {cause}", None if run.stdout.strip() else Usage())

    def count(kind: str) -> int:
        counts = (field_of(field_of(model, "tokens"), kind) for model in models.values())
        return sum(each for each in counts if isinstance(each, int))

    usage = Usage(input_tokens=count("prompt"), output_tokens=count("candidates") + count("thoughts"))
    return Completion(answer_in(response, usage), usage)
