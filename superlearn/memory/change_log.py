"""The daily log of every change to a page, in `local/changes/`."""

import re

from superlearn.live.base import files
from superlearn.live.base.text import one_line
from superlearn.pages.page import Page
from superlearn.pages.project import Project

FOLDER = ("local", "changes")


def change_line(project: Project, verb: str, topic: str, shelf: str, author: str, action: str = "") -> str:
    return one_line(
        f"- {project.now():%H:%M} **{verb}** {topic} ({shelf}) by {author}{f': {action}' if action else ''}", 400
    )


def log_changes(project: Project, lines: list[str]) -> None:
    """The same lines twice in a row are one commit, repeated after a kill."""
    if not lines:
        return
    path, block = str(project.make(*FOLDER) / f"{project.today()}.md"), "".join(f"{line}\n" for line in lines).encode()
    if not files.read(path, 1 << 26).endswith(block):
        title = b"" if files.size(path) else f"# Changes on {project.today()}\n\n".encode()
        files.append_lines(path, title + block)


def logged_page(project: Project, topic: str) -> Page | None:
    """What the log last said of a page, which may since have been undone, pruned or deleted by hand."""
    line = re.compile(rf"\*\* {re.escape(topic)} \((project|personal)\) by [^:\n]*: (.+)")
    for log in sorted(project.folder.joinpath(*FOLDER).glob("*.md"), reverse=True):
        for shelf, action in line.findall(files.read(str(log), 1 << 26).decode("utf-8", "replace"))[-1:]:
            place = {"topic": topic, "shelf": shelf, "path": project.shelf(shelf) / f"{topic}.md"}
            return Page(action=action, confidence=0, evidence_count=0, last_seen=project.today(), **place)
    return None
