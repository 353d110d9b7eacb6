"""Picks the telling lines out of a call's output, and notices a failure that a pipe or `||` hid."""

from __future__ import annotations

from superlearn.live.base.event import RUN, Call

EXCERPT_LIMIT = 600
_LINE_LIMIT = 200
_SCANNED_AT_EACH_END = 3000

# Phrases that a working command hardly ever prints, so they give a failure away without an exit status.
_SURE = (
    "command not found", ": not found", "no such file or directory", "permission denied", "is not recognized as",
    "no module named", "cannot find module", "cannot find package", "missing script", "no rule to make target",
    "unknown option", "unknown flag", "unknown command", "unknown argument", "unknown shorthand", "unknown switch",
    "unrecognized ", "unrecognised ", "invalid option", "illegal option", "invalid choice", "unexpected argument",
    "no such option", "no such command", "no matches found", "parse error", "syntax error", "bad substitution",
    "externally-managed", "could not find", "couldn't find", "no test files found", "no tests found", "not installed",
    "traceback (most recent", "npm err", "err_pnpm", "elifecycle", "build failed", "build failure", "] error ",
    "error: ", "error[", ": error ", "error ts", "fatal: ", "exception: ", "panic: ", "enoent", "eacces",
    "cannot find main module", "does not contain main module", "no configuration file", "out of memory",
    "= not found", '" not found', "unknown json", "unknown primary", "provided but not defined", "not trusted",
    "build constraints", "is not set", "must be set", "read-only variable", "sed: 1:", "illegal line", "ignored by one",
    "no targets specified", "not a git ", "does not contain recipe", "no task ", "cannot connect", "is not defined",
    "graphql: ", "unknown file attribute", "unexpected eof", "not a tty", "too many arguments",
    "accepts at most", "unable to locate", "unable to find", "you must ", "does not support", "is required",
)  # fmt: skip
_SURE_OPENINGS = ("error ", "fail\t", "fail ", "failed ", "failed:", "--- fail", "fatal ")
_LIKELY = (
    "error", "fail", "not found", "cannot", "can't", "could not", "unable to", "unknown", "invalid", "missing",
    "denied", "refused", "rejected", "required", "requires", "must ", "not set", "unsupported", "not supported",
    "no such", "not exist", "deprecated", "did you mean", "timed out", "not allowed", "not permitted", "usage:",
    " --", "`--", "\\!",
)  # fmt: skip
# In a short output, one of these gives a failure away if its line is signed by a program or names an option given.
_COMPLAINTS = (
    "cannot ", "can't ", "could not ", "unable to ", "unknown ", "invalid ", "illegal ", "unsupported", "not supported",
    "not allowed", "not expected", "not exist", "must ", "requires ", "was replaced", "been removed",
)  # fmt: skip
_HARMLESS_OPENINGS = ("at ", 'file "', "warning", "warn", "npm warn", "ok ", "pass", "✓", "✔", "#", "//", "+", "raise ")
_TERSE = (
    "does not support",
    "expects",
    "extra characters",
    "undefined label",
    "illegal",
    "unterminated",
    "read-only variable",
    " not ",
    "bad ",
)
_REFUSALS = ("unknown ", "unrecognized ", "unexpected argument", "no such option", "flag provided but")
_BAD_SYNTAX = ("parse error", "syntax error", "bad substitution", "unexpected eof", "unknown file attribute")


def error_excerpt(call: Call) -> str:
    """The lines that say what went wrong. Empty for a call that worked."""
    command = call.command[:4000]
    if not call.output or not (
        call.failed or (call.kind == RUN and (not call.has_status or _can_hide_status(command)))
    ):
        return ""
    output = call.output
    if len(output) > 2 * _SCANNED_AT_EACH_END:
        output = f"{output[:_SCANNED_AT_EACH_END]}\n{output[-_SCANNED_AT_EACH_END:]}"
    lowered = output.lower()
    present = tuple([phrase for phrase in _SURE if phrase in lowered])  # each line is then searched for only these
    is_terse = len(output) <= EXCERPT_LIMIT and any(word in lowered for word in _COMPLAINTS)
    if not (call.failed or present or is_terse or any(opening in lowered for opening in _SURE_OPENINGS)):
        return ""
    lines = list(dict.fromkeys(filter(None, map(_plain, output.splitlines()))))
    sure = [line for line in lines if line.lower().startswith(_SURE_OPENINGS) or (present and _says(line, present))]
    if is_terse and not sure:
        sure = [line for line in lines if _says(line, _COMPLAINTS) and _is_about(command, line)]
    if not call.failed and not sure:
        return ""
    prints, other_words = _printing(command)
    if prints:
        own = [
            line
            for line in lines
            if _is_complaint_about(command, line) or (line in sure and _quotes(line, other_words))
        ]
        return "\n".join(_fitting(own))
    likely = tuple([phrase for phrase in _LIKELY if phrase in lowered])
    telling = [*sure, *(line for line in lines if _says(line, likely))]
    # A short output is kept whole. In a long one the cause comes first or last.
    chosen = _fitting([*telling[:3], *sure[-1:], *telling[3:], *lines[:1], *lines[:-5:-1], *lines[1:4]])
    return "\n".join(line for line in lines if line in chosen)


