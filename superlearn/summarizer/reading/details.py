"""Keeps those of an item's optional fields that the episode bears out. A stray one doesn't cost the lesson."""

import re

from superlearn.live.base.text import one_line
from superlearn.pages.page import Avoid, Lesson, Only
from superlearn.summarizer.reading.answer import Item
from superlearn.summarizer.reading.grounding import Grounds, names_in, occurs, words_of
from superlearn.summarizer.reading.phrases import UNWANTED

_MOST = 6
_EXCEPTION = re.compile(r"\b(?:unless|except|without|until|if|while)\b", re.IGNORECASE)


def lesson_from(item: Item, grounds: Grounds) -> Lesson:
    said = f"{grounds.spoken} {item.action}"
    around = f"{said} {grounds.calls}"
    reason = words_of(item.why)
    has_reason = len(reason & words_of(grounds.spoken)) * 2 >= len(reason) and _names_occur(item.why, said)
    return Lesson(
        action=one_line(item.action),
        trigger=one_line(item.trigger, 160) if _names_occur(item.trigger, around) else "",
        why=one_line(item.why, 400) if has_reason else "",
        source="user-stated",
        tags=["-".join(re.findall(r"\w+", tag.lower())) for tag in _short(item.tags, 30)[:4]],
        cues=_short(item.cues, 60),
        commands=[command for command in _short(item.commands) if _mentions(command.split()[:2], around)],
        files=[glob for glob in _short(item.files) if _mentions(re.findall(r"[^\W_]{2,}", glob), around)],
        errors=[error for error in _short(item.errors) if occurs(error, f"{grounds.typed} {grounds.output}")],
        only=Only(
            dir=[folder for folder in _short(item.only.dir) if occurs(folder.rstrip("/*"), grounds.spoken)],
            branch=[branch for branch in _short(item.only.branch) if occurs(branch, grounds.spoken)],
        ),
        avoid=_avoid(item, grounds),
    )


def _avoid(item: Item, grounds: Grounds) -> Avoid:
    """These will stop a call, so each must be what the action forbids, and no wider."""
    if _EXCEPTION.search(item.action):
        return Avoid()
    forbidden, source = " ; ".join(UNWANTED.findall(item.action)), f"{grounds.spoken} {grounds.calls}"
    flags = {name for name in names_in(forbidden) if name.startswith("-")}

    def is_forbidden(name: str) -> bool:
        return any(map(str.isalnum, name)) and occurs(name, forbidden) and occurs(name, source)

    def is_forbidden_command(command: str) -> bool:
        words = command.split()
        named = words[1:] if words[0] == "git" and words[1:] else words  # people say "stash" for `git stash`
        narrowed = any(span.startswith(f"{command} ") for span in re.findall(r"`([^`]+)`", forbidden))
        return all(map(is_forbidden, named)) and not narrowed and (not flags or bool(flags & set(words)))

    return Avoid(
        commands=list(filter(is_forbidden_command, _short(item.avoid.commands))),
        files=[glob for glob in _short(item.avoid.files) if is_forbidden(glob.strip("*/"))],
        read=[glob for glob in _short(item.avoid.read) if is_forbidden(glob.strip("*/"))],
        text=[text for text in _short(item.avoid.text) if f"`{text}" in forbidden and is_forbidden(text)],
    )


def _short(values: list[str], limit: int = 120) -> list[str]:
    return [line for line in map(one_line, values[:_MOST]) if 0 < len(line) <= limit]


def _mentions(words: list[str], text: str) -> bool:
    return any(occurs(word, text) for word in words)


def _names_occur(sentence: str, text: str) -> bool:
    return all(occurs(name, text) for name in names_in(sentence))
