"""What a command does: its program, its verbs and its flags. Patterns and real commands go through the same code."""

from __future__ import annotations

from superlearn.live.base.terms import terms
from superlearn.live.guard.arguments import Arguments

ANY_RUNNER = "*"
_MOST_ARGUMENTS = 40
_ALIASES = {"gradlew": "gradle", "mvnw": "mvn", "pip3": "pip", "python3": "python", "py.test": "pytest"}
_LAUNCHERS = "npx bunx pnpx uvx dotenv cross-env fvm xcrun xvfb-run python bash sh zsh node ruby php tsx"
_LAUNCHERS_BY_VERB = {"run": "uv poetry pipenv pdm hatch pipx", "exec": "bundle pnpm npm yarn", "dlx": "pnpm yarn"}
_SCRIPT_RUNNERS = "npm pnpm yarn bun deno composer turbo nx mise"
_TARGET_RUNNERS = "make just task mvn gradle rake sbt xcodebuild fastlane tox nox"
_NO_RUNNERS = "git gh glab docker podman kubectl helm aws gcloud az brew apt apt-get pip rm tar ssh curl pytest jest"
_READERS = (
    "ls cat head tail less wc grep egrep rg ag fd find tree pwd cd echo printf which type file stat du df ps sort "
    "uniq cut tr diff awk sed jq date whoami env printenv sleep true test [ mkdir touch cp mv open"
)
_READING_VERBS = (
    "status log logs diff show blame grep ls list ls-files ps view describe info rev-parse shortlog reflog help "
    "version tree why outdated search images inspect history whoami output metadata env "
    "--version --help --list --show-current"
)


def _is_among(word: str, words: str) -> bool:
    return f" {word} " in f" {words} "


class Invocation:
    def __init__(self, program: str, words: list[str]) -> None:
        if program == "docker-compose":
            program, words = "docker", ["compose", *words]
        self.program = "python" if program.startswith("python3.") else _ALIASES.get(program, program)
        self._words = words = words[:_MOST_ARGUMENTS]
        arguments = Arguments(self.program, words)
        self.flags = sorted(arguments.flags - {"--"})
        self.operands = [word for word in arguments.operands if word and " " not in word]
        if self.operands[1:] and self.operands[0] == "run" and _is_among(self.program, _SCRIPT_RUNNERS):
            del self.operands[0]
        self._values = {word for flag, word in zip(["", *words], words, strict=False) if _may_take_value(flag)}

    def verbs(self) -> list[str]:
        """The first operand, and the next too wherever one may be the value of a flag."""
        if _is_among(self.program, _TARGET_RUNNERS):
            return self.operands[:6]
        count = next((at for at, word in enumerate(self.operands[:4]) if word not in self._values), 3) + 1
        return self.operands[:count]

    def subcommands(self) -> list[str]:
        """The one or two words that say what is done, without paths and the values of flags."""
        return [word for word in self.operands if word not in self._values and "/" not in word and "." not in word][:2]

    def only_reads(self) -> bool:
        if _is_among(self.program, _READERS) or (self.program == "kubectl" and "get" in self.operands):
            return True
        if self.program == "git" and self.operands in (["branch"], ["tag"], ["remote"]):
            return True
        words = self.verbs() if _is_among(self.program, _SCRIPT_RUNNERS + " go cargo") else self.subcommands()
        return any(_is_among(word, _READING_VERBS) for word in words + self.flags)

    def launched(self) -> Invocation | None:
        """The `pytest` of `uv run pytest`."""
        first = next((word for word in self.operands if word in self._words), "")
        rest = self._words[self._words.index(first) + 1 :] if first else []
        if first in _LAUNCHERS_BY_VERB and _is_among(self.program, _LAUNCHERS_BY_VERB[first]):
            inner = Invocation("npx", rest)
            inner.operands = inner.verbs()[-1:] if "-m" not in rest[:1] else inner.operands
            return inner.launched()
        if first and _is_among(self.program, _LAUNCHERS):
            return Invocation(first.rpartition("/")[2].partition("@")[0], rest)
        return None

    def names(self) -> list[str]:
        """The names under which a pattern that fits may be kept."""
        verbs = self.verbs()
        if _is_among(self.program, _NO_RUNNERS) or _is_among(self.program, _READERS):
            jobs = []
        elif _is_among(self.program, f"{_SCRIPT_RUNNERS} {_TARGET_RUNNERS} go cargo"):
            jobs = [verb for verb in verbs if "/" not in verb]
        else:
            jobs = self.subcommands() + ([self.program] if "." in self.program else [])
        return [
            self.program,
            *(f"{self.program} {verb}" for verb in verbs),
            *(f"{self.program} {verb.partition(':')[0]}" for verb in verbs if ":" in verb),
            *(f"{ANY_RUNNER} {term}" for job in jobs for term in terms(job[:80])[:6]),
        ]

    def has(self, word: str) -> bool:
        """Whether a flag or an operand of a pattern is here. A `*` ends a prefix."""
        given = self.operands + self.flags
        return any(each.startswith(word.partition("*")[0]) for each in given) if "*" in word else word in given


def _may_take_value(word: str) -> bool:
    return word.startswith("-") and "=" not in word
