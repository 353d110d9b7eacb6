"""Derives a lesson's `avoid` and `only` from the user's words, and from the call that they corrected."""

import re

from superlearn.compiler.guards import vocabulary
from superlearn.compiler.guards.clauses import Reading, read_rule
from superlearn.compiler.guards.fixes import matched_fix, recommended
from superlearn.compiler.guards.libraries import is_also_recommended
from superlearn.compiler.guards.prohibitions import read_prohibition
from superlearn.live.base.event import EDIT_TOOLS, SHELL_TOOLS
from superlearn.live.guard.arguments import Arguments
from superlearn.live.guard.imports import library_of
from superlearn.live.guard.objections import filing_words
from superlearn.live.guard.patterns import invocations
from superlearn.live.guard.touched import touched
from superlearn.live.shell.lines import Command, commands
from superlearn.pages.candidate import Candidate
from superlearn.pages.page import Avoid, Only

_NOT_THE_USERS_WORDS = ("fix", "observed")
_THAT_COMMAND = re.compile(r"(?:do|run|use) (?:that|this|it)(?: command)?", re.IGNORECASE)
_THAT_FILE = re.compile(r"(?:edit|modify|change|touch) (?:that|this) file", re.IGNORECASE)
_READING_THAT = re.compile(r"(?:read|open|cat|print|look at) (?:that|this) file", re.IGNORECASE)
_THE_SERVER = re.compile(r"(?:re)?(?:start|run|launch)(?:n?ing)? (?:the|a|another) dev(?:elopment)? server", re.I)
_SERVING = ("dev", "serve", "runserver")


def with_guard(candidate: Candidate) -> Candidate:
    """What is already filled in stays. Where the words leave doubt there is no guard."""
    if candidate.avoid or candidate.evidence.kind in _NOT_THE_USERS_WORDS:
        return candidate
    ran = commands(candidate.corrected_target) if candidate.corrected_tool in SHELL_TOOLS else []
    known = vocabulary.PROGRAMS | {command.program for command in ran}
    avoid, only = stated_guard(candidate.action, known)
    if not avoid and not read_rule(candidate.action).conditional:
        avoid, only = _from_quote(candidate, known)
        avoid = avoid or _from_corrected_call(candidate, ran, known)
    if not avoid:
        return candidate
    only = only.model_copy(update={key: value for key, value in candidate.only if value})
    return candidate.model_copy(update={"avoid": avoid, "only": only})


def stated_guard(rule: str, known: frozenset[str] = vocabulary.PROGRAMS) -> tuple[Avoid, Only]:
    """A page has one `only`, so of prohibitions that hold in different places, the general ones are kept."""
    found = [read_prohibition(prohibition, known) for prohibition in read_rule(rule).forbidden]
    found = [(avoid, only) for avoid, only in found if avoid]
    only = found[0][1] if found and all(place == found[0][1] for _, place in found) else Only()
    items = {
        key: [item for avoid, place in found if place == only for item in getattr(avoid, key)] for key, _ in Avoid()
    }
    items["commands"] = [pattern for pattern in items["commands"] if not matched_fix(pattern, rule)]
    items["text"] = [
        text for text in items["text"] if not ((name := library_of(text)) and is_also_recommended(name, rule))
    ]
    avoid = Avoid(**items)
    return avoid, only if avoid else Only()


def _from_quote(candidate: Candidate, known: frozenset[str]) -> tuple[Avoid, Only]:
    """A prompt can hold several rules, so its words count only for what this lesson is about."""
    avoid, only = stated_guard(candidate.evidence.quote, known)
    said = set(filing_words(candidate.action.lower()))
    advised = [fix.split()[0] for fix in recommended(candidate.action)]

    def is_its_own(key: str, item: str) -> bool:
        rival = any(vocabulary.are_rivals(item.split()[0], program) for program in advised)
        named = set(filing_words(item.lower())) - {"git", "import"} <= said
        return (named or rival) and not (key == "commands" and matched_fix(item, candidate.action))

    avoid = Avoid(**{key: [item for item in items if is_its_own(key, item)] for key, items in avoid})
    return avoid, only if avoid else Only()


def _from_corrected_call(candidate: Candidate, ran: list[Command], known: frozenset[str]) -> Avoid:
    said = read_rule(candidate.evidence.quote or candidate.action)
    if said.conditional or not candidate.corrected_target:
        return Avoid()
    if candidate.corrected_tool in EDIT_TOOLS and _forbids(said, _THAT_FILE):
        return Avoid(files=[] if candidate.corrected_target.startswith("/") else [f"/{candidate.corrected_target}"])
    if _forbids(said, _READING_THAT):
        read = [path for command in ran for kind, path in touched(command) if kind == "read"]
        read = [candidate.corrected_target] if candidate.corrected_tool == "Read" else read
        return Avoid(read=[path.removeprefix("./") for path in read if len(read) == 1 and ".." not in path])
    if _forbids(said, _THE_SERVER):
        return Avoid(commands=[pattern for command in ran if (pattern := _as_server(command))])
    fixes = [fix for text in recommended(candidate.action) for fix in commands(text)]
    if any(re.search(r"\b(?:for|in|on|to)\b", advice.removeprefix("switch to")) for advice in said.advised):
        fixes = []
    patterns = [pattern for command in ran for fix in fixes if (pattern := _replaced_by(fix, command))]
    acting = [command for command in ran if command.program != "cd"]
    if not patterns and len(acting) == 1 and _forbids(said, _THAT_COMMAND):
        patterns = [outline for outline in map(_outline, acting) if " " in outline]
    return Avoid(commands=[pattern for pattern in patterns if not matched_fix(pattern, candidate.action)])


def _forbids(reading: Reading, what: re.Pattern[str]) -> bool:
    return any(what.fullmatch(prohibition.words) for prohibition in reading.forbidden)


def _replaced_by(fix: Command, command: Command) -> str:
    """The pattern for `command`, if `fix` is another program for its job or another way to start it."""
    if fix.path == command.path:
        return ""
    started = [each.program for each in invocations(fix)]
    for each in reversed(invocations(command)):
        if each.program in started or vocabulary.are_rivals(each.program, fix.program):
            verb = Arguments(each.program, each.words).operands[:1]
            return " ".join([each.program, *(word for word in verb if word in vocabulary.SUBCOMMANDS)])
    return ""


def _as_server(command: Command) -> str:
    """The command up to the word that starts a development server, if it has one."""
    operands = Arguments(command.program, command.arguments).operands[:2]
    is_runner = command.program in vocabulary.PROGRAMS - {"git", "gh", "cd", "ls", "cat", "grep", "rg", "find", "rm"}
    end = next((at + 1 for at, word in enumerate(operands) if word in _SERVING), 0)
    return " ".join([command.program, *operands[:end]]) if end and is_runner else ""


def _outline(command: Command) -> str:
    """A command without the names that differ from one call to the next."""
    operands = Arguments(command.program, command.arguments).operands[:2]
    verbs = operands[: next((at for at, word in enumerate(operands) if word not in vocabulary.SUBCOMMANDS), None)]
    flags = [word for word in command.arguments if re.fullmatch(r"--?[A-Za-z][\w-]*", word) and word != "-m"]
    return " ".join([command.program, *verbs, *flags])
