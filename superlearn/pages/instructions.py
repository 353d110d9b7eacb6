"""The files in which people write rules for their agents: where they lie, where they hold, and their sections."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from superlearn.live.base import files
from superlearn.live.base.text import digest
from superlearn.pages.documents import LARGEST_FILE, names_below
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import plain_text, read_text
from superlearn.pages.header import is_switched_off, loose_header
from superlearn.wording.markdown import Block, header_of, imports_in, read_blocks

MOST_FILES = 200
SECTION_LIMIT = 4000
_FOR_THEIR_FOLDER = ("claude.md", "claude.local.md", "agents.md", "agents.override.md", "gemini.md", ".cursorrules")
_COPILOT = "copilot-instructions.md"
_RULE_FOLDERS = {".claude/rules": "paths", ".cursor/rules": "globs", ".github/instructions": "applyto"}  # scoped by
_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".cursorrules")
_UNTRACKED = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md")  # often ignored by git
_WHOLE_PROJECT = ("*", "**", "**/*")


@dataclass(frozen=True)
class Scope:
    folders: tuple[str, ...] = ()
    globs: tuple[str, ...] = ()
    situation: str = ""  # in words, where the file leaves it to the agent to see that it applies


@dataclass(frozen=True)
class Part:
    """What lies under one heading, or a piece of it. Any change to it may change the sense of every rule in it."""

    above: tuple[str, ...]  # its headings, with the words that introduce it
    text: str
    lines: range
    scope: Scope

    @property
    def key(self) -> str:
        return digest(*self.above, " ".join(self.text.split()), str(self.text.count("\n ")), repr(self.scope))


@dataclass
class InstructionFile:
    name: str  # from the worktree's top
    text: str
    scope: Scope
    imported_by: tuple[str, ...] = ()

    def parts(self) -> Iterator[Part]:
        lines, above = self.text.split("\n"), list[tuple[int, str]]()
        for heading, blocks in _under_headings(self.text):
            if heading:
                above = [*(each for each in above if each[0] < heading.level), (heading.level, heading.text)]
            for lead_in, piece in _pieces(blocks):
                text = "\n".join(_source(lines, piece))
                titles = (*(words for _, words in above), *filter(None, [lead_in]))
                yield Part(titles, text, range(piece[0].start, piece[-1].end), self.scope)
            if heading and heading.level > 1 and blocks and not blocks[0].depth:
                above.append((heading.level, blocks[0].text[:300]))


@dataclass
class Reading:
    """Some instruction files of one worktree, with all that they import."""

    top: Path
    stopped: frozenset[str] = frozenset()
    files: list[InstructionFile] = field(default_factory=list)
    stamps: dict[str, str] = field(default_factory=dict)  # of every path whose change would change this reading
    problems: dict[str, str] = field(default_factory=dict)
    switched_off: list[str] = field(default_factory=list)
    _met: set[tuple[Path, Scope]] = field(default_factory=set)

    def add(self, name: str, importer: InstructionFile | None = None) -> None:
        """A file, or a folder of them. The stamp is taken first, so that an edit made meanwhile is noticed later."""
        if name in self.stopped or (importer and name in importer.imported_by):
            return
        if len(self.stamps) >= MOST_FILES:
            self.problems[name] = f"is left out, since only {MOST_FILES} files can be followed"
            return
        self.stamps.setdefault(name, files.stamp(str(self.top / name)))
        if not importer and os.path.isdir(self.top / name):
            for below in filter(is_markdown, names_below(self.top, name)):
                self.stamps.setdefault(folder := posixpath.dirname(below), files.stamp(str(self.top / folder)))
                self.add(below)
        elif self.stamps[name]:
            try:
                self._read(name, importer)
            except SuperlearnError as error:
                self.problems[name] = str(error).partition(": ")[2]

    def _read(self, name: str, importer: InstructionFile | None) -> None:
        real = Path(os.path.realpath(self.top / name))
        if not real.is_relative_to(os.path.realpath(self.top)) or not is_markdown(real.name):
            raise SuperlearnError(f"{name}: is a link to something other than a Markdown file of this project")
        if not (text := plain_text(read_text(real, LARGEST_FILE))).strip():
            return
        if not (scope := importer.scope if importer else scope_of(name, text)):
            self.switched_off.append(name)
        elif (real, scope) not in self._met:
            self._met.add((real, scope))
            chain = (*importer.imported_by, importer.name) if importer else ()
            self.files.append(file := InstructionFile(name, text, scope, chain))
            for path in imports_in(text):
                target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
                if is_markdown(target) and not target.startswith(("../", "/")) and "~" not in path:
                    self.add(target, file)


def is_markdown(name: str) -> bool:
    """Nothing else is followed, so that no link or import in a clone can have a secret sent to a model."""
    return name.lower().endswith(_SUFFIXES)


def is_instruction_file(name: str) -> bool:
    is_named = PurePosixPath(name).name.lower() in (*_FOR_THEIR_FOLDER, _COPILOT)
    return is_named or (is_markdown(name) and bool(rule_folder_of(name)))


def rule_folder_of(name: str) -> str:
    """The folder of rule files that `name` is or lies in, or ""."""
    found = (f"/{name}/".partition(f"/{folder}/") for folder in _RULE_FOLDERS)
    return next(((before + folder).strip("/") for before, folder, _ in found if folder), "")


def instruction_sources(top: Path, names: list[str]) -> list[str]:
    """The instruction files among a worktree's `names`, those at its top first. A folder of rules counts as one."""
    usual = [name for name in (*_UNTRACKED, *_RULE_FOLDERS) if os.path.exists(top / name)]
    found = (name for name in names if name.endswith(_SUFFIXES) and is_instruction_file(name))
    sources = dict.fromkeys([*usual, *(rule_folder_of(name) or name for name in found if os.path.exists(top / name))])
    return sorted(sources, key=lambda name: bool(_home_of(name)))


