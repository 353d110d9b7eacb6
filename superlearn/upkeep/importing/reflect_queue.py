"""claude-reflect's queue. Its items are raw prompts that nobody has reviewed, so they come in as tentative."""

from collections.abc import Iterator
from pathlib import Path

from superlearn.live.capture.observe import typed_words
from superlearn.pages.records import Record
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode
from superlearn.upkeep.importing.entry import BadRow, Entry, ImportedLesson, candidate_from
from superlearn.upkeep.importing.json_rows import json_rows
from superlearn.wording.prose import instruction


def read(path: Path, text: str, root: Path) -> Iterator[Entry]:
    for found in json_rows(path, text):
        if isinstance(found, BadRow):
            yield found
            continue
        line, item = found
        if not isinstance(item.get("message"), str):
            yield BadRow(path, line, "has no message")
        elif item.get("type") != "positive" and not _is_another_project(item.get("project"), root):
            try:
                yield from _lessons(path, typed_words(item["message"]), item.get("timestamp"))
            except ValueError as error:
                yield BadRow.of(path, line, error)


def _lessons(path: Path, words: str, when: object) -> Iterator[ImportedLesson]:
    episode = PromptEpisode(prompt=Record(ts="2000-01-01", event="user:prompt", text=words))
    for action in [found.action for found in offline.extract(episode)] or [instruction(words)]:
        yield ImportedLesson(candidate_from(path, action, "inferred", when=when))


def _is_another_project(project: object, root: Path) -> bool:
    """One queue serves all of a user's projects. A folder that is gone may be this one's old home, if named alike."""
    folder = Path(project) if isinstance(project, str) and project else root
    return not folder.resolve().is_relative_to(root) if folder.is_dir() else root.name not in folder.parts
