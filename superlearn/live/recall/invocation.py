"""What a command does: its program, its verbs and its flags. Patterns and real commands go through the same code."""

from __future__ import annotations

from superlearn.live.recall.terms import terms

ANY_RUNNER = "*"
_MOST_ARGUMENTS = 40
_ALIASES = {"gradlew": "gradle", "mvnw": "mvn", "pip3": "pip", "python3": "python", "py.test": "pytest"}
_LAUNCHERS = ("npx", "bunx", "pnpx", "uvx", "python", "dotenv", "cross-env", "fvm", "xcrun", "xvfb-run")
_LAUNCHERS_BY_VERB = {
    "run": ("uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pipx", "conda", "pixi"),
    "exec": ("bundle", "pnpm", "npm", "yarn"),
    "dlx": ("pnpm", "yarn"),
    "artisan": ("php",),
}
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun", "deno", "composer", "turbo", "nx", "mise")
_TARGET_RUNNERS = ("make", "just", "task", "mvn", "gradle", "rake", "sbt", "xcodebuild", "fastlane", "tox", "nox")
_TOOLCHAINS = ("cargo", "go", "dotnet", "mix", "swift", "flutter", "dart", "zig", "bazel", "rails", "manage.py", "ng")
_INTERPRETERS = ("bash", "sh", "zsh", "node", "ruby", "tsx")


class Invocation:
    def __init__(self, program: str, arguments: list[str]) -> None:
        if program == "docker-compose":
            program, arguments = "docker", ["compose", *arguments]
        self.program = "python" if program.startswith("python3.") else _ALIASES.get(program, program)
        self.arguments = arguments[:_MOST_ARGUMENTS]
        self.flags = [word.partition("=")[0] for word in self.arguments if word.startswith("-")]
        self.operands = [word for word in self.arguments if word and word[0] not in "-+" and " " not in word]
        self._starts = self._verb_positions()
        self.verbs = [self.operands[at] for at in self._starts]

    def _verb_positions(self) -> list[int]:
        """The first operand, and the next too wherever one may be the value of a flag."""
        if self.program in _SCRIPT_RUNNERS:
            self.operands = ["install" if word == "i" else word for word in self.operands if word != "run"]
        if self.program in _TARGET_RUNNERS:
            return list(range(min(len(self.operands), 6)))
        pairs = zip(self.arguments, self.arguments[1:], strict=False)
        values = {word for flag, word in pairs if flag.startswith("-") and "=" not in flag}
        count = next((at for at, word in enumerate(self.operands[:4]) if word not in values), 3) + 1
        return list(range(min(count, len(self.operands))))

    def launched(self) -> Invocation | None:
        """The `pytest` of `uv run pytest`."""
        if not self.operands:
            return None
        first = self.operands[0]
        if self.program in _LAUNCHERS_BY_VERB.get(first, ()):
            return Invocation("npx", self.arguments[self.arguments.index(first) + 1 :]).launched()
        if self.program not in _LAUNCHERS + _INTERPRETERS:
            return None
        name = first.rpartition("/")[2].partition("@")[0]
        return Invocation(name, self.arguments[self.arguments.index(first) + 1 :])

    def keys(self) -> list[str]:
        """The names under which a pattern that fits may be kept."""
        is_runner = self.program in _SCRIPT_RUNNERS + _TARGET_RUNNERS + _TOOLCHAINS
        jobs = self.verbs if is_runner else [self.program] if "." in self.program else []
        return [
            self.program,
            *(f"{self.program} {verb}" for verb in self.verbs),
            *(f"{self.program} {verb.partition(':')[0]}" for verb in self.verbs if ":" in verb),
            *(f"{ANY_RUNNER} {term}" for job in jobs for term in terms(job)[:6]),
        ]

    def has(self, word: str) -> bool:
        """Whether a flag or an operand of a pattern is here. `-rf` is also `-f -r`, and `*` ends a prefix."""
        if word.startswith("-") and not word.startswith("--") and word not in self.flags:
            return set(word[1:]) <= set("".join(flag for flag in self.flags if not flag.startswith("--")))
        given = self.arguments + self.flags
        return any(each.startswith(word.rstrip("*")) for each in given) if word.endswith("*") else word in given
