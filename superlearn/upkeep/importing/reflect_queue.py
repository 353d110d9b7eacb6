"""claude-reflect's queue. Its items are raw prompts that nobody has reviewed, so they come in as tentative."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.live.observe import typed_words
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.records import Record
from superlearn.upkeep.importing.entry import BadRow, Entry, Lesson, candidate_from

_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def read(path: Path, text: str, root: Path) -> Iterator[Entry]:
    position, line = text.index("[") + 1, 1
    counted = 0
    while (position := _skip(text, position)) < len(text) and text[position] != "]":
        line, counted = line + text.count("\n", counted, position), position
        try:
            item, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError):
            yield BadRow(path, line, "is not valid JSON from here on")
            return
        if not isinstance(item, dict) or not isinstance(item.get("message"), str):
            yield BadRow(path, line, "has no message")
        elif item.get("type") != "positive" and not _is_another_project(item.get("project"), root):
            try:
                yield from _lessons(path, typed_words(item["message"]), item.get("timestamp"))
            except ValueError as error:
                yield BadRow.of(path, line, error)


def _lessons(path: Path, words: str, when: object) -> Iterator[Lesson]:
    episode = PromptEpisode(prompt=Record(ts="2000-01-01", event="user:prompt", text=words))
    for action in [found.action for found in offline.extract(episode)] or [offline.instruction(words)]:
        yield Lesson(candidate_from(path, action, "inferred", when=when))


def _is_another_project(project: object, root: Path) -> bool:
    """One queue serves all of a user's projects. A folder that is gone may be this project's old home."""
    folder = Path(project) if isinstance(project, str) and project else root
    return folder.is_dir() and not folder.resolve().is_relative_to(root)


def _skip(text: str, position: int) -> int:
    match = _BETWEEN_ITEMS.match(text, position)
    return match.end() if match else position
