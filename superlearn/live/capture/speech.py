"""Separates what a person typed from everything else that arrives as a prompt."""

from __future__ import annotations

# A prompt that opens with one of these was written by the client, a skill or us.
MACHINE_OPENINGS = (
    *("<task-notification", "<teammate-message", "<scheduled-task", "<command-name", "<command-message"),
    *("<command-args", "<local-command-", "<bash-input", "<bash-stdout", "<bash-stderr", "<skill"),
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


def own_words(prompt: str) -> str:
    """The part of `prompt` that the person typed; empty when there is none."""
    if _is_machine_text(prompt):
        return ""
    for tag in FOREIGN_TAGS if "<" in prompt else ():
        prompt = _without_blocks(prompt, tag)
    return "" if _is_machine_text(prompt) else prompt.partition("\n[superlearn]")[0].strip()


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
