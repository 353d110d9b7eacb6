"""A page's `avoid` as checks, so that there is one engine. With no model, a plain ban is read from its Action."""

import re
from typing import TypeVar

from superlearn.live.base.globs import PATTERN_LIMIT
from superlearn.live.guard.code_text import library_of
from superlearn.live.guard.commands import parts_of
from superlearn.live.shell import programs
from superlearn.live.shell.lines import Command, commands
from superlearn.pages.checks import MOST_ALTERNATIVES, Check, Pattern
from superlearn.pages.page import Avoid, Lesson
from superlearn.wording.bans import plain_ban, recommended

_ONLY_BY_PLAIN_NAME = re.compile(r"\b(?:bare|plain|directly|system|global)\b", re.IGNORECASE)

AnyLesson = TypeVar("AnyLesson", bound=Lesson)


class AvoidPattern(Pattern):
    """With the two keys that only `avoid` has; see `superlearn.live.guard.checks.Pattern`."""

    code: list[str] = []  # noqa: RUF012
    bare: bool = False

    def in_words(self, *, most: int = 6) -> str:
        if not self.code:
            return super().in_words(most=most) + " directly" * self.bare
        where = "" if self.edit == ["*"] else f" in {', '.join(self.edit[:most])}"
        return " or ".join(f"write `{text}`" for text in self.code[:most]) + where


def with_plain_ban(lesson: AnyLesson) -> AnyLesson:
    ban = None if lesson.avoid else plain_ban(lesson.action)
    if not ban:
        return lesson
    only = lesson.only.model_copy(update={"branch": lesson.only.branch or ban.branches})
    avoid = Avoid(commands=ban.commands, files=ban.files, read=ban.read, text=ban.text)
    return lesson.model_copy(update={"avoid": avoid, "only": only})


def avoid_checks(lesson: Lesson) -> list[Check]:
    avoid = {
        kind: [each for each in items[:MOST_ALTERNATIVES] if len(each) <= PATTERN_LIMIT] for kind, items in lesson.avoid
    }
    keys = {"tools": "tool", "files": "edit", "read": "read"}
    patterns = [Pattern.model_validate({key: avoid[kind]}) for kind, key in keys.items() if avoid[kind]]
    if avoid["text"]:
        patterns.append(AvoidPattern(edit=lesson.files[:MOST_ALTERNATIVES] or ["*"], code=avoid["text"]))
    # A library that no file may import is not to be installed either.
    for library in filter(None, map(library_of, [] if lesson.files or lesson.only.dir else avoid["text"])):
        patterns.append(Pattern(run=[f"{installer} {library}" for installer in programs.INSTALLERS]))
    checks = [_command_ban(avoid["commands"], lesson.action)] if avoid["commands"] else []
    return checks + [Check(when=[pattern]) for pattern in patterns]


def stopped_fixes(lesson: Lesson) -> list[str]:
    """The commands that it recommends and bans alike."""
    advised = _advised(lesson.action) if lesson.avoid.commands and not lesson.only.branch else {}
    return [
        text
        for text, fix in advised.items()
        if _is_banned(fix, lesson.avoid.commands) and not _way_of(fix, lesson.avoid.commands)
    ]


def _command_ban(banned: list[str], action: str) -> Check:
    """It spares the ways of starting a program that the rule recommends, as `uv run pytest` is beside `pytest`."""
    advised = _advised(action).values()
    ways = [_way_of(fix, banned) for fix in advised if _is_banned(fix, banned)]
    launchers = [
        fix.program
        for fix in advised
        if programs.LAUNCHERS.get(fix.program, "").startswith("run") and fix.arguments in ([], ["run"], ["exec"])
    ]
    spared = [way for way in (*ways, *launchers) if way and way not in {text.split()[0] for text in banned}]
    bare = bool(_ONLY_BY_PLAIN_NAME.search(action)) or any(way.removesuffix("3") in banned for way in ways)
    return Check(
        when=[AvoidPattern(run=banned, bare=bare)], unless=[Pattern(run=spared)] if spared and not bare else []
    )


def _advised(action: str) -> dict[str, Command]:
    return {text: found[0] for text in recommended(action) if (found := commands(text))}


def _is_banned(fix: Command, banned: list[str]) -> bool:
    return any(parts and all(part.fits(fix, []) for part in parts) for parts in map(parts_of, banned))


def _way_of(fix: Command, banned: list[str]) -> str:
    """How it starts the banned program, unless that is by the very name that is banned."""
    names = {part.wanted.path for text in banned for part in parts_of(text)}
    return "" if fix.path in names else " ".join([*fix.invocation.runner, fix.invocation.path])
