"""The endpoint and credential that a call from this process would use, or why they can't be established."""

import os
from dataclasses import dataclass
from pathlib import Path

from superlearn.live.base.fastjson import field_of
from superlearn.live.clients.claude import NAME
from superlearn.live.clients.claude_files import (
    CLOUDS,
    LOGIN_PROGRAMS,
    client_folder,
    project_settings,
    provider_digest,
    provider_variables,
    settings_in,
    unseen_logins,
    variables_in,
)
from superlearn.model.interface import host_of
from superlearn.pages.project import Project

KEY, URL = "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"
_CREDENTIALS = (KEY, "ANTHROPIC_AUTH_TOKEN", *CLOUDS)
_LOGIN_SETTINGS = (*LOGIN_PROGRAMS, "proxyAuthHelper", "forceLoginMethod", "forceLoginOrgUUID", "modelOverrides")
_KEY_ENDING = 20  # characters, by which the client remembers whether the user wanted a key used


@dataclass
class Provider:
    environment: dict[str, str]
    settings: dict[str, object]  # all that a call takes from the user's own settings file
    origin: str
    obstacle: str
    spare_key: str = ""  # inherited, and no session is known to use it

    @property
    def destination(self) -> str:
        variables = provider_variables(self.environment)
        hosts = [host_of(value) for name, value in variables.items() if name.endswith("BASE_URL")]
        clouds = [name.rpartition("USE_")[2].replace("_", " ").title() for name in CLOUDS if name in variables]
        place = ", ".join(clouds + hosts)
        return f"Claude at {place}, through your own `claude`" if place else "Claude through your own `claude` login"


def find_provider(project: Project) -> Provider:
    """A session has put the variables of its settings files in our environment. By hand we apply the user's alone."""
    is_in_session = bool(os.environ.get("CLAUDECODE"))  # other agents set the launch folder too
    in_project = project_settings(project.store, os.environ.get("CLAUDE_PROJECT_DIR", ""))
    own_file = os.path.join(client_folder(), "settings.json")
    own = settings_in(own_file) or {}
    state_file = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home()).expanduser() / ".claude.json"
    state = settings_in(str(state_file)) or {}
    users = variables_in(state) | variables_in(own)
    environment = users | dict(os.environ) if is_in_session else dict(os.environ) | users
    obstacle = _project_obstacle(in_project, environment, is_in_session)
    if any(environment[name] != value for name, value in provider_variables(variables_in(state), cloud=True).items()):
        obstacle = f"`env` in {state_file} would send the call to another provider than the session's"
    if environment.get("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB", "0") not in ("", "0", "false") and is_in_session:
        obstacle = "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB keeps the session's credential from its hooks"
    # An open session keeps the endpoint of a file that has since been broken, and its credential would be left behind.
    if broken := next((path for path in (own_file, *in_project) if settings_in(path) is None), ""):
        obstacle = f"{broken} is not valid JSON, so the provider that it names can't be known"
    settings = {name: own[name] for name in _LOGIN_SETTINGS if name in own}
    provider = Provider(environment, settings, f"{NAME}:{provider_digest(environment, in_project)}", obstacle)
    if environment.get(KEY) and not project.config.use_api_key:
        is_configured = KEY in users or any(KEY in variables_in(each) for each in in_project.values())
        _settle_key(provider, field_of(state, "customApiKeyResponses"), is_configured)
    return provider


def _project_obstacle(in_project: dict[str, dict[str, object]], environment: dict[str, str], in_session: bool) -> str:
    """A project's values are never taken from its files. They count once a session that trusts it has applied them."""
    named: dict[str, tuple[str, str]] = {}
    for path, settings in in_project.items():
        if unseen := unseen_logins(settings):
            return f"{path} logs in by {unseen[0]}, and superlearn takes no program or key from a project"
        variables = provider_variables(variables_in(settings), cloud=any(map(environment.get, CLOUDS)))
        named |= {name: (path, value) for name, value in variables.items()}
    for name, (path, value) in named.items():
        if not in_session or environment.get(name) != value:
            return f"{path} gives this project a provider of its own, which only its sessions reach"
        if name == URL and not any(map(environment.get, _CREDENTIALS)):
            return f"{path} names an endpoint without its key, and your login is not sent there"
    return ""


def _settle_key(provider: Provider, answers: object, is_configured: bool) -> None:
    """A session asks once whether to use a key. `claude -p` never asks, and would bill any that it inherits."""
    environment = provider.environment
    approved, rejected = (
        isinstance(endings := field_of(answers, answer), list) and environment[KEY][-_KEY_ENDING:] in endings
        for answer in ("approved", "rejected")
    )
    if approved:
        return
    if rejected and environment.get(URL):
        provider.obstacle = provider.obstacle or f"you declined the key that goes with {URL}"
    elif rejected:
        del environment[KEY]
    elif not (is_configured or environment.get(URL)):
        provider.spare_key = environment.pop(KEY)
