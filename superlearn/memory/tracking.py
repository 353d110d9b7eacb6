"""Keeps the store's `.gitignore` in step with the `track_pages` setting."""

from superlearn.live.base import files
from superlearn.live.base.store import IGNORE_RULES
from superlearn.pages.files import read_text, refuse_links, write_file
from superlearn.pages.project import Project

# The index and the list of doc updates are derived, and would only cause merge conflicts.
_TRACKING_RULES = (
    "!/spec/",
    "!/spec/learnings/",
    "!/spec/learnings/*.md",
    "/spec/learnings/index.md",
    "/spec/learnings/pending-doc-updates.md",
)


def wanted_ignore_rules(project: Project) -> str | None:
    """The text that the file should have, or None when it is right. Lines that a person added stay."""
    path = refuse_links(project.folder / ".gitignore", project.root)
    if not project.folder.is_dir():
        return None
    if files.read(str(path)) == IGNORE_RULES.encode() and not project.config.track_pages:
        return None  # as nearly always, and decoding would cost every run a tenth of a second
    present = read_text(path).splitlines() if path.exists() else []
    lines = [line for line in present if line not in _TRACKING_RULES]
    if "*" not in lines:
        lines = [*IGNORE_RULES.splitlines(), *(line for line in lines if line not in IGNORE_RULES.splitlines())]
    if project.config.track_pages:
        after = lines.index("*") + 1
        lines[after:after] = _TRACKING_RULES
    return None if lines == present else "\n".join(lines) + "\n"


def sync_ignore_rules(project: Project) -> None:
    if text := wanted_ignore_rules(project):
        write_file(project.folder / ".gitignore", text)
