"""The files of a patch in `apply_patch`'s format, which reaches us as a tool's argument or as a heredoc."""

from __future__ import annotations

from superlearn.live.base.event import FileUse

_ADD, _UPDATE, _DELETE, _MOVE = "*** Add File", "*** Update File", "*** Delete File", "*** Move to"


def patched_files(patch: str) -> list[FileUse]:
    """A moved file is two: the old one loses its name, and the new one takes the changes."""
    parts: list[tuple[str, str, list[str]]] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        is_context = bool(parts) and parts[-1][0] in (_UPDATE, _MOVE) and line.startswith(" ")
        header, _, path = line.strip().partition(": ")
        if header in (_ADD, _UPDATE, _DELETE, _MOVE) and not is_context:
            parts.append((header, path.strip(), []))
        elif parts:
            parts[-1][2].append(line)
    return [FileUse(path, _side(lines, "+"), _side(lines, "-"), whole=header == _ADD) for header, path, lines in parts]


def _side(lines: list[str], sign: str) -> str:
    """With the lines around a change, which can show that it lies in a comment."""
    return "\n".join(line[1:] for line in lines if line.startswith((sign, " ")))
