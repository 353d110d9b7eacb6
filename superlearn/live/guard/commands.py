"""Matches a step against a pattern that is written as a command: a program, operands in their order, flags in any."""

from __future__ import annotations

from superlearn.live.base.globs import matches_name
from superlearn.live.guard.steps import Step
from superlearn.live.shell import programs
from superlearn.live.shell.invocation import FAINT, Invocation
from superlearn.live.shell.lines import Command, commands

_BEFORE_VERSION = ("@", "==", ">=", "~=", "<", "[")  # as in `lodash@4` and `requests[socks]`
_ONLY_ASKING = {"--help", "--version", "--dry-run"}
_parsed: dict[str, list[CommandPattern]] = {}


class CommandPattern:
    def __init__(self, command: Command) -> None:
        self.command = command
        only_flags = command.path.startswith("-")
        self.wanted = Invocation("", [command.path, *command.arguments]) if only_flags else command.started[0]

    def fits(self, command: Command, branches: list[str], *, bare: bool = False) -> bool:
        """With `bare`, only a program that is started by its plain name."""
        if not set(self.command.wrappers) <= set(command.wrappers):
            return False
        for name, value in self.command.assignments.items():
            if name not in command.assignments or not matches_name(value or "*", command.assignments[name]):
                return False
        if bare:
            found = [command.started[0]] if "/" not in command.path.lstrip("/") or command.path[0] == "/" else []
        else:
            found = [*command.started, *(Invocation(wrapper, []) for wrapper in command.wrappers)]
        return any(self._is_program(each) and self._has_arguments(each, branches) for each in found)

    def _is_program(self, given: Invocation) -> bool:
        wanted = self.wanted
        if not wanted.program or wanted.program == "*":
            return given.program not in programs.IDLE or bool(self.command.assignments)
        if given.certainty == FAINT and not wanted.operands:
            return False
        if "/" in wanted.path.removeprefix("./") and not f"/{given.path}".endswith(
            "/" + wanted.path.removeprefix("./").lstrip("/")
        ):
            return False
        return matches_name(wanted.program, given.program)

    def _has_arguments(self, given: Invocation, branches: list[str]) -> bool:
        wanted = self.wanted
        if not wanted.flags <= given.flags or _only_looks(given, wanted):
            return False
        if wanted.words[:1] == ["add"] and given.operands == ["install"] and "add" not in given.words:
            return False  # `npm add` is `npm install`, but with no package that adds nothing
        if given.program == "git" and given.operands[:1] == ["push"] and len(wanted.operands) > 1:
            operands = ["push", "".join(given.operands[1:2]) or "origin", *branches]
            return _has_operands(wanted.operands, operands, len(operands))
        if given.program in programs.TARGET_RUNNERS:
            return all(any(_is_operand(word, each) for each in given.operands) for word in wanted.operands)
        spellings = (given.verbs, given.operands)
        return any(_has_operands(wanted.verbs, each, given.own - len(given.operands) + len(each)) for each in spellings)


def parts_of(pattern: str) -> list[CommandPattern]:
    """A pattern such as `curl | sh` has several, and a line must run them all."""
    if pattern not in _parsed:
        _parsed[pattern] = [CommandPattern(each) for each in commands(pattern) if each.program or each.assignments]
    return _parsed[pattern]


def runs(step: Step, pattern: str, *, bare: bool = False) -> bool:
    """The step fits one part of the pattern, and other commands of its line fit the others, in their order."""
    parts, own = parts_of(pattern), step.command
    for at, part in enumerate(parts):
        if own and part.fits(own, step.branches, bare=bare):
            place = step.line.index(own) if parts[1:] else 0
            if _in_order(parts[:at], step.line[:place], step) and _in_order(
                parts[at + 1 :], step.line[place + 1 :], step
            ):
                return True
    return False


def _in_order(parts: list[CommandPattern], line: list[Command], step: Step) -> bool:
    rest = iter(line)
    return all(any(part.fits(command, step.branches) for command in rest) for part in parts)


def _only_looks(given: Invocation, wanted: Invocation) -> bool:
    added = given.flags - wanted.flags
    if not given.operands and added in ({"-v"}, {"-V"}, {"-h"}):
        return True
    if given.program == wanted.program == "grep" and not wanted.words:  # it is about searching files, not `ps | grep`
        return len([word for word in given.operands if not word.isdigit()]) < 2 and not added & {
            "-r",
            "-R",
            "--recursive",
        }
    lists_stashes = wanted.operands == ["stash"] and given.operands[1:2] in (["list"], ["show"])
    return lists_stashes or bool(added & _ONLY_ASKING)


def _has_operands(wanted: list[str], given: list[str], own: int) -> bool:
    """A verb must come first. Other operands may have more between them, but not past a `--`."""
    at = 0
    for number, word in enumerate(wanted):
        is_verb = number == 0 and word.partition(":")[0].rstrip("*").replace("-", "").isalpha()
        end = min(len(given), at + 1 if is_verb else max(own, at + 1))
        at = next((index + 1 for index in range(at, end) if _is_operand(word, given[index])), 0)
        if not at:
            return False
    return True


def _is_operand(wanted: str, given: str) -> bool:
    if wanted == "*":
        return given == "*"  # as in `git add *`
    if given.startswith(wanted) and given[len(wanted) :].startswith(_BEFORE_VERSION):
        return True
    return matches_name(wanted.removeprefix("./").rstrip("/"), given.removeprefix("./").rstrip("/") or given[:-1])
