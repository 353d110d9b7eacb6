"""Turns one prohibition into what to avoid and where. An unknown word could narrow it, so it gives nothing."""

import re

from superlearn.compiler.guards import things, vocabulary
from superlearn.compiler.guards.clauses import Prohibition, shown
from superlearn.compiler.guards.libraries import library_in
from superlearn.pages.page import Avoid, Only

_VERB = re.compile(
    r"(?:(?P<run>run(?:ning)?|execut(?:e|ing)|invok(?:e|ing))|(?P<use>us(?:e|ing)|call(?:ing)?|pass(?:ing)?|with|do)"
    r"|(?P<edit>(?:hand-)?edit(?:ing)?|modify(?:ing)?|chang(?:e|ing)|touch(?:ing)?|overwrit(?:e|ing)|alter(?:ing)?"
    r"|updat(?:e|ing)|writ(?:e|ing) (?:to|into))|(?P<delete>delet(?:e|ing))"
    r"|(?P<read>read(?:ing)?|open(?:ing)?|cat|print|view(?:ing)?|look(?:ing)? (?:at|in|into|inside)|access(?:ing)?)"
    r"|(?P<load>import(?:ing)?(?: from)?|install(?:ing)?|introduc(?:e|ing)|depend on|pull in)"
    r"|(?P<write>add(?:ing)?|writ(?:e|ing)|leav(?:e|ing)|put(?:ting)?))(?:, or |, | or | and |/| )(?!statement)",
    re.IGNORECASE,
)
_GIT_ACT = re.compile(
    r"(?:git )?(?:(?P<force>force[- ]push)|(?P<verb>commit|push|rebas|amend|stash))(?:e|ing|ting|es|s)?"
    r"(?: (?:code|changes|anything|commits))?(?: (?:with|using) `?(?P<flag>--?[\w-]+)`?)?",
    re.IGNORECASE,
)
_BRANCH = re.compile(r" (?:to|on|onto|into) (?:the )?(\S+?(?: or \S+?)?)( branch(?:es)?)?$", re.IGNORECASE)
_FOLDER = re.compile(r"(?:^| )(?:in|under|inside|within) (?:the )?(\S+(?: (?:folder|directory|dir))?)(?=,|:| |$)", re.I)
_LIST = re.compile(r",? (?:or|and|nor) |, ", re.IGNORECASE)
_PLAIN_LEAD = re.compile(
    r"(?:(?:no|nope|wait|stop|ok|okay|and|also|but|again|important|note|rule|critical|always|only|just|we|you|should"
    r"|must|I|said|told|use|run|prefer)\b[ ,:]*)*",
    re.IGNORECASE,
)
_NARROWING = re.compile(r"\b(?:for|in|on|to|inside|under|within)\b", re.IGNORECASE)


def read_prohibition(prohibition: Prohibition, known: frozenset[str]) -> tuple[Avoid, Only]:
    only, words = Only(), prohibition.words
    lead = _take_folder(prohibition.lead, only)
    if _NARROWING.search(re.sub(r"`[^`]*`|(?:switch|stick) (?:to|with)", "", lead)) or not _is_plain(lead, prohibition):
        return Avoid(), Only()
    verbs = set()
    while verb := _VERB.match(words):
        verbs.add(verb.lastgroup or "")
        words = words[verb.end() :]
    if not verbs and prohibition.advice.lower().startswith(("edit", "change", "read")):
        verbs = {"read" if prohibition.advice.lower().startswith("read") else "edit"}
    if verbs & {"edit", "read", "delete"}:
        return _for_paths([path for item in _LIST.split(words) for path in things.paths_in(item)], verbs), only
    words, branches = _take_branches(_take_folder(words, only))
    items, avoid = _LIST.split(words), Avoid()
    if not _is_understood(items[-1], known) and _NARROWING.search(items[-1]):
        return Avoid(), Only()  # "npm or yarn for releases" narrows both
    for item in items:
        _add(avoid, item, verbs, prohibition, known)
    if branches and avoid.commands and all(command.startswith("git push") for command in avoid.commands):
        avoid.commands = [f"{command} {branch}" for command in avoid.commands for branch in branches]
    else:
        only.branch = branches
    return avoid, only


def advised_commands(advice: str, known: frozenset[str]) -> list[str]:
    words = re.sub(r"(?i)^(?:use|run|prefer|call|try|switch to|stick to|stick with) ", "", advice)
    sure = advice.lower().startswith("run")
    commands = [things.command_in(item, known=known, sure=sure or _is_alone(item))[0] for item in _LIST.split(words)]
    return [command for command in commands if command]


