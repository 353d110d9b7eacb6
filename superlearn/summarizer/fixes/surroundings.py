"""The same command with a variable set or unset."""

import re

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running

_INCIDENTAL_VARIABLE = re.compile(r"\w*(?:DEBUG|VERBOSE|BACKTRACE|LOG|COLOR|UPDATE|TRACE)\w*")


def added_variable(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("setup", "program", "usage", "") or attempt.edit_may_explain:
        return None
    for old, new in attempt.work_pairs():
        added = [name for name, value in new.variables.items() if old.variables.get(name) != value]
        added = [name for name in added if not _INCIDENTAL_VARIABLE.fullmatch(name)]
        if 0 < len(added) <= 3 and old.name == new.name and (attempt.kind or old.operands == new.operands):
            settings = " and ".join(_setting(name, new.variables[name]) for name in added)
            action = f"Set {settings} for {code(old.launch)}{attempt.condition}."
            return Fix(f"{old.name} needs {added[0]}", running(old), action, [old.name])
    return None


def removed_variable(attempt: Attempt) -> Fix | None:
    removal = re.compile(r"\b(?:unset|env -u) ([A-Z][A-Z0-9_]+)|\b([A-Z][A-Z0-9_]+)=(?:\"\"|'')? ")
    found = removal.search(attempt.retry.record.target)
    if not found or attempt.edited or attempt.kind not in ("setup", "") or found[0] in attempt.failure.record.target:
        return None
    name = found[1] or found[2]
    for old, new in attempt.work_pairs():
        if old.name == new.name and (old.operands == new.operands or attempt.error_names(name)):
            action = f"Run {code(old.launch)} with {code(name)} unset."
            return Fix(f"{old.program} without {name}", running(old), action, [old.name])
    return None


def as_a_module(attempt: Attempt) -> Fix | None:
    for old, new in attempt.work_pairs() if attempt.kind == "setup" else ():
        if new.runner[-1:] == ["-m"] and old.operands[:1] == [new.words[0].replace(".", "/") + ".py"]:
            action = f"Start this project's scripts as modules, with {code(*new.runner)}, not by their path."
            return Fix("run scripts as modules", "Running a Python script.", action, [old.name])
    return None


def _setting(name: str, value: str) -> str:
    """A value is kept only when it is short and says nothing private."""
    if name == "PATH" and (folder := re.search(r"[\w.-]+/bin|\.bin", value)):
        return f"`PATH` to include {code(folder[0])}"
    if value.startswith(("/tmp", "/private/tmp", "$TMPDIR")):
        return f"{code(name)} to a temporary folder"
    plain = re.fullmatch(
        r"(?:[\w.,:=-]|/(?:opt|usr|Library|Applications)/)[\w.,:=/@-]{0,59}", value
    ) and not programs.PRIVATE_NAME.search(name)
    return code(f"{name}={value}" if plain else name)
