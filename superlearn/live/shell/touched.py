"""The files that a shell command changes, or whose content it shows."""

from __future__ import annotations

import posixpath

from superlearn.live.base.event import FileUse
from superlearn.live.shell.lines import Command

_READERS = (
    *("cat", "bat", "head", "tail", "less", "more", "nl", "tac", "strings", "xxd", "od", "hexdump", "base64"),
    *("cut", "sort", "uniq", "diff", "Get-Content"),
)
_SCRIPTED = ("grep", "egrep", "fgrep", "rg", "ag", "sed", "awk", "gawk", "perl", "jq", "yq")  # a script, then files
_SEARCH_VALUES = ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--include", "--exclude", "--exclude-dir", "--type")


class Touched:
    """Paths are as they were typed."""

    def __init__(self, command: Command) -> None:
        text = command.printed
        self.written = [FileUse(path, text, whole=not command.appends) for path in command.writes]  # made if missing
        self.changed: list[FileUse] = []  # only ones that exist: edited in place, moved away or removed
        self.read = list(command.reads)
        program, operands, flags = command.program, command.started[0].operands, command.started[0].flags
        if program == "git" and operands[:1] in (["mv"], ["rm"]):
            program, operands = operands[0], operands[1:]
        if program in _READERS:
            self.read += operands
        elif program in ("tee", "touch", "truncate"):
            self.written += [FileUse(path, text, whole="-a" not in flags) for path in operands]
        elif program in ("rm", "unlink") and not flags & {"-r", "--cached"}:  # clearing a folder is no edit of it
            self.changed += map(FileUse, operands)
        elif program in ("cp", "mv") and len(operands) > 1:
            *sources, target = [*operands[1:], f"{operands[0]}/"] if "-t" in flags else operands
            inside = [posixpath.join(target, posixpath.basename(source)) for source in sources]
            self.written += map(FileUse, inside if target.endswith(("/", ".")) or sources[1:] else [target])
            self.changed += map(FileUse, sources if program == "mv" else [])
        elif program == "apply_patch":
            from superlearn.live.shell.patches import patched_files

            self.written += patched_files(command.document or "".join(command.arguments[:1]))
        elif program in _SCRIPTED:
            self._note_scripted(command, flags)

    def _note_scripted(self, command: Command, flags: set[str]) -> None:
        scripts, files = _scripts_and_files(command)
        edits = command.program in ("sed", "perl")
        if (edits or command.program == "yq") and "-i" in flags:
            swaps = [
                parts for script in scripts if script[:1] == "s" and len(parts := script.split(script[1:2] or "/")) > 3
            ]
            text, old_text = ("\n".join(parts[side].replace("\\", "") for parts in swaps) for side in (2, 1))
            self.changed += [FileUse(path, text, old_text) for path in files]
        elif edits or not flags & {"-q", "-l", "-L", "--quiet", "--files"}:
            self.read += files


def _scripts_and_files(command: Command) -> tuple[list[str], list[str]]:
    with_value = _SEARCH_VALUES if command.program not in ("sed", "perl") else ()
    scripts, files, previous = [], [], ""
    for word in command.arguments:
        if previous in ("-e", "-f", "--regexp", "--expression") and command.program not in ("jq", "yq"):
            scripts.append(word)
        elif word and not word.startswith("-") and previous not in with_value:
            files.append(word)
        previous = word
    return (scripts, files) if scripts else (files[:1], files[1:])
