"""Brings back the pages that went missing together with their store."""

import shutil

from superlearn.memory.backup import lost_folder
from superlearn.memory.editing import editing, refresh
from superlearn.memory.merge import adopt
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.followed import mark_outdated
from superlearn.pages.page_reader import parse_page
from superlearn.pages.project import Project
from superlearn.summarizer.following.run import catch_up


def restore(project: Project, *, discard: bool = False) -> tuple[list[str], list[str]]:
    """The topics that were found, and a message for each copy that can't be read. Those copies are kept."""
    restored, problems = {}, []
    with editing(project, "restore") as memory:
        for path in sorted(lost_folder(project).glob("*.md")):
            try:
                text = "" if discard else read_text(path)
                restored[path] = path.stem if discard else adopt(memory, parse_page(text, path, "project"), text).topic
            except SuperlearnError as error:
                problems.append(str(error))
        mark_outdated(memory.state)  # some may follow files that the state no longer knows
    for path in restored:
        path.unlink()
    if not problems:
        shutil.rmtree(lost_folder(project), ignore_errors=True)
    catch_up(project)
    refresh(project)
    return list(restored.values()), problems
