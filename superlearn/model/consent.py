"""No call is made before the user has been told what is sent where."""

import time
from pathlib import Path
from urllib.parse import urlsplit

from superlearn.live.base import files, notices
from superlearn.live.base.text import digest, one_line
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

NOTICE = f"model-disclosure{notices.NEWS}"
_WHAT_IS_SENT = "2"  # raise it when more is sent, and everyone is told again first
_POSTED = "disclosure-posted"
_TRUSTED_SECONDS = 13 * 86_400  # after 14 days, housekeeping deletes a notice unseen


def disclosure(project: Project) -> str:
    """Two lines for the user, or none where the extractor is offline."""
    config = project.config
    if config.extractor == "offline":
        return ""
    cap = f"{config.daily_tokens:,} tokens" if config.extractor == "api" else f"${config.daily_dollars:.2f}"
    return (
        f"Your prompts go to {_destination(project)}, for up to {cap} a day, "
        "with your rules and the agent's words and commands around them. To compile each rule into checks, so do the "
        "project's file names and scripts, and past commands that a check would stop, with secrets masked.\n"
        f'To send nothing, put extractor = "offline" in {project.home / "config.toml"}.'
    )


def mark_told(project: Project) -> None:
    """Call once `disclosure` has been shown. It holds for every project, until the destination changes."""
    if disclosure(project):
        project.make_home("model")
        write_file(_told_file(project), f"{_destination(project)}\n", mode=0o600)


def is_told(project: Project) -> bool:
    return _told_file(project).is_file()


def see_told(project: Project) -> bool:
    """Whether the user knows by now. If not, a notice waits for the next attended hook, which deletes it."""
    if is_told(project):
        notices.clear(project.store, NOTICE)
        return True
    posted = project.make("local") / _POSTED
    proof = digest(project.token(), _destination(project), _WHAT_IS_SENT)  # a clone can't bring this along
    was_posted = files.read(str(posted)) == proof.encode() and time.time() - posted.stat().st_mtime < _TRUSTED_SECONDS
    if was_posted and NOTICE not in files.names(project.store.path("local", "notices")):
        mark_told(project)
        return True
    notices.post(project.store, NOTICE, disclosure(project))
    files.replace(str(posted), proof.encode())
    return False


def _destination(project: Project) -> str:
    if project.config.extractor != "api":
        return "Claude through your own `claude` login"
    try:
        host = urlsplit(project.config.api_url).netloc.rpartition("@")[2]
    except ValueError:
        host = ""
    return f"the server at {one_line(host, 200) or 'api_url'}"


def _told_file(project: Project) -> Path:
    return project.home / "model" / f"told-{digest(_destination(project), _WHAT_IS_SENT)}"
