"""Whether a call would take a rule away: through superlearn's own commands, or by changing its files."""

from __future__ import annotations

from superlearn.live.base.event import EDIT_TOOLS, Call
from superlearn.live.guard.objections import filing_words
from superlearn.live.guard.touched import touched
from superlearn.live.shell.lines import Command, commands

_PROGRAMS = ("superlearn", "cli.sh")  # the second is the plugin's
_LAUNCHERS = ("sh", "bash", "uv", "uvx", "pipx")
_UNDOING = ({"forget"}, {"uninstall"}, {"guard", "off"}, {"guard", "remind"}, {"config", "set", "mode"})
_ONLY_LOOKING = {"--help", "-h", "--dry-run"}
_FILES = (".superharness/spec/", ".superharness/team/", ".superharness/config.toml", ".superlearn/")
_USERS_OWN_WISH = {"superlearn", "superharness", "learnings", "forget", "guard"}


def undoes_rules(call: Call, prompt: str) -> bool:
    """False where the user's latest prompt is about the rules themselves."""
    if _USERS_OWN_WISH.intersection(filing_words(prompt.lower())):
        return False
    if call.tool in EDIT_TOOLS:
        return _is_ours(call.path)
    return any(_runs_undoing(command) or _changes_files(command) for command in commands(call.command))


def _runs_undoing(command: Command) -> bool:
    is_launcher = command.program in _LAUNCHERS or command.program.startswith("python")
    names = [word.rpartition("/")[2] for word in command.arguments] if is_launcher else [command.program]
    words = {word.lower() for word in command.arguments}
    is_undoing = any(needed <= words for needed in _UNDOING) and not words & _ONLY_LOOKING
    return is_undoing and any(name in _PROGRAMS for name in names)


def _changes_files(command: Command) -> bool:
    removed = command.arguments if command.program == "rm" else []
    changed = [path for kind, path in touched(command) if kind == "files"]
    return any(_is_ours(path) or path.rstrip("/").endswith(".superharness") for path in removed + changed)


def _is_ours(path: str) -> bool:
    return any(part in path.replace("\\", "/") + "/" for part in _FILES)
