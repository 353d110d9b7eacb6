"""The one reader of Markdown documents. Each block knows its lines, so an edit can keep every other byte."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["heading", "paragraph", "table", "code", "html", "comment"]

_HEADER = re.compile(r"\A\s*--- *\n((?s:.*?))^--- *$", re.MULTILINE)
_TYPED_BULLET = re.compile(r"(?m)^([ \t]*)•")
_COMMENT = re.compile(r"(?s)(`[^`\n]*`)|<!--.*?(?:-->|\Z)")
_IMPORT = re.compile(r"`[^`]*`|(?:^|\s)@([\w./~-]*\w)")
_KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "table_open": "table",
    "fence": "code",
    "code_block": "code",
    "html_block": "html",
}


class Block(NamedTuple):
    kind: Kind
    text: str  # without comments, and without the marks of its heading, list item or quotation
    start: int  # lines, counted from 0 and ending before `end`
    end: int
    level: int = 0  # of a heading
    depth: int = 0  # how many list items it lies in
    marker: str = ""  # such as `-` or `1.`, where it opens a list item
    item_end: int = 0  # where that item ends, with all that is nested in it
    is_quoted: bool = False


def header_of(text: str) -> str:
    """What stands between two `---` lines at the top."""
    return header[1] if (header := _HEADER.match(text)) else ""


def read_blocks(text: str) -> Iterator[Block]:
    """In order, without the header."""
    text = _HEADER.sub(lambda header: "\n" * header[0].count("\n"), text)
    text = _TYPED_BULLET.sub(r"\1-", text.replace("\xa0", " ").replace("\r", " "))
    tokens, lines = _parser().parse(text), text.split("\n")
    depth, quotes, marker, item_end = 0, 0, "", 0
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.tag == "li":
            depth += token.nesting
            marker, item_end = (token.info + token.markup, end) if token.nesting > 0 else ("", 0)
            while item_end > start + 1 and not lines[item_end - 1].strip():
                item_end -= 1
        elif token.tag == "blockquote":
            quotes += token.nesting
        elif kind := _KINDS.get(token.type):
            said = "\n".join(lines[start:end]) if kind == "table" else tokens[at + token.nesting].content
            said = said if kind == "code" else _COMMENT.sub(r"\1", said).strip()
            level = int(token.tag[1]) if kind == "heading" else 0
            kind = "comment" if kind == "html" and not said else kind
            yield Block(kind, said, start, end, level, depth, marker, item_end, quotes > 0)
            marker, item_end = "", 0


def imports_in(text: str) -> list[str]:
    """The paths after `@`, outside code."""
    prose = (block.text for block in read_blocks(text) if block.kind != "code") if "@" in text else ()
    return [path for said in prose for path in _IMPORT.findall(said) if path]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most commands read no document

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
