"""Shell calls, taken apart far enough to say how two of them differ."""

import re
from functools import cached_property, lru_cache

from superlearn.live.shell import Command, commands
from superlearn.live.shell_wrappers import program_name
from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.causes import Cause, causes_of
from superlearn.summarizer.records import Record

STEP_LIMIT = 24
WORD_LIMIT = 60

_VERB = re.compile(r"[a-zA-Z:][\w:-]{0,40}|(?:deps|ecto)\.\w+")
_TOOL_PATH = re.compile(r"^/(?:usr|bin|opt)/|venv/|node_modules/|vendor/|gradlew|mvnw|bin/(?:rails|rspec)|scripts?/")
_QUESTIONS = frozenset(("--help", "help", "--version", "--list", "--dry-run", "--collect-only"))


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

    def with_value(self, flag: str) -> str:
        """`flag` with the word after it, unless that is another flag."""
        following = self.arguments[self.arguments.index(flag) + 1 :][:1]
        return " ".join([flag, *(word for word in following if "=" not in flag and not word.startswith("-"))])


class Run:
    """One shell call and its outcome. It is parsed only if something asks."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @property
    def steps(self) -> list[Step]:
        return _steps_of(self.record.target)

    @cached_property
    def work(self) -> list[Step]:
        return [step for step in self.steps if step.is_work]

    @cached_property
    def causes(self) -> list[Cause]:
        return causes_of(self.record.error) if self.record.error else []

    @property
    def went_wrong(self) -> bool:
        return self.record.outcome == "failed" or (self.record.outcome == "ok" and bool(self.record.error))


@lru_cache(maxsize=512)  # agents repeat their commands, and a session's last ones come again with each batch
def _steps_of(line: str) -> list[Step]:
    steps, exported = [], dict[str, str]()
    for command in commands(line)[:STEP_LIMIT]:
        if command.program == "export":
            exported |= {name: value for name, _, value in (word.partition("=") for word in command.arguments)}
        if command.program:
            steps.append(Step(command, exported))
    return steps


def _verbs(program: str, arguments: list[str]) -> list[str]:
    if program in programs.WITHOUT_VERBS or program.startswith("python") or "." in program:
        return []
    verbs: list[str] = []
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if word == "--":
            break
        if word.startswith(("-", "+")) or previous in programs.OPTIONS_BEFORE_A_VERB:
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


def short_path(path: str) -> str:
    """Without the part that names this user or this checkout."""
    path = re.sub(r"^.*/(?=(?:\.?venv|node_modules)/)", "", path)
    return re.sub(r"^(?:/(?:Users|home)/[^/]+|/root|\$HOME)/", "~/", path)
