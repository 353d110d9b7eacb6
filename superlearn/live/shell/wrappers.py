"""Programs whose job is to run another program."""

from __future__ import annotations

SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish")

# For each wrapper: its options that take a value, and how many operands stand before the command.
_WRAPPERS = {
    "builtin": ("", 0),
    "caffeinate": ("-t -w", 0),
    "command": ("", 0),
    "doas": ("-u -C", 0),
    "env": ("-u -C --unset --chdir", 0),
    "exec": ("-a", 0),
    "flock": ("-w -E --timeout", 1),
    "ionice": ("-c -n", 0),
    "nice": ("-n --adjustment", 0),
    "nohup": ("", 0),
    "setsid": ("", 0),
    "stdbuf": ("-i -o -e", 0),
    "sudo": ("-u -g -h -p -C -D -R -T -U --user --group --chdir", 0),
    "time": ("-f -o --format --output", 0),
    "timeout": ("-s -k --signal --kill-after", 1),
    "watch": ("-n --interval", 0),
    "xargs": ("-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter", 0),
}
_ONLY_LOOKING = {"command": ("-v", "-V"), "sudo": ("-l", "--list", "-e")}


def program_name(word: str) -> str:
    return word.rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


def wrapped_at(words: list[str], start: int) -> int:
    """Where the command that `words[start]` runs begins, or 0 if it runs none."""
    program = program_name(words[start])
    if program not in _WRAPPERS:
        return 0
    options, operands = _WRAPPERS[program]
    at, with_value = start + 1, options.split()
    while at < len(words) and words[at].startswith("-"):
        if words[at] in _ONLY_LOOKING.get(program, ()):
            return 0
        at += 2 if words[at] in with_value else 1
    return at + operands if at + operands < len(words) else 0


def inline_script(program: str, arguments: list[str], given_input: str) -> str:
    """The shell text that a command runs, as with `bash -c` or `eval`; else nothing."""
    if program == "eval":
        return " ".join(arguments)
    if program not in SHELLS:
        return ""
    letters, takes_value = "", False
    for argument in arguments:
        if argument.startswith(("-", "+")):
            letters += "" if argument.startswith("--") else argument
            takes_value = argument[-1] in "oO" and not argument.startswith("--")
        elif takes_value:
            takes_value = False
        else:
            return argument if "c" in letters and "n" not in letters else ""
    return "" if "n" in letters else given_input


def found_file_commands(arguments: list[str]) -> list[slice]:
    """Where the commands of `find -exec` stand among its arguments."""
    spans, start = [], 0
    for at, argument in enumerate(arguments):
        if not start and argument in ("-exec", "-execdir", "-ok", "-okdir"):
            start = at + 1
        elif start and argument in (";", "+"):
            spans.append(slice(start, at))
            start = 0
    return spans
