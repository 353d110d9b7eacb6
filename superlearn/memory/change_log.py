"""The daily log of every change to a page, in `local/changes/`."""

from superlearn.live.base import files
from superlearn.live.base.text import one_line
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
