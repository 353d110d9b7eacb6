"""Tells a command's operands from its flags and their values, and knows the short names of both."""

from __future__ import annotations

from superlearn.live.shell.lines import Command

# Flags that take a value when they stand before the verb, as in `git -C web push`.
_LEADING_WITH_VALUE = (
    *("-C", "-c", "-F", "-H", "-R", "-f", "-n", "-p", "-w", "--prefix", "--filter", "--cwd", "--dir", "--directory"),
    *("--workspace", "--project", "--namespace", "--context", "--profile", "--region", "--git-dir", "--work-tree"),
    *("--file", "--repo", "--config", "--python", "--registry", "--loglevel"),
)
_WITH_PROSE = ("--message", "--title", "--body", "--grep", "--author", "--notes", "--label", "--description")
_FOLDER_FLAGS = {"git": "-C", "make": "-C", "npm": "--prefix", "pnpm": "-C --dir", "yarn": "--cwd", "uv": "--directory"}
_ONE_DASH_PROGRAMS = ("find", "go", "java", "javac", "terraform", "tofu", "xcodebuild", "ffmpeg", "gcc", "clang")

SAME_VERBS = {
    "npm": {"i": "install", "add": "install", "t": "test", "rm": "uninstall", "remove": "uninstall"},
    "pnpm": {"i": "install", "t": "test", "rm": "remove"},
    "bun": {"i": "install", "rm": "remove"},
    "cargo": {"b": "build", "t": "test", "r": "run", "c": "check"},
}
_SAME_FLAGS = {
    "rm": {"-R": "-r", "--recursive": "-r", "--force": "-f"},
    "git add": {"-A": "--all", "-f": "--force"},
    "git clean": {"-f": "--force"},
    "git commit": {"-n": "--no-verify", "-a": "--all"},
    "git push": {"-f": "--force", "-d": "--delete"},
    "git rebase": {"-i": "--interactive"},
    "npm install": {"-g": "--global"},
    "sed": {"--in-place": "-i"},
}


class Arguments:
    def __init__(self, program: str, words: list[str]) -> None:
        self.operands: list[str] = []
        self.flags: set[str] = set()  # a cluster is split up, and `--a=b` is there with and without its value
        self.own = len(words)  # how many operands stand before `--`
        skip = False
        for at, word in enumerate(words):
            if skip:
                skip = False
            elif word == "--":
                self.flags.add(word)
                self.own = len(self.operands)
                self.operands += words[at + 1 :]
                break
            elif word.startswith("-") and len(word) > 1:
                self.flags.update(_spelled_out(program, word))
                skip = self._takes_value(program, word, words[at + 1 : at + 2])
            elif self.operands or not word.startswith("+") or program not in ("cargo", "rustup"):
                self.operands.append(word)
        self._use_full_names(program)

    def _takes_value(self, program: str, flag: str, following: list[str]) -> bool:
        if flag in _WITH_PROSE or (program in ("git", "gh") and flag[1] != "-" and flag.endswith("m")):
            return True
        has_verbs = program in (*SAME_VERBS, *_FOLDER_FLAGS, "gh", "docker", "kubectl", "helm", "aws", "pip", "poetry")
        is_switch = (program, flag) in (("pnpm", "-w"), ("git", "-p"), ("make", "-n"), ("npm", "-f"))
        leading = has_verbs and self.operands in ([], ["compose"]) and not is_switch
        return leading and flag in _LEADING_WITH_VALUE and not "".join(following).startswith("-")

    def _use_full_names(self, program: str) -> None:
        verb = self.operands[0] if self.operands else ""
        if verb in SAME_VERBS.get(program, ()):
            verb = self.operands[0] = SAME_VERBS[program][verb]
        same = _SAME_FLAGS.get(program) or _SAME_FLAGS.get(f"{program} {verb}", {})
        self.flags = {same.get(flag, flag) for flag in self.flags}


def _spelled_out(program: str, flag: str) -> list[str]:
    if flag.startswith("--") or program in _ONE_DASH_PROGRAMS:
        return [flag, flag.partition("=")[0]]
    letters = []
    for letter in flag[1:]:
        if not letter.isalnum():
            break
        letters.append(f"-{letter}")
        if letter == "m" and program == "git":
            break  # the rest is the message
    return letters


def folder_option(command: Command) -> str:
    """The folder that a flag such as `git -C` makes the command work in."""
    flags, words = _FOLDER_FLAGS.get(command.program, "").split(), command.arguments
    words = words[:2] if command.program == "git" else words
    for at, word in enumerate(words if flags else ()):
        name, equals, value = word.partition("=")
        if name in flags:
            return value if equals else "".join(words[at + 1 : at + 2])
    return ""


def branch_after(command: Command, branch: str) -> str:
    if command.program != "git":
        return branch
    arguments = Arguments("git", command.arguments)
    if arguments.operands[:1] not in (["checkout"], ["switch"]) or "--" in arguments.flags:
        return branch
    target = "".join(arguments.operands[1:2])
    return branch if target in ("", ".") else target


def pushed_branches(arguments: Arguments, branch: str) -> list[str]:
    """The branches that a `git push` on `branch` writes to."""
    named = [spec.rpartition(":")[2].lstrip("+").removeprefix("refs/heads/") for spec in arguments.operands[2:]]
    return [branch if name == "HEAD" else name for name in named] or ([] if "--tags" in arguments.flags else [branch])
