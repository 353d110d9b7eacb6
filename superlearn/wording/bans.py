"""The commands and files that a rule names, and the plainest bans. In any doubt there is no ban."""

import re
from itertools import takewhile
from typing import NamedTuple

from superlearn.live.base.sentences import clauses
from superlearn.live.shell import programs
from superlearn.live.shell.invocation import program_name
from superlearn.wording.claims import Claim, claims
from superlearn.wording.languages import in_english
from superlearn.wording.lexicon import CHOOSING, LIMITS, word_set

# As words of prose, or names of languages, these need more than their name to be a command.
_EVERYDAY = word_set("make just task go find code black mix node python py java bash sh fish nose swift dart gem tsx")
PLAIN_PROGRAMS = (programs.TOOLS - _EVERYDAY) | {"sudo"}
_RUNNING = word_set("run running execute")
_EDITING = word_set("edit editing modify modifying change touch touching")
_ARTICLES = word_set("the a an any bare plain")
_NO_ARGUMENT = LIMITS | _ARTICLES | word_set("and or with is are it that this my our your all by over instead please")
_GIT = {"commit": "git commit", "push": "git push", "force push": "git push --force"}
_BRANCH = re.compile(r"(?:to|on) (?:the )?(?:`?(main|master|develop|trunk)`?(?: branch)?|`?([\w/-]+)`? branch)")
_ARGUMENT = re.compile(r"[a-z\d.-][\w.:/=*-]*", re.ASCII)
_PATH = re.compile(r"[\w.*~@{},/-]*(?:/|\*|\.[a-z]\w{0,7}|/[\w.-]+/[\w.-]+)|\.[\w.-]+", re.ASCII)
_WHOLE_PATH = re.compile(
    r"(?:(?:any |the )?(?:files|anything) (?:in|under) )?(?:the )?(\S+)(?: file| folder| directory)?"
)
_CALL = re.compile(r"\.?[\w.]{3,}\(\)|console\.\w+")


class Ban(NamedTuple):
    commands: list[str]
    files: list[str]
    read: list[str]
    text: list[str]
    branches: list[str]


class Named(NamedTuple):
    """Each with whether its clause is negated."""

    commands: list[tuple[str, bool]]
    paths: list[tuple[str, bool]]


def plain_ban(action: str) -> Ban | None:
    """`pytest` can be banned beside a recommended `uv run pytest`: the matcher must spare what is `recommended`."""
    said = claims(action)
    refused = [claim for claim in said if not claim.wanted]
    before = takewhile(lambda claim: claim.wanted, said)
    if any(claim.setting for claim in said if claim.wanted) or not all(map(_is_choice, before)):
        return None
    ban, advised = Ban([], [], [], [], []), recommended(action)
    for claim in map(_as_one_path, refused):
        if not _add_git(claim, ban, is_alone=len(refused) == 1):
            if claim.setting:
                return None
            _add_things(claim, ban, advised)
    allowed = named("\n".join(" ".join(claim.thing) for claim in said if claim.wanted))
    spared = [name for name, _ in allowed.commands + allowed.paths]
    for items in ban[:4]:
        items[:] = [item for item in items if not any(_covers(item, name) for name in spared)]
    return ban if any(ban[:4]) else None


def recommended(action: str) -> list[str]:
    """The commands that the rule says to run or use."""
    choices = [claim for claim in claims(action) if claim.wanted and _is_choice(claim)]
    found = [_command(item, claim.verb in _RUNNING, takes_all=False) for claim in choices for item in _items(claim)]
    return list(dict.fromkeys(filter(None, found)))


def named(text: str) -> Named:
    """In backticks, or bare for a program of the table and for what has the shape of a path."""
    found = Named([], [])
    for clause in clauses(text if text.isascii() else in_english(text)):
        words, at = tuple(clause.typed), 0
        while at < len(words):
            follows_run = at > 0 and words[at - 1].lower() in _RUNNING
            command = _command(words[at:], follows_run, takes_all=False)
            if command:
                found.commands.append((command, clause.negated))
            elif path := _path(words[at]):
                found.paths.append((path, clause.negated))
            at += 1 if words[at].startswith("`") else len(command.split()) or 1
    return Named(list(dict.fromkeys(found.commands)), list(dict.fromkeys(found.paths)))