def _can_hide_status(command: str) -> bool:
    return "|" in command or ";" in command or "\n" in command.strip()


def _plain(line: str) -> str:
    """`line` without its colours and indentation."""
    if "\x1b" not in line:
        return line.strip()[:_LINE_LIMIT]
    first, *coloured = line[: 4 * _LINE_LIMIT].split("\x1b[")
    return (first + "".join(part.lstrip("0123456789;?")[1:] for part in coloured)).strip()[:_LINE_LIMIT]


def _says(line: str, phrases: tuple[str, ...]) -> bool:
    lowered = line.lower()
    return not lowered.startswith(_HARMLESS_OPENINGS) and any(phrase in lowered for phrase in phrases)


def _printing(command: str) -> tuple[bool, set[str]]:
    """Whether any pipeline starts by printing a file, a log or a page, and the words of the steps that don't."""
    from superlearn.live.shell.lines import commands

    is_fed, any_prints, other_words = False, False, set()
    for step in commands(command):
        prints = _prints(step.invocation.program.lower(), step.invocation.operands[:4])
        only_filters = is_fed and "xargs" not in step.wrappers and step.program not in ("curl", "wget")
        has_no_file = step.program == "cat" and not (step.arguments or step.reads)
        any_prints = any_prints or (prints and not (only_filters or has_no_file))
        if not prints and step.program != "echo":
            other_words.update(step.arguments)
        is_fed = step.piped
    return any_prints, other_words


def _prints(program: str, operands: list[str]) -> bool:
    """What follows `cd`, `pytest` or `build` is a name, even if it is `api` or `logs`."""
    from superlearn.live.shell import programs

    verb = operands[:1] if program in programs.TOOLS and program not in programs.WITHOUT_VERBS else []
    takes_names = program in programs.IDLE or any(names & {program, *verb} for names in programs.JOBS.values())
    return program in programs.PRINTERS or not (takes_names or programs.PRINTING_VERBS.isdisjoint(operands))


def _quotes(line: str, words: set[str]) -> bool:
    return any(word[0] in "-`'\"" and word.strip(":,.`'\"") in words for word in line.split() if len(word) > 3)


def _is_about(command: str, line: str) -> bool:
    words = command.replace("=", " ").split()
    return line.partition(":")[0] in words or _quotes(line, {word for word in words if word.startswith("--")})


def _is_complaint_about(command: str, line: str) -> bool:
    """Whether `line` blames a word of `command`, or is signed by a program in it, as `sed: illegal option` is."""
    from superlearn.live.shell.programs import SHELLS

    speaker, _, complaint = line.partition(":")
    speaker = speaker.rpartition("/")[2]
    if line.lower().removeprefix("error: ").startswith(_REFUSALS):
        blamed = (word.strip(":,`'\"") for word in line.split()[2:] if word[0] in "-`'\"")
        return any(len(word) > 1 and word in command for word in blamed)
    if line.startswith(("GraphQL: ", "accepts ")) or ("\\!" in line and line.replace("\\!", "!")[:20] in command):
        return "gh " in command or "!" in command
    if " " in speaker or not _says(complaint, (*_SURE, *_LIKELY, *_TERSE)):
        return False
    if speaker in SHELLS or speaker == "(eval)":
        named = (part.strip(" `'\"") for part in complaint.replace(" not found", ":").split(":"))
        return _says(line, _BAD_SYNTAX) or any(len(name) > 1 and name in command for name in named)
    if speaker == "fatal":
        return "git " in command
    return speaker.isalnum() and f" {speaker} " in f" {command} ".replace("|", " ")


def _fitting(lines: list[str]) -> list[str]:
    kept: list[str] = []
    room = EXCERPT_LIMIT
    for line in lines[:40]:
        if line not in kept and len(line) < room:
            kept.append(line)
            room -= len(line) + 1
    return kept
