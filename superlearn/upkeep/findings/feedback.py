"""What the user has told the agent about reviews, in the client's memory folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.knowledge.coverage import statements
from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.files import read_text
from superlearn.knowledge.project import Project
from superlearn.live.text import one_line
from superlearn.upkeep.findings.finding import DIMENSIONS
from superlearn.upkeep.findings.project_file import REVIEWS

NOTE_LIMIT = 256_000
MOST_NOTES = 500
_SLUG = re.compile(r"`(\w+)`|(\w+(?:-\w+)*)")
_HEADER = re.compile(r"\A\s*---\n.*?\n---\n", re.DOTALL)
_LOWER = re.compile(
    r"de-?prioriti[sz]e|low(?:er|est)?[ -]priority|\bignore|(?:not|n't) (?:\w+ )?(?:care|matter|priorit)", re.I
)
_HIGHER = re.compile(r"prioriti[sz]e|(?:high(?:er|est)?|top)[ -]priority|\bmatters? most|\bmost important", re.I)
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
            text, name = read_text(path, NOTE_LIMIT), path.stem.lower().replace("_", "-")
        except SuperlearnError as error:
            problems.append(str(error))
            continue
        if name.startswith("feedback-fp-"):
            body = " ".join(line for line in _HEADER.sub("", text).split("\n") if not line.startswith("#"))
            for slug in {name.removeprefix("feedback-fp-"), *_slugs(text)}:
                feedback.false_positives.setdefault(slug, one_line(body))
        elif name.startswith("feedback-review-"):
            _add_priorities(feedback, name.removeprefix("feedback-review-"), text)
        elif found := _HISTORY.search(text):
            feedback.review_history = found[1].strip()
    return feedback


def _add_priorities(feedback: Feedback, subject: str, text: str) -> None:
    for sentence in statements(text):
        if step := -1 if _LOWER.search(sentence) else 1 if _HIGHER.search(sentence) else 0:
            named = _slugs(sentence) or {dimension for dimension in DIMENSIONS[:-1] if dimension in sentence.lower()}
            for slug in named | {subject}:
                feedback.priorities.setdefault(slug, (step, sentence))


def _slugs(text: str) -> set[str]:
    """A slug of one word counts only in backticks, or any prose would name it."""
    found = _SLUG.findall(text.lower().replace("_", "-"))
    return {quoted or bare for quoted, bare in found if quoted or "-" in bare} - {"low-priority", "high-priority"}


def _notes(project: Project) -> list[Path]:
    top = project.worktree
    client = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    own = client / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project.root)) / "memory"
    folders = [own, top, top / REVIEWS, *sorted(top.glob(".claude/projects/*/memory"))]
    wanted = re.compile(r"feedback[_-](?:fp|review)[_-].*\.md|memory\.md", re.I)
    paths = (path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir()))
    notes = (path for path in paths if wanted.fullmatch(path.name))
    return [path for path in notes if path.parent == own or Path(os.path.realpath(path)).is_relative_to(top)]
