"""What the user has told the agent about reviews, in the client's memory folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.live.clients.claude_files import client_project_folder
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.project import Project
from superlearn.proposals.findings import notes
from superlearn.proposals.findings.project_file import REVIEWS

NOTE_LIMIT = 256_000
MOST_NOTES = 500
_HISTORY = re.compile(r"^#+ *review history *\n(.*?)(?=^#{1,2} |\Z)", re.I | re.M | re.S)


@dataclass
class Feedback:
    false_positives: dict[str, str] = field(default_factory=dict)  # the user's words, by the slug that they name
    priorities: dict[str, tuple[int, str]] = field(default_factory=dict)  # 1 or -1 and the words, by slug or dimension
    review_history: str = ""


def read_feedback(project: Project, problems: list[str]) -> Feedback:
    feedback = Feedback()
    for path in _notes(project)[:MOST_NOTES]:
        try:
            text, name = read_text(path, NOTE_LIMIT).replace("\xa0", " "), path.stem.lower().replace("_", "-")
        except SuperlearnError as error:
            problems.append(str(error))
            continue
        if name.startswith("feedback-fp-"):
            excused = notes.false_positives(name.removeprefix("feedback-fp-"), text)
            feedback.false_positives = excused | feedback.false_positives
        elif name.startswith("feedback-review-"):
            feedback.priorities = notes.priorities(name.removeprefix("feedback-review-"), text) | feedback.priorities
        elif found := _HISTORY.search(text):
            feedback.review_history = found[1].strip()
    return feedback


def _notes(project: Project) -> list[Path]:
    top = project.worktree
    own = Path(client_project_folder(project.store.root), "memory")
    folders = [own, top, top / REVIEWS, *sorted(top.glob(".claude/projects/*/memory"))]
    wanted = re.compile(r"feedback[_-](?:fp|review)[_-].*\.md|memory\.md", re.I)
    paths = (path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir()))
    found = (path for path in paths if wanted.fullmatch(path.name))
    return [path for path in found if path.parent == own or Path(os.path.realpath(path)).is_relative_to(top)]
