"""Command patterns, as people write them and as the cache keeps them."""

from functools import cache, lru_cache
from typing import NamedTuple

from superlearn.compiler.recall.subjects import Subject, thesaurus
from superlearn.live.base.terms import stem
from superlearn.live.recall.invocation import ANY_RUNNER, Invocation
from superlearn.live.shell.invocation import program_name

_TAKE_A_SCRIPT = ("python", "python3", "node", "bash", "sh")


class Pattern(NamedTuple):
    name: str  # the program and its verb
    needed: tuple[str, ...] = ()  # further operands and flags, in any position
    only_reads: bool = False


@lru_cache(maxsize=4096)
def parse(text: str) -> Pattern | None:
    words = [word for word in text.replace(":*", " ").split() if word[0] not in "<…" and word != "..."]
    while len(words) > 1 and ("=" in words[0] or words[0] == "sudo"):
        del words[0]
    if not words:
        return None
    if words[0] == ANY_RUNNER:
        return Pattern(f"{ANY_RUNNER} {stem(words[1])}") if words[1:] else None
    invocation = _invocation(words)
    verb = [word for word in invocation.operands[:1] if "*" not in word]
    needed = [*invocation.operands[len(verb) :], *invocation.flags]
    return Pattern(" ".join([invocation.program, *verb]), tuple(needed), invocation.only_reads())


def without_examples(words: list[str], *, flags: bool) -> str:
    """A command from a sentence, less the arguments that only stand for others."""
    program, *arguments = (word for word in words if not (word.startswith("--") and "=" in word and not flags))
    count = next((at for at, word in enumerate(arguments) if word != "-m" and not word[0].isalpha()), len(arguments))
    verbs = [word for word in arguments[:count][:3] if "/" not in word or program in _TAKE_A_SCRIPT]
    return " ".join([program, *verbs, *(word for word in arguments[count:] if flags and word.startswith("-"))])


def purposes(words: list[str]) -> list[Subject]:
    """What a command is for, as `cargo fmt` is for formatting."""
    return [subject for name in _invocation(words).names() for subject in _subjects_by_name().get(name, ())]


def _invocation(words: list[str]) -> Invocation:
    invocation = Invocation(program_name(words[0]), [word for word in words[1:] if word != "*"])
    return invocation.launched() or invocation


@cache
def _subjects_by_name() -> dict[str, list[Subject]]:
    found: dict[str, list[Subject]] = {}
    for subject in thesaurus().subjects.values():
        for pattern in map(parse, subject.commands if subject.has_rivals else ()):
            if pattern and not pattern.needed:
                found.setdefault(pattern.name, []).append(subject)
    return found
