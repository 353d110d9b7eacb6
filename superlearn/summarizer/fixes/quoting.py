"""A word that the shell changed before the program saw it."""

import re

from superlearn.summarizer.fixes.attempt import SHELL_TRIGGER, Attempt, Fix, code
from superlearn.summarizer.fixes.runs import Run

_MARKS = {"[": "square brackets", "(": "parentheses", "^": "a caret", "{": "braces", "#": "a hash sign"}
_SINGLE_QUOTED = re.compile(r""""[^"]*"|'([^']*)'""")


def quoted_pattern(attempt: Attempt) -> Fix | None:
    """An unmatched path is only a wrong guess. The lesson is a pattern that was meant for the program."""
    if attempt.kind != "glob":
        return None
    word = attempt.blamed
    old = next((step for step in attempt.failure.steps if word in step.typed), None)
    same = [step.command for step in attempt.retry.steps if old and step.program == old.program]
    quoted = [text for new in same for text, is_quoted in zip(new.arguments, new.quoted, strict=True) if is_quoted]
    bare = [text for new in same for text in new.arguments if text not in quoted and set(text) & set("*?[")]
    is_option = word.startswith("-") and "=" in word
    if not old or word in bare or not (same or (is_option and attempt.is_related())):
        return None
    if is_option:
        flag = word.partition("=")[0]
        action = f"Quote the pattern after {code(flag)}, or the shell expands it before {code(old.program)} sees it."
        return Fix(
            f"quote {flag} patterns",
            SHELL_TRIGGER,
            action,
            [f"{old.program} {flag}"],
            error=f"no matches found: {flag}",
        )
    if re.search(r"\?\w+=", word) and any("?" in text for text in quoted):
        action = "Quote a URL or API path that holds `?`, or the shell reads it as a file pattern."
        return Fix("quote urls with a query", SHELL_TRIGGER, action, [old.name], error="no matches found")
    if "[" in word and any("[" in text for text in quoted):
        return _quote("[")
    if word in quoted:
        action = f"Quote the patterns given to {code(old.name)}, or the shell expands them first."
        return Fix(f"quote {old.name} patterns", SHELL_TRIGGER, action, [old.name], error="no matches found")
    return None


def quoted_mark(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("syntax", "glob") or not attempt.is_same_job():
        return None
    old, new = attempt.lines
    if attempt.blamed.startswith("=") and _has_bare_equals(attempt.failure) and not _has_bare_equals(attempt.retry):
        action = "Quote a word that starts with `=`, such as the separator in `echo '==='`; zsh reads it as a command."
        return Fix("quote leading equals signs", SHELL_TRIGGER, action, error="== not found")
    for word in (word for word, is_quoted in _words(attempt.retry) if is_quoted or "\\" in new):
        mark = next((mark for mark in _MARKS if mark in word), "")
        if mark and re.search(rf"(?<!\S){re.escape(word)}(?!\S)", old) and f" {word}" not in new:
            return _quote(mark)
    return _quote("^") if "^" in attempt.blamed and attempt.blamed not in new and attempt.is_related() else None


def single_quotes(attempt: Attempt) -> Fix | None:
    """The program's own complaint says nothing of this: it saw the text after the shell had changed it."""
    old, new = attempt.lines
    is_misread = attempt.failure.record.error and (attempt.kind or attempt.nature != "circumstance")
    if not is_misread or attempt.edited or not attempt.is_rewrite():
        return None
    for text in re.findall(r'"([^"]*)"', old):
        found = re.search(r"(?<!\\)(?:\$\w+|`).{0,8}", text)
        if found and (f"\\{found[0]}" in new or _is_single_quoted(found[0], old, new)):
            action = "Put a script or text that holds `$` or backticks in single quotes; in double ones they expand."
            return Fix("single quotes around scripts", SHELL_TRIGGER, action)
    return None


def _is_single_quoted(piece: str, old: str, new: str) -> bool:
    before, after = (any(piece in text for text in _SINGLE_QUOTED.findall(line)) for line in (old, new))
    return after and not before


def _quote(mark: str) -> Fix:
    action = f"Quote an argument that holds {_MARKS[mark]}, or the shell reads it as a pattern."
    return Fix(f"quote {_MARKS[mark]}", SHELL_TRIGGER, action, error="no matches found" if mark != "(" else "")


def _words(run: Run) -> list[tuple[str, bool]]:
    return [pair for step in run.steps for pair in zip(step.command.arguments, step.command.quoted, strict=True)]


def _has_bare_equals(run: Run) -> bool:
    return any(word.startswith("=") and word != "=" and not is_quoted for word, is_quoted in _words(run))