def _covers(banned: str, name: str) -> bool:
    return f"{name} ".startswith((f"{banned} ", f"{banned.rstrip('/')}/"))


def _is_choice(claim: Claim) -> bool:
    return claim.verb in CHOOSING | _RUNNING or len(claim.thing) == 1


def _items(claim: Claim) -> list[tuple[str, ...]]:
    """What its verb is about: two things in "use the X or Y"."""
    found: list[tuple[str, ...]] = [()]
    for word in claim.thing[claim.verb in CHOOSING | _RUNNING | _EDITING | {"read"} :]:
        if word in ("or", "and"):
            found.append(())
        elif found[-1] or word not in _ARTICLES:
            found[-1] += (word,)
    return [item for item in found if item]


def _as_one_path(claim: Claim) -> Claim:
    """To edit "files in gen/" or "the gen/ folder" is to edit `gen/`."""
    found = _WHOLE_PATH.fullmatch(" ".join((*claim.thing[1:], *claim.setting)))
    if not found or claim.verb not in {*_EDITING, "read"}:
        return claim
    is_folder = claim.setting and "/" in found[1] and not _path(found[1])  # "in src/gen" is no "input/output"
    return Claim(claim.wanted, (claim.verb, found[1] + "/" * bool(is_folder)))


def _add_git(claim: Claim, ban: Ban, *, is_alone: bool) -> bool:
    command = _GIT.get(" ".join(claim.thing).lower().replace("-", " "))
    place = _BRANCH.fullmatch(" ".join(claim.setting))
    if not command or (claim.setting and not place):
        return False
    if place and command == "git commit":
        if not is_alone:  # a page has one list of branches, which would limit its other bans too
            return False
        ban.branches.append(place[1] or place[2])
    ban.commands.append(f"{command} {place[1] or place[2]}" if place and "push" in command else command)
    return True


def _add_things(claim: Claim, ban: Ban, advised: list[str]) -> None:
    rivals = {rival for command in advised for rival in programs.rivals(command.split()[0])}
    for item in _items(claim):
        word = item[0].strip("`") if len(item) == 1 else ""
        if claim.verb in _EDITING or claim.verb == "read":
            (ban.read if claim.verb == "read" else ban.files).extend(filter(None, [word and _path(item[0])]))
        elif _CALL.fullmatch(word):
            ban.text.append(word.removesuffix(")"))
        elif word.startswith("--") and not advised:
            ban.commands.append(word)
        elif command := _command(item, claim.verb in _RUNNING or word in rivals, takes_all=True):
            ban.commands.append(command)


def _command(words: tuple[str, ...], is_run: bool, *, takes_all: bool) -> str:
    """The command that `words` open with. With `takes_all`, nothing may follow it."""
    if words[0].startswith("`"):
        taken, used = list(takewhile(lambda word: word[0] not in "<[…", words[0].strip("`$").split())), 1
        is_program = bool(taken and _ARGUMENT.fullmatch(taken[0])) and not taken[0].startswith("-")
        is_program = is_program and (
            is_run or program_name(taken[0]) in PLAIN_PROGRAMS or (len(taken) > 1 and _is_known(taken[0]))
        )
    else:
        if not _is_known(program := words[0].lower()):
            return ""
        arguments = takewhile(lambda word: _ARGUMENT.fullmatch(word) and word not in _NO_ARGUMENT, words[1:5])
        taken = [program, *arguments]
        used = len(taken)
        is_program = is_run or program in PLAIN_PROGRAMS or "".join(taken[1:2]).startswith("-")
    return " ".join(taken) if is_program and (used == len(words) or not takes_all) else ""


def _is_known(program: str) -> bool:
    return program.startswith("./") or (program in programs.KNOWN and program not in programs.SCAFFOLDING)


def _path(word: str) -> str:
    name = word.strip("`\"'").removeprefix("@").removeprefix("./")
    is_path = _PATH.fullmatch(name) or (word.startswith("`") and "/" in name and _ARGUMENT.fullmatch(name))
    is_prose = name in ("e.g", "i.e") or _CALL.fullmatch(name) or ".." in name or not name.strip("./*~")
    return name if is_path and not is_prose else ""
