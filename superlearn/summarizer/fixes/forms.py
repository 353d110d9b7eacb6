"""Shell calls and their simple commands, taken apart far enough to say how two of them differ."""

import re
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from superlearn.live.shell import programs
from superlearn.live.shell.invocation import Invocation
from superlearn.live.shell.lines import Command, commands
from superlearn.pages.records import Record
from superlearn.summarizer.fixes.causes import Cause, causes_of

STEP_LIMIT = 24
WORD_LIMIT = 60

_VERB = re.compile(r"[a-zA-Z:][\w:-]{0,40}|(?:deps|ecto)\.\w+")
_WITH_VALUE = re.compile(r"-[A-Za-z]{4,}$")  # as in `xcodebuild -scheme App test`
_TOOL_PATH = re.compile(r"^/(?:usr|bin|opt)/|venv/|node_modules/|vendor/|gradlew|mvnw|bin/(?:rails|rspec)|scripts?/")
_QUESTIONS = frozenset(("--help", "help", "--version", "--list", "--dry-run", "--collect-only", "--co"))
# A step that prepares for other commands and changes no source.
_SETUP = re.compile(
    r"(?:source|\.) \S+|(?:nvm|fnm|rbenv|pyenv|sdk|rustup|conda|mise|asdf|direnv|corepack) "
    r"(?:use|install|activate|local|shell|trust|allow|enable|(?:target|component) add)\b"
    r"|(?:npm|pnpm|yarn|bun) (?:i|ci|rebuild|approve-builds)\b|yarn$|bundle$|uv (?:sync|venv)|venv |chmod [ugoa]*\+x"
    r"|go mod (?:download|tidy|vendor)|git submodule (?:update|init)"
    r"|git lfs pull|(?:docker[ -]compose|supabase|colima) "
    r"(?:-f \S+ )?(?:up|start)|docker start|brew services start"
    r"|cp \S*\.(?:example|sample|template) |cmake (?:-[SB]|\.\.)"
    r"|(?!(?:git|gh|rm|mkdir|cp|mv|touch|curl|wget) )\S+(?: \S+){0,3}? (?:\S+:)?"
    r"(?:install|restore|bootstrap|setup|generate|codegen|migrate|prepare|deps\.get|pub get|build|init)(?::\S+)?(?: |$)"
)

_CHANGES_FILES = re.compile(
    r"(?:sed|perl) (?:-\S+ )*-\w*i|git (?:checkout|stash|restore|reset|pull|merge|rebase|apply|switch)"
    r"|(?:rm|mv|patch|tee) |(?:python3?|node|ruby|perl)(?: -)?$|.* --(?:fix|write)\b"
    r"|(?:\S+ ){0,3}(?:\w*fmt|format|black|\w+:fix)(?: |$)"
)
PRIVATE_NAME = re.compile(r"key|token|secret|passw|_pass|url|dsn|auth|credential|proxy|preload|otp", re.IGNORECASE)


class CommandForm:
    """One simple command. In `CI=1 uv run pytest -x a.py` the runner is `uv run` and the words begin at `pytest`."""

    def __init__(self, command: Command, exported: dict[str, str]) -> None:
        self.command = command
        self.variables = exported | command.assignments
        invocation, typed = _invocation(command), [command.path, *command.arguments]
        start = len(typed) - len(invocation.words) - 1
        self.typed, self.runner, self.words = typed[:WORD_LIMIT], typed[:start], typed[start:][:WORD_LIMIT]
        self.program, self.verbs = invocation.program, _verbs(invocation)
        if self.verbs and self.verbs[0] not in self.words:  # `npm i` reads as `npm install`
            self.words = [programs.SAME_VERBS.get(self.program, {}).get(word, word) for word in self.words]
        self._invocation = invocation
        self.name = " ".join((self.program, *self.verbs))  # such as `gh pr diff`
        self.arguments = [word for word in self.words[1:] if word not in self.verbs]
        self.flags = [word for word in self.arguments if word.startswith("-") and word.strip("-")]
        self.operands = [word for word in self.arguments if not word.startswith("-")]
        self.is_question = not _QUESTIONS.isdisjoint(self.words[1:]) or self.words[1:] in (["-h"], ["-V"], ["version"])
        # Work builds, tests or runs something, and does not just look, ask or move files.
        self.is_work = self.program not in programs.IDLE and not self.is_question

    @property
    def launch(self) -> str:
        """The name as it was started, such as `uv run pytest` or `./gradlew build`."""
        return " ".join((*self.runner, self.words[0], *self.verbs))

    @cached_property
    def purpose(self) -> str:
        """Such as test, lint or build; empty if the name doesn't say."""
        words = {word.lower() for word in re.findall(r"[A-Za-z][a-z\d]*", self.name)}
        return next((job for job, names in programs.JOBS.items() if not names.isdisjoint(words)), "")

    @property
    def is_interpreter(self) -> bool:
        return self.program.rstrip("0123456789.") in programs.INTERPRETERS

    @property
    def is_own_program(self) -> bool:
        """A script or binary of the project, whose options change as it is developed."""
        runs_a_script = self.is_interpreter and "manage.py" not in self.operands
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
        if self.program in programs.ONE_DASH_OPTIONS or self.is_work:
            return names
        return [single for name in names for single in _unbundled(name)]

    @property
    def is_setup(self) -> bool:
        only_looks = self.is_question or self.program in programs.SCAFFOLDING or self.program in programs.VIEWERS
        return not only_looks and bool(_SETUP.match(" ".join((self.program, *self.words[1:]))))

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
        return bool(PRIVATE_NAME.search(name)) or (signs_in and name.startswith(("-p", "-P", "-a")))

    def shown(self, name: str) -> str:
        """An option as it was typed, with its value unless that may be a secret."""
        value = "" if self.hides(name) else self.options[name]
        value = f"'{value}'" if " " in value else value
        return f"{name}{' ' if name in self.flags else '='}{value}".rstrip(" =")

    @property
    def has_effects(self) -> bool:
        """Whether it may change what later commands meet."""
        only_reports = self._invocation.only_looks or not programs.LOOKING_VERBS.isdisjoint(self.verbs)
        return not (only_reports or self.is_question or self.words[1:] == ["run"])

    @cached_property
    def changes_files(self) -> bool:
        written = [path for path in self.command.writes if not path.startswith(("/dev/", "/tmp/", "$TMP", "&"))]
        return bool(written or _CHANGES_FILES.match(" ".join((self.program, *self.words[1:]))))


