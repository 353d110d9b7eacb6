"""The simple commands that a shell line would really run. Text that it only mentions is none of them."""

from __future__ import annotations

import posixpath

from superlearn.live.shell.invocation import Invocation, innermost, program_name, started
from superlearn.live.shell.programs import SHELLS, WRAPPERS
from superlearn.live.shell.words import NESTING_LIMIT, REDIRECTIONS, Scanner, Word

LINE_LIMIT = 50_000
DIRECTORY_LIMIT = 1024
_SCRIPT_DEPTH = 3  # the text of `bash -c` is scanned a second time, so it counts for more against the nesting limit

_BEFORE_A_COMMAND = ("if", "then", "elif", "else", "while", "until", "do", "!", "{", "}", "fi", "done", "coproc")
_NO_COMMAND = ("for", "select", "[[")
_ONLY_LOOKING = {"command": ("-v", "-V"), "sudo": ("-l", "--list", "-e")}


class Command:
    """`program` is empty for a bare assignment or redirection."""

    def __init__(self, directory: str = "") -> None:
        self.program = ""  # the base name, behind any wrappers and assignments
        self.path = ""  # the program as it was typed
        self.arguments: list[str] = []  # without their quotes
        self.quoted: list[bool] = []  # one for each argument
        self.assignments: dict[str, str] = {}
        self.wrappers: list[str] = []  # outermost first, such as sudo or the bash of `bash -c`
        self.writes: list[str] = []  # the targets of redirections
        self.reads: list[str] = []
        self.document = ""  # the heredoc that it is fed
        self.appends = False  # it writes with `>>`
        self.directory = directory  # where earlier `cd`s lead from the line's start; absolute after `cd /x`
        self.piped = False  # its output feeds a pipe
        self.given = ""  # text that `echo` or a heredoc hands it, through a pipe or a substitution
        self._started: list[Invocation] = []

    @property
    def started(self) -> list[Invocation]:
        """All that it may start, outermost first."""
        self._started = self._started or started(self.path, self.arguments)
        return self._started

    @property
    def invocation(self) -> Invocation:
        """What does the work: `pytest` in `uv run --extra dev pytest`."""
        return innermost(self.started)

    @property
    def printed(self) -> str:
        """What it prints, where the line itself says."""
        if self.program in ("echo", "printf"):
            return " ".join(word for word in self.arguments if word not in ("-n", "-e")).replace("\\n", "\n")
        return self.document or self.given if self.program in ("cat", "tee") else ""

    def __repr__(self) -> str:
        return f"Command({[self.program, *self.arguments]})"


def commands(line: str) -> list[Command]:
    """In the order that they would run. What lies past `LINE_LIMIT` characters or `NESTING_LIMIT` levels is unread."""
    return _Reader("", 0).read(Scanner(line[:LINE_LIMIT].replace("\r\n", "\n")).tokens())


