"""Gives a new page a name that is safe and free."""

import itertools
import os
import re
from collections.abc import Container

from superlearn.live.base import files
from superlearn.live.base.cache import NOT_PAGES
from superlearn.live.base.redact import redact
from superlearn.pages.page import Lesson
from superlearn.pages.project import Project
from superlearn.wording.naming import topic_name

_LONGEST_BYTES = 120
_WORD = re.compile(r"[^\W_]+")


def names_on_disk(project: Project) -> set[str]:
    """Also those of broken and hidden pages. In lower case, since macOS and Windows see no difference."""
    names = (name for folder in project.store.shelves.values() for name in files.names(os.path.realpath(folder)))
    return {name.lower().removesuffix(".md") for name in (*names, *NOT_PAGES)}


def free_name(lesson: Lesson, wanted: str, taken: Container[str]) -> str:
    """`wanted` if it will do, else a name from its words or the lesson's. `taken` is in lower case."""
    topic = topic_name(wanted) if _is_unsafe(wanted) else wanted or topic_name(lesson.action)
    names = itertools.chain([topic], (f"{topic}-{number:02d}" for number in itertools.count(2)))
    return next(name for name in names if name.lower() not in taken)


def without_secrets(name: str, text: str = "") -> str:
    """A name has lost the case and the signs that show a secret, so it is read in several ways, and beside its text."""
    secrets: set[str] = set()
    spaced = " ".join(_WORD.findall(name))
    for reading in (name, spaced, spaced.upper(), text):
        secrets |= set(_WORD.findall(reading.lower())) - set(_WORD.findall(redact(reading).lower()))
    return _WORD.sub(lambda word: "redacted" if word[0].lower() in secrets else word[0], name)


def _is_unsafe(topic: str) -> bool:
    too_long = len(topic.encode("utf-8", "replace")) > _LONGEST_BYTES
    return too_long or not all(letter.isalnum() or letter in "-_" for letter in topic)
