"""`pending-doc-updates.md`: the suggestions that the gate and people leave there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from superlearn.live.base.text import one_line
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.files import read_text, refuse_links, write_file
from superlearn.pages.project import Project

_LIMIT = 1 << 20
_BULLET = r"(?:[-*+•]|\d+[.)])[ \t\xa0]+"
_MARKER = re.compile(rf"\s*(?:{_BULLET})?(?:\[ \] +)?(?:\[?\d{{4}}-\d\d-\d\d\]?:? +(?:[-—] )?)?")
_PART = re.compile(
    r"(?P<hidden>\A--- *\n(?s:.*?)\n--- *$|^ *<!--(?s:.*?)(?:-->|\Z)|^ *```(?s:.*?)(?:```|\Z))"
    rf"|^(?P<indent>[ \t]*){_BULLET}.*(?:\n(?P=indent)[ \t]+\S.*)*|^.+",  # an item, with all that is nested in it
    re.MULTILINE,
)
_NESTED = re.compile(rf"([:.;]?)[ \t]{{0,9}}\n[ \t]+{_BULLET}")
_NO_SUGGESTION = re.compile(r"\s*(?:#|[<>|]{7}|[-=*]{3,}\s*$|(?:[-*+] )?(?:\[[xX]\]|~~)|$)")
_NAMED_HEADING = re.compile(r"#+ +`?([^\s`]+\.\w+)`?:?\s*$|(?:[-*+] +)?`?([^\s`]+\.\w+)`?:\s*$")


@dataclass(frozen=True)
class Suggestion:
    lines: str  # as they are in the file
    said: str
    under: str  # the document that the heading above it names


def pending_file(project: Project) -> Path:
    return refuse_links(project.shelf("project") / PENDING_DOC_UPDATES, project.root)


def suggestions(project: Project) -> Iterator[Suggestion]:
    under = ""
    for part in _PART.finditer(_text(project)):
        lines = part[0].strip()
        if part["hidden"]:
            continue
        if (named := _NAMED_HEADING.match(lines)) or lines.startswith("#"):
            under = (named[1] or named[2]) if named else ""
        elif not _NO_SUGGESTION.match(lines) and not lines.endswith(":"):
            said = _NESTED.sub(lambda mark: f"{mark[1] or ';'} ", _MARKER.sub("", lines, count=1))
            yield Suggestion(lines, one_line(said), under)


def remove(project: Project, lines: str) -> None:
    """Call while editing the store."""
    if text := _text(project):
        write_file(pending_file(project), re.sub(rf"(?m)^[^\S\n]*{re.escape(lines)}[^\S\n]*$\n?", "", text))


def _text(project: Project) -> str:
    path = pending_file(project)
    return read_text(path, _LIMIT) if path.exists() else ""
