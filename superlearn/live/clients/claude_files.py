"""Claude Code's own files, and the provider and account that they and its variables choose."""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files
from superlearn.live.base.text import decode, digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from superlearn.live.base.store import Store

SLUG_LIMIT = 200  # past this the client cuts a slug and adds a hash
HIDDEN_LOGIN = "CLAUDE_CODE_OAUTH_TOKEN"  # the client keeps it from hooks
LOGIN_PROGRAMS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh")
CLOUDS = tuple(f"CLAUDE_CODE_USE_{name}" for name in ("BEDROCK", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "GATEWAY"))
_ACCOUNT = (*CLOUDS, "CLAUDE_CONFIG_DIR", "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB")
_CLOUD_ACCOUNT = (
    *("AWS_PROFILE", "AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_BEARER_TOKEN_BEDROCK"),
    *("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_PROJECT", "CLOUD_ML_REGION"),
)


def client_folder() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"))


def project_settings_files(store: Store, launch_folder: str) -> list[str]:
    """Weakest first. The main checkout's local file applies in its subdirectories and worktrees too."""
    launched, main = (os.path.join(folder, ".claude") for folder in (launch_folder or store.worktree, store.root))
    local = (os.path.join(folder, "settings.local.json") for folder in dict.fromkeys((main, launched)))
    return [os.path.join(launched, "settings.json"), *local]


def slug_of(folder: str | os.PathLike[str]) -> str:
    """Each UTF-16 unit that is no ASCII letter or digit becomes a hyphen."""
    return "".join(c if c.isascii() and c.isalnum() else "-" * (1 + (ord(c) > 0xFFFF)) for c in os.fspath(folder))


def client_project_folder(root: str) -> str:
    """Holds the project's transcripts and auto memory."""
    projects, slug = os.path.join(client_folder(), "projects"), slug_of(root)
    cut = os.listdir(projects) if len(slug) > SLUG_LIMIT and os.path.isdir(projects) else []
    return os.path.join(projects, min((name for name in cut if name.startswith(slug[:SLUG_LIMIT])), default=slug))


def provider_variables(environment: Mapping[str, str], *, cloud: bool = False) -> dict[str, str]:
    """Those that name an endpoint or a credential. A cloud's own count only where a cloud is the provider."""
    names = _ACCOUNT + _CLOUD_ACCOUNT * (cloud or any(map(environment.get, CLOUDS)))
    chosen = (name for name in environment if name in names or (name.startswith("ANTHROPIC_") and "MODEL" not in name))
    return {name: environment[name] for name in sorted(chosen) if environment[name]}


def settings_in(path: str) -> dict[str, object] | None:
    """None for a broken file."""
    settings = fastjson.parsed(decode(files.read(path, 64 << 20, follow=True)).strip().encode() or b"{}")
    return settings if isinstance(settings, dict) else None


def variables_in(settings: dict[str, object]) -> dict[str, str]:
    found = settings.get("env")
    pairs = found.items() if isinstance(found, dict) else ()
    return {name: value if isinstance(value, str) else fastjson.dumps(value) for name, value in pairs}


def project_settings(store: Store, launch_folder: str) -> dict[str, dict[str, object]]:
    """By path, weakest first."""
    users_own = os.path.join(os.path.expanduser("~"), ".claude", "settings.json")
    return {path: settings_in(path) or {} for path in project_settings_files(store, launch_folder) if path != users_own}


def unseen_logins(settings: dict[str, object]) -> list[str]:
    """The credentials in a settings file that don't reach a hook's environment."""
    return [name for name in (*LOGIN_PROGRAMS, HIDDEN_LOGIN) if settings.get(name) or variables_in(settings).get(name)]


def provider_digest(environment: Mapping[str, str], in_project: dict[str, dict[str, object]]) -> str:
    unseen = [name for settings in in_project.values() for name in unseen_logins(settings)]
    return digest(*(f"{name}={value}" for name, value in provider_variables(environment).items()), *unseen)