def scope_of(name: str, text: str) -> Scope | None:
    """As the file's own tool reads it. None for a rule that it would not apply unless someone asked for it."""
    header, home = loose_header(header_of(text)), _home_of(name)
    key = next((key for folder, key in _RULE_FOLDERS.items() if rule_folder_of(name).endswith(folder)), "paths")
    is_always = str(header.get("alwaysapply")).lower() == "true"
    globs = [] if is_always else _globs(header.get(key))
    is_on_request = key != "paths" and not (globs or is_always)
    situation = str(header.get("description") or "")[:300] if is_on_request and key == "globs" else ""
    if is_switched_off(header) or (is_on_request and not situation):
        return None
    if any(glob in _WHOLE_PROJECT for glob in globs):
        globs = []
    globs = [posixpath.join(home, glob if "/" in glob or not home else f"**/{glob}") for glob in globs]
    folders = [re.split(r"[*?{\[]", glob)[0].rpartition("/")[0] for glob in globs] or [home]
    return Scope(tuple(dict.fromkeys(folders)) if all(folders) else (), tuple(globs), situation)


def _home_of(name: str) -> str:
    """The folder of the project that a file gives rules for."""
    if folder := rule_folder_of(name):
        return posixpath.dirname(posixpath.dirname(folder))
    folder, file = posixpath.split(name)
    if posixpath.basename(folder) in (".claude", ".gemini", ".github"):
        folder = posixpath.dirname(folder)
    return folder if file.lower() in (*_FOR_THEIR_FOLDER, _COPILOT) else ""


def _globs(written: object) -> list[str]:
    items = written if isinstance(written, list) else [written or ""]
    split = (glob for item in items for glob in re.split(r",(?![^{]*\})", str(item)[:4000]))
    globs = (glob.strip("\"' []").removeprefix("./").lstrip("/") for glob in split)
    return [glob for glob in globs if glob and not glob.startswith("!")]


def _under_headings(text: str) -> Iterator[tuple[Block | None, list[Block]]]:
    heading, blocks = None, list[Block]()
    for block in read_blocks(text):
        if block.kind == "heading" and not block.depth:
            yield heading, blocks
            heading, blocks = block, []
        elif block.kind != "comment":
            blocks.append(block)
    yield heading, blocks


def _pieces(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    """A long section is cut between two paragraphs or outer list items. Each piece has the paragraph before it."""
    lead_in, last_paragraph, piece, size = "", "", list[Block](), 0
    for block in blocks:
        if piece and size + len(block.text) > SECTION_LIMIT and block.depth == bool(block.marker):
            yield lead_in, piece
            lead_in, piece, size = last_paragraph, [], 0
        piece.append(block)
        size += len(block.text)
        last_paragraph = last_paragraph if block.depth else block.text[-300:]
    if piece:
        yield lead_in, piece


def _source(lines: list[str], blocks: list[Block]) -> Iterator[str]:
    """As written, but for the comments, which no agent is shown."""
    for at, block in enumerate(blocks):
        if at and block.start > blocks[at - 1].end:
            yield ""
        written = "\n".join(lines[block.start : block.end])
        yield f"{block.marker} {block.text}".strip() if "<!--" in written and block.kind != "code" else written
