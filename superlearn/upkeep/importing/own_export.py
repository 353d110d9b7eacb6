"""What `superlearn export` writes."""

import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.live.base.redact import redact
from superlearn.memory.names import without_secrets
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.header import split_header
from superlearn.pages.page_reader import PAGE_LIMIT, parse_page
from superlearn.upkeep.export import PAGE_MARK
from superlearn.upkeep.importing.entry import BadRow, Entry, WholePage

_PAGE = re.compile(
    r"(?P<shelf>\w+) -->\s+# (?P<topic>.*\S)\s+```yaml[ \t]*\n(?P<header>(?s:.*?))\n```[ \t]*\n\s*(?P<body>(?s:.*))"
)


def whole_page(topic: str, shelf: str, text: str) -> WholePage:
    if len(text) > PAGE_LIMIT:
        raise ValueError(f"is over the limit of {PAGE_LIMIT:,} characters for a page")
    body, topic = split_header(text)[1], without_secrets(topic, text)
    text = text.removesuffix(body) + redact(body) if text.endswith(body) else text
    page = parse_page(
        text, Path("page.md"), "personal" if shelf == "personal" else "team" if shelf == "team" else "project"
    )
    return WholePage(page.with_(topic=topic), text)


def read(path: Path, text: str) -> Iterator[Entry]:
    opening, *blocks = f"\n{text}".split(f"\n{PAGE_MARK}")
    line = opening.count("\n") + 1
    for block in blocks:
        try:
            if not (found := _PAGE.fullmatch(block)):
                raise ValueError("lacks the title or the header that follows this line in an export")
            yield whole_page(found["topic"], found["shelf"], f"---\n{found['header']}\n---\n{found['body'].rstrip()}\n")
        except (ValueError, SuperlearnError) as error:
            yield BadRow(path, line, str(error).removeprefix("page.md: "))
        line += block.count("\n") + 1
