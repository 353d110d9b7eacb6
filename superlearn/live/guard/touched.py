"""The files that a shell command changes, or whose content it shows."""

from __future__ import annotations

import posixpath

from superlearn.live.guard.arguments import Arguments
from superlearn.live.shell.lines import Command

_READERS = (
    *("cat", "bat", "head", "tail", "less", "more", "nl", "tac", "strings", "xxd", "od", "hexdump", "base64"),
    *("cut", "sort", "uniq", "diff"),
)
_SCRIPTED = ("grep", "egrep", "fgrep", "rg", "ag", "sed", "awk", "gawk", "perl", "jq", "yq")  # a script, then files
_CHANGERS = ("tee", "truncate", "rm", "unlink", "touch", "mv")
_SEARCH_VALUES = ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--include", "--exclude", "--exclude-dir", "--type")


def touched(command: Command) -> list[tuple[str, str]]:
    """Pairs of a kind of rule (`files` for a change, `read`) and a path as it was typed."""
    changed, read = _by_operands(command)
    paths = [("files", path) for path in command.writes + changed] + [("read", path) for path in command.reads + read]
    return [(kind, path) for kind, path in paths if path]


def _by_operands(command: Command) -> tuple[list[str], list[str]]:
    program, arguments = command.program, Arguments(command.program, command.arguments)
    operands = arguments.operands
    if program in _READERS:
        return [], operands
    if program in _CHANGERS:
        # Clearing a whole folder is how generated files are made anew.
        return ([] if program == "rm" and "-r" in arguments.flags else operands), []
    if program == "cp" and len(operands) > 1:
        into_folder = operands[-1].endswith(("/", "."))
        names = [posixpath.basename(source) for source in operands[:-1]]
        return [posixpath.join(operands[-1], name) for name in names] if into_folder else operands[-1:], []
    if program not in _SCRIPTED:
        return [], []
    files = _after_script(command)
    if program in ("sed", "perl", "yq") and "-i" in arguments.flags:
        return files, []
    shows_no_content = program not in ("sed", "perl") and arguments.flags & {"-q", "-l", "-L", "--quiet", "--files"}
    return [], [] if shows_no_content else files


def _after_script(command: Command) -> list[str]:
    with_value = _SEARCH_VALUES if command.program not in ("sed", "perl") else ()
    files, has_script, previous = [], False, ""
    for word in command.arguments:
        if previous in ("-e", "-f", "--regexp", "--expression") and command.program not in ("jq", "yq"):
            has_script = True
        elif word and not word.startswith("-") and previous not in with_value:
            files.append(word)
        previous = word
    return files if has_script else files[1:]
