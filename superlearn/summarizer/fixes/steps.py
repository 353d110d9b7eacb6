"""Simple commands, taken apart far enough to say how two of them differ."""

import re
from functools import cached_property

from superlearn.live.shell.invocation import program_name
from superlearn.live.shell.lines import Command
from superlearn.summarizer.fixes import programs

WORD_LIMIT = 60

_VERB = re.compile(r"[a-zA-Z:][\w:-]{0,40}|(?:deps|ecto)\.\w+")
_TOOL_PATH = re.compile(r"^/(?:usr|bin|opt)/|venv/|node_modules/|vendor/|gradlew|mvnw|bin/(?:rails|rspec)|scripts?/")
_QUESTIONS = frozenset(("--help", "help", "--version", "--list", "--dry-run", "--collect-only", "--co"))


class Step:
    """One simple command. In `CI=1 uv run pytest -x a.py` the runner is `uv run` and the words begin at `pytest`."""

    def __init__(self, command: Command, exported: dict[str, str]) -> None:
        self.command = command
        self.variables = exported | command.assignments
        self.typed = [command.path, *command.arguments[:WORD_LIMIT]]
        runner = programs.RUNNER.match(" ".join(word.replace(" ", "_") for word in self.typed))
        self.runner = self.typed[: runner[0].count(" ")] if runner else []
        self.words = self.typed[len(self.runner) :]
        self.program = program_name(self.words[0])
        self.verbs = _verbs(self.program, self.words[1:])
        self.name = " ".join((self.program, *self.verbs))  # such as `gh pr diff`
        self.arguments = [word for word in self.words[1:] if word not in self.verbs]
        self.flags = [word for word in self.arguments if word.startswith("-") and word.strip("-")]
        self.operands = [word for word in self.arguments if not word.startswith("-")]

    @property
    def launch(self) -> str:
        """The name as it was started, such as `uv run pytest` or `./gradlew build`."""
        return " ".join((*self.runner, self.words[0], *self.verbs))

    @property
    def purpose(self) -> str:
        """Such as test, lint or build; empty if the name doesn't say."""
        return next((purpose for purpose, names in programs.PURPOSES.items() if names.search(self.name)), "")

    @property
    def is_work(self) -> bool:
        """Whether it builds, tests or runs something, and does not just look, ask or move files."""
        return self.program not in programs.IDLE and not self.is_question

    @property
    def is_question(self) -> bool:
        return not _QUESTIONS.isdisjoint(self.words[1:]) or self.words[1:] in (["-h"], ["-V"], ["version"])

    @property
    def is_own_program(self) -> bool:
        """A script or binary of the project, whose options change as it is developed."""
        runs_a_script = self.program in ("python", "python3", "node", "bash") and "manage.py" not in self.operands
        return runs_a_script or bool(re.search(r"(?:^|/)(?:tmp|target|dist|build)/", self.words[0]))

    @property
    def is_being_developed(self) -> bool:
        """The project's own product, as far as its name can tell."""
        is_local = "/" in self.words[0] and not _TOOL_PATH.search(self.words[0])
        return is_local or self.name in ("go run", "cargo run", "dotnet run", "swift run")

    @property
    def flag_names(self) -> list[str]:
        """Without values. `-oP` counts as `-o` and `-P`, for the programs that read it so."""
        names = [flag.partition("=")[0] for flag in self.flags]
        if self.program == "find" or self.is_work:
            return names
        return [single for name in names for single in _unbundled(name)]

    @property
    def is_setup(self) -> bool:
        return (
            not self.is_question
            and self.program not in programs.CHANGING_NOTHING
            and bool(programs.SETUP.match(" ".join((self.program, *self.words[1:]))))
        )

    @cached_property
    def options(self) -> dict[str, str]:
        """Each option's name with its value, which may be the next word: only the program knows."""
        found = {}
        for word, following in zip(self.arguments, [*self.arguments[1:], "-"], strict=False):
            if word in self.flags:
                name, equals, value = word.partition("=")
                found[name] = value if equals or following.startswith("-") else following
        return found

    @property
    def plain_operands(self) -> list[str]:
        """Those that follow no option."""
        return [word for word in self.operands if word not in self.options.values()]

    def hides(self, name: str) -> bool:
        signs_in = self.program in programs.SIGNING_IN or "login" in self.verbs
        return bool(programs.PRIVATE_NAME.search(name)) or (signs_in and name.startswith(("-p", "-P", "-a")))

    def shown(self, name: str) -> str:
        """An option as it was typed, with its value unless that may be a secret."""
        value = "" if self.hides(name) else self.options[name]
        value = f"'{value}'" if " " in value else value
        return f"{name}{' ' if name in self.flags else '='}{value}".rstrip(" =")

    @property
    def has_effects(self) -> bool:
        """Whether it may change what later commands meet."""
        only_reports = self.is_question or not programs.REPORTING_VERBS.isdisjoint(self.words[1:4])
        is_bare_listing = self.words[1:] == ["run"]
        return self.program not in programs.CHANGING_NOTHING and not (only_reports or is_bare_listing)

    @property
    def changes_files(self) -> bool:
        written = [path for path in self.command.writes if not path.startswith(("/dev/", "/tmp/", "$TMP", "&"))]
        return bool(written or programs.CHANGES_FILES.match(" ".join((self.program, *self.words[1:]))))


def _verbs(program: str, arguments: list[str]) -> list[str]:
    if program in programs.WITHOUT_VERBS or program.startswith("python") or "." in program:
        return []
    verbs: list[str] = []
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if word == "--":
            break
        is_value = previous in programs.OPTIONS_BEFORE_A_VERB or re.fullmatch(r"-[A-Za-z]{4,}", previous)
        if word.startswith(("-", "+")) or is_value:
            continue
        if not _VERB.fullmatch(word) or (previous.startswith("-") and verbs):
            break
        verbs.append(word)
        if (
            len(verbs) == 2
            or word == "api"
            or not (program in programs.TWO_VERBS or word in programs.VERBS_WITH_A_NAME)
        ):
            break
    return verbs


def _unbundled(flag: str) -> list[str]:
    letters = re.match(r"-([A-Za-z]+)", flag)
    return [f"-{letter}" for letter in letters[1]] if letters else [flag]


def are_family(old: Step, new: Step) -> bool:
    first, second = (re.sub(r"(?<=python3)\.\d+", "", step.program) for step in (old, new))
    return any(first in family and second in family for family in programs.FAMILIES)


def is_typo(typed: str, meant: str) -> bool:
    return typed != meant and sorted(typed) == sorted(meant)


def start_of(new: Step, old: Step) -> str:
    """What `new` puts before the arguments of `old`, if it ends with them all: `docker exec db psql` for `psql`."""
    count = len(old.words) - 1
    if not count or len(new.typed) <= count or new.typed[-count:] != old.words[1:]:
        return ""
    return " ".join((short_path(new.typed[0]), *new.typed[1:-count]))


def short_path(path: str) -> str:
    """Without the part that names this user or this checkout."""
    path = re.sub(r"^.*/(?=(?:\.?venv|node_modules)/)", "", path)
    return re.sub(r"^(?:/(?:Users|home)/[^/]+|/root|\$HOME)/", "~/", path)
