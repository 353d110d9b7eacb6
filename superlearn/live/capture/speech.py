"""Separates what a person typed from everything else that arrives as a prompt."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest

# A prompt that opens with one of these was written by the client, a skill or us.
MACHINE_OPENINGS = (
    *("<task-notification", "<agent-message", "<teammate-message", "<scheduled-task", "<command-name"),
    *("<command-message", "<command-args", "<local-command-", "<bash-input", "<bash-stdout", "<bash-stderr", "<skill"),
    *("[superlearn]", "[Request interrupted", "[SYSTEM NOTIFICATION", "Base directory for this skill:"),
    *("This session is being continued from a previous", "Caveat: The messages below were generated"),
    *("Stop hook feedback:", "---\nname:", "---\ndescription:", "---\nallowed-tools:", "---\nargument-hint:"),
)
# Blocks that the client puts around or between the person's words.
FOREIGN_TAGS = (
    *("pasted_content", "system-reminder", "system_instruction", "task-notification", "user-prompt-submit-hook"),
    *("ide_opened_file", "ide_selection", "ide_diagnostics", "local-command-caveat", "local-command-stdout"),
)
BLOCK_LIMIT = 1000
_LONGEST_BLOCK = 1 << 17
_SCHEDULED, _SCHEDULED_BYTES = "scheduled", 1 << 14


def own_words(prompt: str) -> str:
    """The part of `prompt` that the person typed; empty when there is none."""
    if _is_machine_text(prompt):
        return ""
    if "<" in prompt:
        for tag in FOREIGN_TAGS:
            prompt = _without_blocks(prompt, tag)
        prompt = _without_wrappers(prompt)
    return "" if _is_machine_text(prompt) else prompt.partition("\n[superlearn]")[0].strip()


def own_answers(answers: list[str], offered: list[str]) -> list[str]:
    """What the user typed in answer to questions. An option that they picked is the agent's wording."""
    for label in sorted(filter(None, offered), key=len, reverse=True):
        answers = [f", {answer}, ".replace(f", {label}, ", ", ").strip(", ") for answer in answers]
    return list(filter(None, answers))


def note_scheduled(store: Store, prompt: str) -> None:
    """The agent wrote this prompt for later. It will arrive with nothing to tell it from a typed one."""
    path = os.path.join(store.make("local"), _SCHEDULED)
    known = files.read(path, _SCHEDULED_BYTES, from_end=True)
    files.replace(path, known + f"{digest(*prompt.split())}\n".encode())


def was_scheduled(store: Store, prompt: str) -> bool:
    known = files.read(store.path("local", _SCHEDULED))
    return bool(known) and digest(*prompt.split()).encode() in known


def _without_wrappers(text: str) -> str:
    """Whatever its name, a closed tag that opens a line, or that no markup language has, is some program's block."""
    position = 0
    for _ in range(BLOCK_LIMIT):
        start = text.find("<", position)
        if start < 0:
            return text
        if tag := _block_tag(text, start):
            text = f"{text[:start]}\n{text[_block_end(text, tag, start) :]}"
        position = start + 1
    return text[:position]  # what lies past the limit can't be told from a block


def _block_tag(text: str, start: int) -> str:
    tag = "".join(text[start + 1 : start + 60].replace(">", " ").split()[:1])
    is_name = text[start + 1 : start + 2].isalpha() and tag.replace("-", "").replace("_", "").replace(":", "").isalnum()
    before = text[max(start - 80, 0) : start].rpartition("\n")[2]
    stands_out = not before.strip() or (not tag.isalnum() and not before.count("`") % 2)
    return tag if is_name and stands_out and text.find(f"</{tag}>", start, start + _LONGEST_BLOCK) > 0 else ""


def _is_machine_text(prompt: str) -> bool:
    opening = prompt.lstrip("\ufeff \t\r\n")[:200].replace("\r\n", "\n")
    if opening.startswith("<local-command-"):
        return not opening.startswith(("<local-command-caveat>", "<local-command-stdout>"))  # words can follow these
    return opening.startswith(MACHINE_OPENINGS) or _is_command(opening)


def _is_command(opening: str) -> bool:
    """`/name args`, but not a sentence that opens with a path such as `/tmp/build`."""
    name = opening.split(None, 1)[0][1:] if opening.startswith("/") else ""
    return name.isascii() and name.replace("-", "").replace("_", "").replace(":", "").isalnum()


def _without_blocks(text: str, tag: str) -> str:
    """A block that is never closed runs to the end, and so does the one past the limit."""
    kept, position = list[str](), 0
    for _ in range(BLOCK_LIMIT):
        start = text.find(f"<{tag}", position)
        if start < 0:
            return "\n".join([*kept, text[position:]])
        kept.append(text[position:start])
        position = _block_end(text, tag, start)
    return "\n".join(kept)


def _block_end(text: str, tag: str, start: int) -> int:
    """Pasted text can hold a closing tag of its own, so the last one before the next block counts."""
    closing = f"</{tag}"
    first = text.find(closing, start)
    if first < 0:
        return len(text)
    attributes = text[start + len(tag) + 1 : start + 100].partition(">")[0]
    if attributes and (own := text.find(f"{closing}{attributes}>", first, first + (1 << 16))) >= 0:
        return own + len(closing) + len(attributes) + 1
    following = text.find(f"<{tag}", first)
    last = text.rfind(closing, first, following if following >= 0 else len(text))
    return text.find(">", last) + 1 or len(text)
