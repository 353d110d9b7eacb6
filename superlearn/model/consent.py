"""No call is made before the user has been told what is sent where."""

import time
from pathlib import Path

from superlearn.live.base import files, notices
from superlearn.live.base.text import digest
from superlearn.model.interface import Model, Request
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

_WHAT_IS_SENT = "3"  # raise it when more is sent, and everyone is told again first
_TRUSTED_SECONDS = 13 * 86_400  # after 14 days, housekeeping deletes a notice unseen


def disclosure(project: Project, model: Model) -> str:
    """Two lines for the user."""
    config, has_price = project.config, model.expected_dollars(Request("", "", {}))
    cap = f"${config.daily_dollars:.2f}" if has_price else f"{config.daily_tokens:,} tokens"
    return (
        f"Your prompts go to {model.destination}, for up to {cap} a day, "
        "with your rules and the agent's words and commands around them. To compile each rule into checks, so do the "
        "project's file names and scripts, past commands that a check would stop, and the instruction files that you "
        "follow, such as CLAUDE.md, with secrets masked.\n"
        f'To send nothing, put extractor = "offline" in {project.home / "config.toml"}.'
    )


def tell(project: Project, model: Model | None) -> str:
    """What a command must now print about where words go. The user then counts as told."""
    if not model:
        return "Learning is offline: nothing leaves this machine."
    if model.obstacle:
        return f"Nothing is sent from here: {model.obstacle}. A session that can send says where before it does."
    mark_told(project, model)
    return disclosure(project, model)


def mark_told(project: Project, model: Model) -> None:
    """Call once `disclosure` has been shown. It holds for this destination, in every project."""
    project.make_home("model")
    write_file(_told_file(project, model), f"{model.destination}\n", mode=0o600)


def is_told(project: Project, model: Model) -> bool:
    return _told_file(project, model).is_file()


def see_told(project: Project, model: Model) -> bool:
    """Whether the user knows by now. If not, a notice waits for the next attended hook, which deletes it."""
    notice = f"model-disclosure-{digest(model.destination)}{notices.NEWS}"
    if is_told(project, model):
        notices.clear(project.store, notice)
        return True
    posted = project.make("local") / f"disclosure-posted-{digest(model.destination)}"
    proof = digest(project.token(), model.destination, _WHAT_IS_SENT)  # a clone can't bring this along
    was_posted = files.read(str(posted)) == proof.encode() and time.time() - posted.stat().st_mtime < _TRUSTED_SECONDS
    if was_posted and not notices.is_posted(project.store, notice):
        mark_told(project, model)
        return True
    notices.post(project.store, notice, disclosure(project, model))
    files.replace(str(posted), proof.encode())
    return False


def _told_file(project: Project, model: Model) -> Path:
    return project.home / "model" / f"told-{digest(model.destination, _WHAT_IS_SENT)}"
