"""The project's own documents: which there are, which the client loads, and their text."""

import os
from collections.abc import Iterator
from pathlib import Path

from superlearn.live.base import files
from superlearn.pages.files import text_of
from superlearn.pages.git import git
from superlearn.pages.header import loose_header
from superlearn.wording.markdown import header_of, imports_in

MOST_FILES = 400
MOST_FOLDERS = 1000
LARGEST_FILE = 256_000
RECENT_COMMITS = 50

CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
RULES = ".claude/rules"
_FOLDERS = (RULES, ".claude/skills", "skills", ".superharness/spec", "docs")
_OUR_PAGES = (".superharness/spec/learnings", ".superharness/team")
_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".rst", ".txt")


def read_document(top: Path, name: str) -> str:
    """A document's text; "" if it is missing, unreadable, one of our pages or a link out of the project."""
    real, top = Path(os.path.realpath(top / name)), Path(os.path.realpath(top))
    if not real.is_relative_to(top) or any(real.is_relative_to(top / ours) for ours in _OUR_PAGES):
        return ""
    return text_of(files.read(str(real), LARGEST_FILE), "ignore")


def loaded_documents(top: Path) -> list[str]:
    """What the client puts in every session: CLAUDE.md with its imports, and the rules that have no `paths`."""
    names = [name for name in CLAUDE_FILES if os.path.isfile(top / name)]
    if not names and os.path.isfile(top / "AGENTS.md"):
        names = ["AGENTS.md"]
    rules = (name for name in names_below(top, RULES) if name.endswith(".md"))
    return [
        *with_imports(top, names),
        *(name for name in rules if "paths" not in loose_header(header_of(read_document(top, name)))),
    ]


def with_imports(top: Path, names: list[str]) -> list[str]:
    for name in names:  # grows while imports are found
        for target in imports_in(read_document(top, name)):
            imported = Path(os.path.normpath(Path(name).parent / target)).as_posix()
            if imported not in names and len(names) < MOST_FILES and read_document(top, imported):
                names.append(imported)
    return names


def document_names(top: Path) -> list[str]:
    """Paths from `top`, those that an agent is surest to read first."""
    names = [*loaded_documents(top), "AGENTS.md", *(name for folder in _FOLDERS for name in names_below(top, folder))]
    return list(dict.fromkeys(names))[:MOST_FILES]


def recent_commits(top: Path) -> Iterator[tuple[str, str]]:
    """Each commit's name and message. Without git there are none."""
    if not os.path.exists(top / ".git"):
        return
    for entry in filter(None, git(top, "log", f"-{RECENT_COMMITS}", "-z", "--format=%H %B").split("\0")):
        yield f"commit {entry[:7]}", entry.partition(" ")[2][:4000]


def names_below(top: Path, folder: str) -> Iterator[str]:
    if not Path(os.path.realpath(top / folder)).is_relative_to(os.path.realpath(top)):
        return
    for _, (current, folders, names) in zip(range(MOST_FOLDERS), os.walk(top / folder), strict=False):
        here = Path(current).relative_to(top).as_posix()
        folders[:] = sorted(name for name in folders if name != "node_modules" and f"{here}/{name}" not in _OUR_PAGES)
        yield from (f"{here}/{name}" for name in sorted(names) if name.lower().endswith(_SUFFIXES))