class _Reader:
    def __init__(self, directory: str, depth: int) -> None:
        self._directory, self._earlier_directory, self._depth = directory, directory, depth
        self._found: list[Command] = []
        self._groups: list[tuple[str, int, str]] = []  # the directory, first command and function name of each open one
        self._functions: dict[str, list[Command]] = {}
        self._defining = ""
        self._in_pattern = False  # of a `case`
        self._handed_on: list[str] = []  # the text that the next command is given

    def read(self, tokens: list[Word | str]) -> list[Command]:
        words: list[Word] = []
        redirections: list[tuple[str, Word]] = []
        previous: Word | str = ""
        for token in [*tokens, "\n"]:
            if isinstance(token, Word):
                for inner in token.substitutions:
                    self._found += (substituted := _Reader(self._directory, self._depth + 1).read(inner))
                    self._handed_on += [each.printed for each in substituted[-1:]]
                if isinstance(previous, str) and previous in REDIRECTIONS:
                    redirections.append((previous, token))
                elif not self._is_syntax(token, words):
                    words.append(token)
            elif token == "(" and len(words) == 1 and not self._in_pattern:
                self._defining = words.pop().text
            elif words and words[0].text == "[[" and words[-1].text != "]]" and token != "\n":
                token = ""  # inside a test, operators only compare
            elif token not in REDIRECTIONS:
                self._add(words, redirections, piped=token in ("|", "|&"))
                self._follow(token)
                words, redirections = [], []
            previous = token
        return self._found

    def _is_syntax(self, word: Word, words: list[Word]) -> bool:
        first, keyword = words[0].text if words else "", "" if word.quoted else word.text
        if keyword == "esac" and not words:
            self._in_pattern = False
        elif first == "case" and keyword == "in":
            self._in_pattern = True
            words.clear()
        elif first == "function" or (first == "for" and keyword == "do" and len(words) == 1):
            self._defining = word.text if first == "function" else ""
            words.clear()
        elif keyword in _BEFORE_A_COMMAND and not words:
            self._follow(keyword)
        else:
            return self._in_pattern
        return True

    def _follow(self, operator: str) -> None:
        if self._in_pattern or operator in (";;", ";&", ";;&"):
            self._in_pattern = operator != ")"
        elif operator == "{" or (operator == "(" and not self._defining):
            self._groups.append((self._directory, len(self._found), self._defining))
            self._defining = ""
        elif operator in ("}", ")") and self._groups and not self._defining:
            directory, start, function = self._groups.pop()
            if function:
                self._functions[function] = self._found[start:]
                del self._found[start:]
            if function or operator == ")":
                self._directory = directory

    def _add(self, words: list[Word], redirections: list[tuple[str, Word]], *, piped: bool) -> None:
        if not (words or redirections) or (words and words[0].text in _NO_COMMAND):
            return
        command = _simple_command(words, self._directory)
        given_input = _redirect(command, redirections)
        command.piped, command.given = piped, "\n".join(filter(None, self._handed_on))
        self._handed_on = [command.printed] if piped else []
        self._found += self._functions.pop(command.program, []) or self._unwrapped(command, words, given_input)
        if command.program in ("cd", "pushd", "popd"):
            self._change_directory(command)

    def _unwrapped(self, command: Command, words: list[Word], given_input: str) -> list[Command]:
        if self._depth >= NESTING_LIMIT:
            return [command]
        program, arguments = command.program, command.arguments
        if not SHELLS.isdisjoint(map(program_name, arguments[:40])):  # as in `docker exec web sh -c`
            program, arguments = command.invocation.program, command.invocation.words
        if script := _inline_script(program, arguments, given_input):
            depth = self._depth + _SCRIPT_DEPTH
            inner = _Reader(self._directory, depth).read(Scanner(script, depth).tokens())
            outer = [] if inner and program == command.program else [command]
            if inner:
                inner[-1].writes += command.writes
                inner[-1].piped |= command.piped
        elif command.program == "find":
            given, outer = words[len(words) - len(command.arguments) :], [command]
            inner = [_simple_command(given[at], self._directory) for at in _found_file_commands(command.arguments)]
        else:
            return [command]
        wrappers = [*command.wrappers[:NESTING_LIMIT], command.program]
        assignments = dict(list(command.assignments.items())[:NESTING_LIMIT])
        for each in inner:
            each.wrappers, each.assignments = wrappers + each.wrappers, assignments | each.assignments
        return outer + inner

    def _change_directory(self, command: Command) -> None:
        target = next((word for word in command.arguments if word == "-" or not word.startswith("-")), "~")
        if target == "-" or command.program == "popd":
            target = self._earlier_directory
        elif not target.startswith(("~", "$")):
            target = posixpath.join(self._directory, target)
        target = posixpath.normpath(target[:DIRECTORY_LIMIT])
        self._earlier_directory, self._directory = self._directory, "" if target == "." else target


def _simple_command(words: list[Word], directory: str) -> Command:
    command, texts, at = Command(directory), [word.text for word in words], 0
    while at < len(words):
        name, equals, _ = words[at].bare_start.partition("=")
        if equals and name.removesuffix("+").isidentifier():
            command.assignments[name] = texts[at][len(name) + 1 :]
            at += 1
        elif wrapped := _wrapped_at(texts, at):
            command.wrappers.append(program_name(texts[at]))
            at = wrapped
        else:
            command.path, command.program = texts[at], program_name(texts[at])
            command.arguments, command.quoted = texts[at + 1 :], [word.quoted for word in words[at + 1 :]]
            break
    return command


def _redirect(command: Command, redirections: list[tuple[str, Word]]) -> str:
    """Notes the files on `command`, and gives the text that it is fed."""
    given_input = ""
    for operator, target in redirections:
        if operator.startswith("<<"):
            given_input = command.document = target.text if operator == "<<<" else target.document
        elif not (operator.endswith("&") and (target.text.isdigit() or target.text == "-")):
            (command.writes if ">" in operator else command.reads).append(target.text)
            command.appends |= operator.endswith(">>")
    return given_input


def _wrapped_at(words: list[str], start: int) -> int:
    """Where the command that `words[start]` runs begins, or 0 if it runs none."""
    program = program_name(words[start])
    if program not in WRAPPERS:
        return 0
    options, operands = WRAPPERS[program]
    at, with_value = start + 1, options.split()
    while at < len(words) and words[at].startswith("-"):
        if words[at] in _ONLY_LOOKING.get(program, ()):
            return 0
        at += 2 if words[at] in with_value else 1
    return at + operands if at + operands < len(words) else 0


def _inline_script(program: str, arguments: list[str], given_input: str) -> str:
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


def _found_file_commands(arguments: list[str]) -> list[slice]:
    """Where the commands of `find -exec` stand among its arguments."""
    spans, start = [], 0
    for at, argument in enumerate(arguments):
        if not start and argument in ("-exec", "-execdir", "-ok", "-okdir"):
            start = at + 1
        elif start and argument in (";", "+"):
            spans.append(slice(start, at))
            start = 0
    return spans
