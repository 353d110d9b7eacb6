"""Tells the user, at their next prompt, when a command run inside a session has changed a guard."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from superlearn.live.clients import SHELL_VARIABLES
from superlearn.pages.errors import SuperlearnError

_CAN_CHANGE_GUARDS = ("guard", "forget", "learn", "review", "prune", "audit", "import", "edit", "undo")
_MOST_NAMED = 5


@contextmanager
def watching_guards(command: str | None, folder: Path) -> Iterator[None]:
    """A client sets its variable for the agent's shell, and for the `!` commands that the user types there."""
    before = _modes(folder) if any(map(os.environ.get, SHELL_VARIABLES)) and command in _CAN_CHANGE_GUARDS else None
    try:
        yield
    finally:
        if before is not None and (after := _modes(folder)) is not None:
            with suppress(SuperlearnError, OSError):
                _tell(folder, f"superlearn {command}", before, after)


def _modes(folder: Path) -> dict[str, str] | None:
    """By topic, for every page. None where they can't be read, which the command itself reports."""
    from superlearn.compiler.guards import guards_of
    from superlearn.pages.project import find_project
    from superlearn.pages.shelves import load_pages

    with suppress(SuperlearnError, OSError):
        project = find_project(folder, or_personal=True)
        pages = load_pages(project)
        guards = guards_of(project, list(pages.values())).values()
        return dict.fromkeys(pages, "off") | {guard.page.topic: guard.mode for guard in guards}
    return None


def _tell(folder: Path, command: str, before: dict[str, str], after: dict[str, str]) -> None:
    from superlearn.live.base import notices
    from superlearn.live.base.text import digest
    from superlearn.pages.project import find_project

    changes = [change for topic, mode in before.items() if (change := _change(topic, mode, after.get(topic)))]
    if changes:
        more = f", and {len(changes) - _MOST_NAMED} more" if len(changes) > _MOST_NAMED else ""
        text = f"`{command}`, run inside a session, {', '.join(changes[:_MOST_NAMED])}{more}."
        notices.post(find_project(folder, or_personal=True).store, f"guard-{digest(text)}{notices.NEWS}", text)


def _change(topic: str, old: str, new: str | None) -> str:
    if new is None:
        return f"deleted {topic}" + " and its guard" * (old != "off")
    return f"changed the guard of {topic} from {old} to {new}" if new != old else ""
