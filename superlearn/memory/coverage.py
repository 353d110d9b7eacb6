"""Whether the project's documents already state a lesson, or its opposite."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from superlearn.live.base.sentences import sentences
from superlearn.pages.documents import document_names, read_document, recent_commits
from superlearn.pages.page import Lesson
from superlearn.pages.project import Project
from superlearn.wording.neighbours import Neighbours
from superlearn.wording.outline import passages
from superlearn.wording.relation import relate_texts

MOST_CHARACTERS = 1_500_000
LONGEST_SENTENCE = 400

_STANDING = re.compile(r"\b(?:always|never|must|from now on|instead of|do not|don't|not)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Coverage:
    path: str  # from the worktree's top, or `commit abc1234`
    line: str
    agrees: bool = True
    complete: bool = True


class Documents:
    """Reads nothing until the first `find`, and then everything once."""

    def __init__(self, project: Project) -> None:
        self._top = project.worktree

    def find(self, lesson: Lesson) -> Coverage | None:
        """The sentence that says most about the lesson: a full statement, else its opposite, else a part."""
        found = self.mentions(lesson)
        return min(found, key=lambda item: (not (item.agrees and item.complete), item.agrees), default=None)

    def mentions(self, lesson: Lesson) -> list[Coverage]:
        """Every sentence that states or contradicts the lesson, in the documents' order."""
        said, index = self._passages
        nearest = sorted(map(int, index.near(lesson, limit=40)))
        found = [item for position in nearest if (item := judge(lesson, *said[position]))]
        # A general statement to the contrary is no error where the lesson is one folder's exception.
        return [item for item in found if item.agrees or not (lesson.only.dir or lesson.only.branch)]

    @cached_property
    def _passages(self) -> tuple[list[tuple[str, str]], Neighbours]:
        said: list[tuple[str, str]] = []
        room = MOST_CHARACTERS
        for name in document_names(self._top):
            text = read_document(self._top, name)[:room] if room else ""
            room -= len(text)
            said += [(name, sentence) for sentence in statements(text)]
        for name, message in recent_commits(self._top):
            # Most of a commit message reports one change, in the same imperative as a rule.
            said += [(name, sentence) for sentence in statements(message) if _STANDING.search(sentence)]
        index = Neighbours()
        for position, (_, sentence) in enumerate(said):
            index.add(f"{position:07}", Lesson(action=sentence))
        return said, index


def judge(lesson: Lesson, path: str, sentence: str) -> Coverage | None:
    relationship = relate_texts(lesson.action, sentence)
    if relationship == "same":
        return Coverage(path, sentence)
    if relationship == "reverses":
        return None if path.startswith("commit ") else Coverage(path, sentence, agrees=False)
    if relationship == "unrelated" and relate_texts(sentence, lesson.action) == "same":
        return Coverage(path, sentence, complete=False)
    return None


def statements(text: str) -> Iterator[str]:
    """The sentences of a Markdown text, and each short item of several sentences as a whole."""
    for block in (found.text for found in passages(text)):
        parts = sentences(block)
        yield from (part for part in [*parts, *[block] * (len(parts) > 1)] if len(part) <= LONGEST_SENTENCE)
