"""Matches a command against one of a page's `avoid.commands`.

A pattern is written as a command: a program, then operands in their order and flags in any. Operands may hold `*`.
"""

from __future__ import annotations

from superlearn.live.base.globs import matches_name
from superlearn.live.guard.arguments import Arguments, pushed_branches
from superlearn.live.shell.lines import Command, commands

ANY_RUNNER = "*"
RUNNERS = (
    *("npx", "bunx", "uvx", "pnpx", "python -m", "uv run", "poetry run", "pipenv run", "pdm run", "pipx run"),
    *("pnpm exec", "pnpm dlx", "npm exec", "yarn dlx", "bundle exec"),
)
_VERSIONED = ("pip", "python")
_BEFORE_VERSION = ("@", "==", ">=", "~=", "<", "[")  # as in `lodash@4` and `requests[socks]`
_ONLY_ASKING = {"--help", "--version", "--dry-run"}
_TAKE_ANY_TEXT = ("echo", "printf", "grep", "egrep", "rg", "ag", "man", "sed", "awk")


class Invocation:
    """A program that a command starts. `way` is how: empty for its plain name, else a path, a version or a runner."""

    def __init__(self, program: str, words: list[str], way: str) -> None:
        self.program = program
        self.words = words
        self.way = way


def invocations(command: Command) -> list[Invocation]:
    """`python3 -m pip list` starts python3, python and pip."""
    program, words = command.program, command.arguments
    found = [Invocation(program, words, command.path if "/" in command.path else "")]
    found += [Invocation(wrapper, [], "") for wrapper in command.wrappers]
    if (plain := program.rstrip("0123456789.")) != program and plain in _VERSIONED:
        found.append(Invocation(plain, words, program))
        program = plain
    for runner, rest in ((program, words), (" ".join([program, *words[:1]]), words[1:])):
        start = next((at for at, word in enumerate(rest) if not word.startswith("-")), -1) if runner in RUNNERS else -1
        if start >= 0:
            found.append(Invocation(rest[start].partition("@")[0], rest[start + 1 :], runner))
    return found


class Pattern:
    """`spared` are the ways of starting the program that the page itself recommends."""

    def __init__(self, command: Command, spared: list[str]) -> None:
        self.command, self._spared = command, spared
        only_flags = command.path.startswith("-")
        self.program = "" if only_flags else command.program
        self.arguments = Arguments(self.program, [command.path] * only_flags + command.arguments)

    @staticmethod
    def parts(text: str, spared: list[str]) -> list[Pattern]:
        """A pattern such as `curl | sh` has several, and a line must run them all."""
        found = commands(text)
        return [Pattern(command, spared) for command in found if command.program or command.assignments]

    def matches(self, command: Command, branch: str = "") -> bool:
        wanted = self.command
        if not set(wanted.wrappers) <= set(command.wrappers):
            return False
        for name, value in wanted.assignments.items():
            if name not in command.assignments or not matches_name(value or "*", command.assignments[name]):
                return False
        return any(self._is_program(each) and self._has_arguments(each, branch) for each in invocations(command))

    def verb_in(self, command: Command) -> str:
        """The first operand that `command` gives this pattern's program."""
        ours = (each for each in invocations(command) if self._is_program(each))
        return next((verb for each in ours for verb in Arguments(each.program, each.words).operands[:1]), "")

    def _is_program(self, invocation: Invocation) -> bool:
        if not self.program:
            return invocation.program not in _TAKE_ANY_TEXT
        if not matches_name(self.program, invocation.program):
            return False
        if "/" in self.command.path:
            return f"/{invocation.way}".endswith("/" + self.command.path.removeprefix("./").lstrip("/"))
        way = invocation.way.removeprefix("./")
        if way and ANY_RUNNER in self._spared and not way.startswith("/"):
            return False
        return not any(f"/{way}".endswith(f"/{spared}") or way.startswith(f"{spared}.") for spared in self._spared)

    def _has_arguments(self, invocation: Invocation, branch: str) -> bool:
        wanted, given = self.arguments, Arguments(invocation.program, invocation.words)
        is_push = invocation.program == "git" and given.operands[:1] == ["push"]
        if is_push and any(spec.startswith("+") for spec in given.operands):
            given.flags.add("--force")
        if not wanted.flags <= given.flags or _only_looks(given, wanted):
            return False
        if invocation.program == self.program == "grep" and _only_filters(given, wanted):
            return False
        if is_push and len(wanted.operands) > 1:
            given.operands = ["push", "".join(given.operands[1:2]) or "origin", *pushed_branches(given, branch)]
            given.own = len(given.operands)
        return _has_operands(wanted.operands, given)


def _only_looks(given: Arguments, wanted: Arguments) -> bool:
    added = given.flags - wanted.flags
    if not given.operands and added in ({"-v"}, {"-V"}, {"-h"}):
        return True
    lists_stashes = wanted.operands == ["stash"] and given.operands[1:2] in (["list"], ["show"])
    return lists_stashes or bool(added & _ONLY_ASKING)


def _only_filters(given: Arguments, wanted: Arguments) -> bool:
    """A rule against grep is about searching files, and not about `ps | grep`."""
    has_files = len([word for word in given.operands if not word.isdigit()]) > 1
    return not (wanted.flags or wanted.operands or has_files or given.flags & {"-r", "-R", "--recursive"})


def _has_operands(wanted: list[str], given: Arguments) -> bool:
    """A verb must come first. Other operands may have more between them, but not past a `--`."""
    at = 0
    for number, word in enumerate(wanted):
        is_verb = number == 0 and word.replace("-", "").isalpha()
        end = min(len(given.operands), at + 1 if is_verb else max(given.own, at + 1))
        at = next((index + 1 for index in range(at, end) if _is_operand(word, given.operands[index])), 0)
        if not at:
            return False
    return True


def _is_operand(wanted: str, given: str) -> bool:
    if wanted == "*":
        return given == "*"  # as in `git add *`
    if given.startswith(wanted) and given[len(wanted) :].startswith(_BEFORE_VERSION):
        return True
    return matches_name(wanted.removeprefix("./").rstrip("/"), given.removeprefix("./").rstrip("/") or given[:-1])
