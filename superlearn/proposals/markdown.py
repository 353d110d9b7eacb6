"""Puts other people's text into the files that an agent reads, so that it stays text."""

import json
import re
from pathlib import PurePosixPath

from superlearn.compiler.cards import injectable
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.wording.markdown import read_blocks
from superlearn.wording.outline import passages

_IMPORT = re.compile(r"(?<![^\s(*_\[>])@[^\s`]*[\w/]")
_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|\](?=\()")
_BLOCK_START = re.compile(r"^(?=#|>|[-+*=~]{3}|[-+*] )")


def plain(text: str, limit: int = 400) -> str:
    """One line that opens no block, hides nothing, imports no `@file` and runs no command."""
    line = re.sub(r"`+", "`", injectable(redact(text, 8000), limit))
    if line.count("`") % 2:
        line = "'".join(line.rsplit("`", 1))
    parts = line.split("`")
    parts[::2] = [_IMPORT.sub(r"`\g<0>`", _MARKUP.sub(_escaped, part)) for part in parts[::2]]
    return _BLOCK_START.sub(r"\\", "`".join(parts).replace("``", "` `").replace("!`", "! `"))


def sentence(text: str, limit: int = 400) -> str:
    line = plain(text, limit)
    first = line.partition(" ")[0]
    line = line[:1].upper() + line[1:] if first.isalpha() and first.islower() else line
    return line if not line or line[-1] in ".!?…。！？" else f"{line.rstrip(',;:')}."


def code(text: str) -> str:
    return ("`" + injectable(redact(text, 2000).replace("`", "'"), 200) + "`").replace("!`", "! `")


def for_skill(text: str) -> str:
    """In a skill or command, the client would replace `$1`, `$ARGUMENTS` and `${CLAUDE_…}`."""
    return re.sub(r"\$(?=\d|ARGUMENTS)", r"\\$", text).replace("${CLAUDE_", "${ CLAUDE_")


def quoted(text: str) -> str:
    """A YAML string. The client looks for the header's end without parsing it, so three hyphens are escaped too."""
    return (
        json.dumps(one_line(text), ensure_ascii=False)
        .replace("---", "--\\u002d")
        .replace("\uffff", "")
        .replace("\ufffe", "")
    )


def title(slug: str) -> str:
    words = plain(slug.replace("-", " ").replace("_", " "))
    return words[:1].upper() + words[1:]


def rule_file(heading: str, globs: list[str], body: str) -> str:
    paths = "".join(f"  - {quoted(glob)}\n" for glob in globs)
    return (f"---\npaths:\n{paths}---\n" if globs else "") + f"# {heading}\n\n{body}\n"


def at_end(text: str, block: str) -> str:
    """`block` after all else: next to a last list item if it is one too, and otherwise after a blank line."""
    text = text.rstrip("\n")
    joins_list = block.startswith("- ") and text.rpartition("\n")[2].startswith("- ")
    return (text + ("\n" if joins_list else "\n\n") if text else "") + f"{block}\n"


def below(text: str, sentence: str, items: str) -> str:
    """`items` after the paragraph that holds `sentence`, or nested in the list item that does."""
    block = next((each.block for each in passages(text) if sentence in each.text), None)
    if not block:
        return at_end(text, items)
    lines = text.removesuffix("\n").split("\n")
    indent = " " * max(lines[block.start].find(block.text.partition("\n")[0]), 0)
    added = [indent + item for item in items.split("\n")] if block.depth else ["", items]
    return "\n".join([*lines[: block.end], *added, *lines[block.end :], ""])


def with_item(name: str, text: str, heading: str, item: str) -> str:
    """The document `name` with one more list item. Only Markdown gets a heading, and a new page its title."""
    path = PurePosixPath(name)
    if path.suffix.lower() in (".rst", ".txt"):
        return at_end(text, f"- {item}")
    if not text.strip() and not path.stem.isupper():
        return f"# {title(path.stem)}\n\n- {item}\n"
    return under_heading(text, heading, f"- {item}")


def under_heading(text: str, heading: str, block: str, known_as: str = "") -> str:
    """`block` at the end of the section called `heading`, or `known_as`. A missing section goes last."""
    lines, is_found = text.split("\n"), False
    for found in (each for each in read_blocks(text) if each.kind == "heading" and not (each.depth or each.is_quoted)):
        if is_found:
            return at_end("\n".join(lines[: found.start]), block) + "\n" + "\n".join(lines[found.start :])
        is_found = found.text.lower().strip("* ").startswith((known_as or heading).lower())
    return at_end(text, block if is_found else f"## {heading}\n\n{block}")


def _escaped(mark: re.Match[str]) -> str:
    return "\\<" if mark[0] == "<" else "]\\"
