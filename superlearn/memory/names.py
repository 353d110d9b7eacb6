"""Gives a new page a name that is safe and free."""

import itertools
from collections.abc import Container

from superlearn.live.hooks.freshness import NOT_PAGES, page_stamps
from superlearn.pages.page import Lesson
from superlearn.pages.project import Project
from superlearn.wording.naming import topic_name

_LONGEST_BYTES = 120


def names_on_disk(project: Project) -> set[str]:
    """Also those of broken and hidden pages. In lower case, since macOS and Windows see no difference."""
    files = (name for folder in project.store.shelves.values() for name in page_stamps(folder))
    return {name.lower().removesuffix(".md") for name in (*files, *NOT_PAGES)}


def free_name(lesson: Lesson, wanted: str, taken: Container[str]) -> str:
    """`wanted` if it will do, else a name from its words or the lesson's. `taken` is in lower case."""
    topic = topic_name(wanted) if _is_unsafe(wanted) else wanted or topic_name(lesson.action)
    names = itertools.chain([topic], (f"{topic}-{number:02d}" for number in itertools.count(2)))
    return next(name for name in names if name.lower() not in taken)


def _is_unsafe(topic: str) -> bool:
    too_long = len(topic.encode("utf-8", "replace")) > _LONGEST_BYTES
    return too_long or not all(letter.isalnum() or letter in "-_" for letter in topic)