class ShellCall:
    """One shell call and its outcome. It is parsed only if something asks."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @property
    def steps(self) -> list[CommandForm]:
        return _steps_of(self.record.target)

    @cached_property
    def work(self) -> list[CommandForm]:
        return [step for step in self.steps if step.is_work]

    @cached_property
    def causes(self) -> list[Cause]:
        return causes_of(self.record.error) if self.record.error else []

    @cached_property
    def subjects(self) -> set[str]:
        """The words that say what the line is about. Those that any line could have are left out."""
        line = re.sub(r"\bcd \S+|/dev/null|(?<!\S)--?[\w-]+", " ", self.record.target)
        return {word.strip("./") for word in re.findall(r"[\w./-]{3,}", line)} - programs.IDLE - {""}

    @property
    def only_looks(self) -> bool:
        return not any(step.has_effects or step.changes_files for step in self.steps)

    @property
    def went_wrong(self) -> bool:
        return self.record.outcome == "failed" or (self.record.outcome == "ok" and bool(self.record.error))


@lru_cache(maxsize=512)  # agents repeat their commands, and a session's last ones come again with each batch
def _steps_of(line: str) -> list[CommandForm]:
    steps, exported = [], dict[str, str]()
    for command in commands(line)[:STEP_LIMIT]:
        if command.program == "export":
            exported |= {name: value for name, _, value in (word.partition("=") for word in command.arguments)}
        if command.program:
            steps.append(CommandForm(command, exported))
    return steps


def _invocation(command: Command) -> Invocation:
    """A container's name is of the moment, so what runs in one stays among the arguments. A service's name lasts."""
    if command.program in programs.CONTAINER_TOOLS and "compose" not in command.arguments:
        return command.started[0]
    return command.invocation


def _verbs(invocation: Invocation) -> list[str]:
    """The first operand or two, where they name what the program is to do."""
    program = invocation.program
    if program in programs.WITHOUT_VERBS or program.startswith("python") or "." in program:
        return []
    option_before = {word: flag for flag, word in pairwise(invocation.words[:WORD_LIMIT]) if flag.startswith("-")}
    operands = (
        word for word in invocation.operands[: invocation.own] if not _WITH_VALUE.match(option_before.get(word, ""))
    )
    verbs = list(takewhile(_VERB.fullmatch, operands))[:2]
    has_two = program in programs.TWO_VERBS or not programs.VERBS_WITH_A_NAME.isdisjoint(verbs[:1])
    return verbs if has_two and verbs[:1] != ["api"] and option_before.keys().isdisjoint(verbs[1:]) else verbs[:1]


def _unbundled(flag: str) -> list[str]:
    letters = re.match(r"-([A-Za-z]+)", flag)
    return [f"-{letter}" for letter in letters[1]] if letters else [flag]


def are_rivals(old: CommandForm, new: CommandForm) -> bool:
    """Whether the programs do one job, or are two versions of one."""
    first, second = (re.sub(r"(?<=\d)\.\d+$", "", step.program) for step in (old, new))
    return programs.relation(first, second) is not None or (first == second and old.program != new.program)


def is_typo(typed: str, meant: str) -> bool:
    return typed != meant and sorted(typed) == sorted(meant)


def start_of(new: CommandForm, old: CommandForm) -> str:
    """What `new` puts before the arguments of `old`, if it ends with them all: `docker exec db psql` for `psql`."""
    count = len(old.words) - 1
    if not count or len(new.typed) <= count or new.typed[-count:] != old.words[1:]:
        return ""
    return " ".join((short_path(new.typed[0]), *new.typed[1:-count]))


def short_path(path: str) -> str:
    """Without the part that names this user or this checkout."""
    path = re.sub(r"^.*/(?=(?:\.?venv|node_modules)/)", "", path)
    return re.sub(r"^(?:/(?:Users|home)/[^/]+|/root|\$HOME)/", "~/", path)
