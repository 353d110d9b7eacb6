"""A text file of the user's, found safely and changed without touching its encoding or line endings."""

import codecs
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from superlearn.live.base.store import FOLDER
from superlearn.live.base.text import printable
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import encoding_of, write_file
from superlearn.pages.project import Project

REVIEWS = ".claude/reviews"
SIZE_LIMIT = 8 << 20
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def inside(project: Project, name: str) -> Path:
    """The real path of `name`, once it is known to lie in the worktree and outside git's own files."""
    if printable(name) != name or "\n" in name:
        raise SuperlearnError(f"{name!r}: is not a usable file name")
    top, real = Path(os.path.realpath(project.worktree)), Path(os.path.realpath(project.worktree / name))
    if not real.is_relative_to(top):
        raise SuperlearnError(f"{name}: lies outside the project, or behind a link that leads outside")
    if any(part.lower().rstrip(". ") in (".git", "git~1") for part in real.relative_to(top).parts):
        raise SuperlearnError(f"{name}: lies inside .git")
    return real


@dataclass(frozen=True)
class ProjectFile:
    path: Path
    name: str  # from the worktree's top, with links resolved
    data: bytes | None  # None where there is no file yet

    @classmethod
    def read(cls, project: Project, name: str, limit: int = SIZE_LIMIT) -> "ProjectFile":
        path = inside(project, name)
        exists = os.path.lexists(path)
        if exists and not path.is_file():
            raise SuperlearnError(f"{name}: is not a regular file")
        if exists and path.stat().st_size > limit:
            raise SuperlearnError(f"{name}: is {path.stat().st_size:,} bytes, over the limit of {limit:,}")
        real_name = path.relative_to(os.path.realpath(project.worktree)).as_posix()
        return cls(path, real_name, path.read_bytes() if exists else None)

    @cached_property
    def encoding(self) -> str:
        """With the byte order that a mark shows, so that the file is written back in the same."""
        data = self.data or b""
        return next((name for mark, name in _MARKS.items() if data.startswith(mark)), "") or encoding_of(data)

    @cached_property
    def _decoded(self) -> str:
        try:
            return (self.data or b"").decode(self.encoding)
        except UnicodeError as error:
            raise SuperlearnError(f"{self.name}: is not text in a known encoding; save it as UTF-8") from error

    @cached_property
    def lines(self) -> list[str]:
        """Each with the ending that it has."""
        return _LINE.findall(self._decoded.removeprefix("\ufeff"))

    @cached_property
    def text(self) -> str:
        """With plain newlines."""
        return self._decoded.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def encode(self, lines: list[str]) -> bytes:
        mark = "\ufeff" if self._decoded.startswith("\ufeff") else ""
        return (mark + "".join(lines)).encode(self.encoding, "xmlcharrefreplace")

    def with_text(self, text: str) -> bytes:
        """The file's bytes once it reads `text`. Lines that stay keep their own endings."""
        old, new = _LINE.findall(self.text), _LINE.findall(text)
        head, tail = shared_ends(old, new)
        newline = max(("\n", "\r\n", "\r"), key=[line[len(line.rstrip("\r\n")) :] for line in self.lines].count)
        middle = [line.replace("\n", newline) for line in new[head : len(new) - tail]]
        return self.encode([*self.lines[:head], *middle, *self.lines[len(old) - tail :]])

    def write(self, data: bytes, mode: int = 0o644) -> None:
        """Call with `log.write_lock` held, which makes any temporary file here the remains of a killed run."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if FOLDER not in self.path.parts:  # the hooks write there without that lock
            for leftover in self.path.parent.glob(".superlearn-*.tmp"):
                leftover.unlink(missing_ok=True)
        write_file(self.path, data, mode=mode)

    def append(self, text: str) -> None:
        """Add `text`, starting on a line of its own."""
        self.write(self.with_text(self.text + ("\n" if self.text[-1:] not in ("", "\n") else "") + text))


def shared_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many lines both have at the start, and how many more at the end."""
    most = min(len(old), len(new))
    head = next((at for at in range(most) if old[at] != new[at]), most)
    return head, next((at for at in range(most - head) if old[-1 - at] != new[-1 - at]), most - head)
