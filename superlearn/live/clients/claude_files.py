"""Where Claude Code keeps its own files."""

from __future__ import annotations

import os

from superlearn.live.base.store import Store

SLUG_LIMIT = 200  # past this the client cuts a slug and adds a hash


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