def _for_paths(paths: list[str], verbs: set[str]) -> Avoid:
    """What only must not be deleted may still be edited."""
    avoid = Avoid(files=paths if "edit" in verbs else [], read=paths if "read" in verbs else [])
    if "delete" in verbs and "edit" not in verbs:
        plain = [path for path in paths if " " not in path]
        avoid.commands = [f"rm {path}" for path in plain] + [f"rm {path}*" for path in plain if path.endswith("/")]
    return avoid


def _is_alone(item: str) -> bool:
    return re.fullmatch(r"\w+(?: instead)?", item) is not None


def _is_plain(lead: str, prohibition: Prohibition) -> bool:
    """Whether the words before a prohibition leave it general: advice, one name or filler."""
    opening = _PLAIN_LEAD.match(lead)
    rest = lead[opening.end() if opening else 0 :]
    return (bool(prohibition.advice) and "," not in rest) or (rest.isascii() and " " not in rest)


def _is_understood(item: str, known: frozenset[str]) -> bool:
    command, rest = things.command_in(item, known=known, sure=True)
    return bool(command) and not rest


def _add(avoid: Avoid, item: str, verbs: set[str], prohibition: Prohibition, known: frozenset[str]) -> None:
    advised = [command.split()[0].rpartition("/")[2] for command in advised_commands(prohibition.advice, known)]
    name = shown("".join(things.without_articles(item).split()[:1])).partition(" ")[0]
    paired = any(name == program or vocabulary.are_rivals(name, program) for program in advised)
    sure = paired or "run" in verbs or name in " ".join(prohibition.advice.replace("`", "").split()[2:]).split()
    command, rest = things.command_in(item, known=known, sure=sure)
    is_used = bool(verbs & {"use", "load"})
    if act := _GIT_ACT.fullmatch(item):
        avoid.commands.append(_git_command(act))
    elif (kept_out := re.fullmatch(r"commit(?:ting)? (.+)", item)) and (paths := things.paths_in(kept_out[1])):
        avoid.commands += [f"git add {path}" for path in paths if " " not in path]
    elif name in vocabulary.TOOLS or (name.startswith("mcp__") and " " not in item):
        avoid.tools += [name] if item.removesuffix(" tool").strip("`").endswith(name) else []
    elif (
        command
        and not verbs & {"write", "load"}
        and rest.lower() in ("", "command", "commands", "flag", "option", "cli")
    ):
        avoid.commands += _with_program(command, prohibition, known)
    elif "run" not in verbs and (library := library_in(item, is_used=is_used, advice=prohibition.advice)):
        avoid.text.append(f"import {library}")
    elif not verbs & {"run", "load"} and (code := things.code_in(item)):
        avoid.text.append(code)


def _git_command(act: re.Match[str]) -> str:
    verb = (act["verb"] or "").lower()
    words = {"": "push --force", "rebas": "rebase", "amend": "commit --amend"}.get(verb, verb)
    return f"git {words} {act['flag'] or ''}".rstrip()


def _with_program(command: str, prohibition: Prohibition, known: frozenset[str]) -> list[str]:
    """A flag on its own belongs to the command that is advised. With none, only a telling flag stands alone."""
    if not command.startswith("-"):
        return [command]
    for advised in advised_commands(prohibition.advice, known):
        if stem := advised.partition(" -")[0] if not advised.startswith("-") else "":
            return [f"{stem} {command}"]
    if command == "--force" and "--force-with-lease" in prohibition.advice:
        return ["git push --force"]
    return [command] if command.startswith("--") and not prohibition.advice else []


def _take_folder(words: str, only: Only) -> str:
    for match in _FOLDER.finditer(words):
        name = match[1].rstrip(",:")
        folders = [
            path.removesuffix("**").rstrip("/") for path in things.paths_in(name) if not things.is_file_name(path)
        ]
        if folders and not set(folders[0]) & set("*?{~"):
            only.dir = folders
            return f"{words[: match.start()]}{words[match.start(1) + len(name) :]}".strip(" ,:")
    return words


def _take_branches(words: str) -> tuple[str, list[str]]:
    match = _BRANCH.search(words)
    names = [shown(name) for name in match[1].split(" or ")] if match else []
    names = ["main", "master"] if names in (["main/master"], ["master/main"], ["default"]) else names
    vague = {"this", "that", "my", "a", "current", "shared", "other", "protected", "remote", "feature", "any"}
    if match and all(name in vocabulary.BRANCHES or (match[2] and name not in vague) for name in names):
        return words[: match.start()], names
    return words, []
