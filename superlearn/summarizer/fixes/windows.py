"""Windows habits that a POSIX shell reads otherwise."""

import re

from superlearn.summarizer.fixes.attempt import SHELL_TRIGGER, Attempt, Fix, code, running

_DRIVE_WITH_BACKSLASH = re.compile(r"""(?<![\w"'])[A-Za-z]:\\\w""")
_DRIVE_READABLE = re.compile(r"""["'][A-Za-z]:\\|\b[A-Za-z]:/|(?<!\S)["']?/(?:mnt/)?[a-z]/""")
_CMD_SYNTAX = re.compile(
    r"(?:^|[;&|] *)(cd /d(?= \S+:)|(?:dir|del|rmdir|copy|timeout) /[a-z](?= )|if (?:not )?exist\b)"
)


def windows_path(attempt: Attempt) -> Fix | None:
    old, new = attempt.lines
    if attempt.kind not in ("path", "program", "usage", "syntax") or not attempt.is_same_job():
        return None
    if _DRIVE_WITH_BACKSLASH.search(old) and not _DRIVE_WITH_BACKSLASH.search(new) and _DRIVE_READABLE.search(new):
        action = "Quote Windows paths or write them with forward slashes; this shell drops bare backslashes."
        return Fix("windows paths in the shell", SHELL_TRIGGER, action)
    return None


def cmd_syntax(attempt: Attempt) -> Fix | None:
    old, new = attempt.lines
    found = _CMD_SYNTAX.search(old)
    if not found or _CMD_SYNTAX.search(new) or not attempt.failure.record.error or not attempt.is_related():
        return None
    action = f"Write POSIX commands; this shell is not cmd.exe, and fails on {code(found[1])}."
    return Fix("shell is not cmd", SHELL_TRIGGER, action, [found[1]])


def doubled_slash(attempt: Attempt) -> Fix | None:
    for old, new in attempt.changed_pairs():
        if old.program == new.program and any(word[:1] == "/" and f"/{word}" in new.operands for word in old.operands):
            action = f"Double the slash of each switch of {code(old.program)}, or this shell turns it into a path."
            return Fix("double the slash of windows switches", running(old), action, [old.program])
    return None
