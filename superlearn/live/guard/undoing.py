"""Whether a step would take a rule away: through superlearn's own commands, or by changing its files."""

from __future__ import annotations

from superlearn.live.guard.steps import Step

_PROGRAMS = ("superlearn", "cli.sh")  # the second is the plugin's
_UNDOING = (
    *({"forget"}, {"uninstall"}, {"undo"}, {"edit"}, {"review", "--do"}),
    *({"guard", "off"}, {"guard", "remind"}, {"config", "set", "mode"}),
)
_FILES = (".superharness/spec/", ".superharness/team/", ".superharness/config.toml", ".superlearn/")
_USERS_OWN_WISH = ("superlearn", "superharness", "learnings", "forget", "guard")


def undoes_rules(steps: list[Step], prompt: str) -> bool:
    """False where the user's latest prompt is about the rules themselves."""
    return not any(word in prompt.lower() for word in _USERS_OWN_WISH) and any(map(_undoes, steps))


def _undoes(step: Step) -> bool:
    paths = [step.path] if step.changes_file else []
    for each in step.command.started if step.command else ():
        words = {word.lower() for word in each.words}
        paths += each.operands if each.program == "rm" else []
        if each.program in _PROGRAMS and any(needed <= words for needed in _UNDOING):
            return not words & {"--help", "-h", "--dry-run"}
    return any(part in f"{path}/" or path.rstrip("/").endswith(".superharness") for path in paths for part in _FILES)
