"""`pending-doc-updates.md`: the suggestions that the gate and people leave there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

from superlearn.live.base.text import one_line
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.files import read_text, refuse_links, write_file
from superlearn.pages.project import Project
from superlearn.wording.markdown import read_blocks

_LIMIT = 1 << 20
_DATE = re.compile(r"^(?:\[ \] +)?(?:\[?\d{4}-\d\d-\d\d\]?:? +(?:[-—] )?)?")
_CONFLICT_MARKER = re.compile(r"(?m)^[<>|=]{7}(?: .*)?$")
_AT_THE_MARGIN = re.compile(r"\n(?=\w)")
_DONE = ("[x]", "[X]", "~~")
_FILE_NAME = re.compile(r"`?([^\s`]+\.\w+)`?:?")


@dataclass(frozen=True)
class Suggestion:
    lines: str  # as they are in the file
    said: str
    under: str  # the document that the heading above it names


def pending_file(project: Project) -> Path:
    return refuse_links(project.shelf("project") / PENDING_DOC_UPDATES, project.root)


def suggestions(project: Project) -> Iterator[Suggestion]:
    # A line at the margin is a suggestion of its own, where Markdown would join it to the item above.
    under, text = "", _AT_THE_MARGIN.sub("\n\n", _CONFLICT_MARKER.sub("", _text(project)))
    lines, blocks = text.split("\n"), list(read_blocks(text))
    for at, block in enumerate(blocks):
        if block.kind == "heading":
            under = named[1] if (named := _FILE_NAME.fullmatch(block.text)) else ""
        elif block.kind == "paragraph" and block.depth == bool(block.marker) and not block.text.startswith(_DONE):
            said = block.text
            for nested in takewhile(lambda each: each.depth > 1, islice(blocks, at + 1, None)):
                said += f"{'' if said.endswith((':', '.', ';')) else ';'} {nested.text}"
            if not said.endswith(":"):
                item = "\n".join(lines[block.start : block.item_end or block.end]).strip()
                yield Suggestion(item, one_line(_DATE.sub("", said)), under)
            elif named := _FILE_NAME.fullmatch(said):
                under = named[1]


def remove(project: Project, lines: str) -> None:
    """Call while editing the store."""
    if text := _text(project):
        write_file(pending_file(project), re.sub(rf"(?m)^[^\S\n]*{re.escape(lines)}[^\S\n]*$\n?", "", text))


def _text(project: Project) -> str:
    path = pending_file(project)
    return read_text(path, _LIMIT) if path.exists() else ""
