"""An option added, dropped or exchanged, where the error does not refuse one by name."""

import re

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.arguments import one_argument
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step

# Dropping one of these only makes a check ask less.
_STRICTNESS = re.compile(r"--?(?:D|W|check|strict|deny|race|cov|fail|max-warnings|error|frozen|locked|diff|all)\S*")
# These fail over the thing that they name, which says nothing about the option.
_NAMING_THINGS = ("--label", "--add-label", "--assignee", "--reviewer", "--milestone", "--base", "--head", "--branch")


def other_usage(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("usage", "path") or not attempt.cause:
        return None
    for old in attempt.failure.steps:
        for new in attempt.new_steps():
            if old.program == "sed" and "sed:" in attempt.failure.record.error and (fix := _sed_in_place(old, new)):
                return fix
            if fix := _other_tool(attempt, old, new):
                return fix
            if old.name == new.name and not new.is_question and (fix := _by_phrase(attempt.cause.phrase, old, new)):
                return fix
    return None


def dropped_option(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("usage", "setup", "") or (attempt.edited and attempt.kind != "usage"):
        return None
    for old in attempt.failure.steps:
        new = next((step for step in attempt.new_steps() if step.name == old.name and not step.is_question), None)
        if (
            not new
            or old.is_own_program
            or old.is_being_developed
            or not (attempt.kind == "usage" or (old.is_work and old.program != "git"))
        ):
            continue
        for flag in old.flags:
            if refused := _blamed_part(attempt, old, new, flag):
                added = [name for name in new.flag_names if name not in old.flag_names]
                instead = f"use {code(added[0])}" if len(added) == 1 else "leave it out"
                action = f"{code(old.name)} fails with {code(refused)} here; {instead}."
                return Fix(f"{old.name} has no {refused}", running(old), action, [f"{old.name} {refused}"])
    return None


def added_option(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("setup", "usage", "place", "verb", "") or attempt.edit_may_explain:
        return None
    for old, new in attempt.work_pairs():
        if old.name != new.name or old.program == "git" or old.is_own_program or not {*old.operands} <= {*new.operands}:
            continue
        added = [flag for flag in new.flags if flag not in old.flags and _matters(attempt, old, flag.partition("=")[0])]
        if 0 < len(added) <= 2:
            shown = [flag if attempt.kind == "usage" else _with_new_value(old, new, flag) for flag in added]
            when = (
                f" when it fails with {code(attempt.cause.phrase)}" if attempt.cause and _is_occasional(attempt) else ""
            )
            action = f"Run {code(old.name)} with {code(*shown)}{when}."
            return Fix(f"{old.name} needs {added[0].partition('=')[0]}", running(old), action, [old.name])
    return None


def _matters(attempt: Attempt, old: Step, flag: str) -> bool:
    if programs.INCIDENTAL_OPTION.fullmatch(flag):
        return bool(attempt.kind) and flag in ("--filter", "--bin")
    if programs.ENABLING_OPTION.fullmatch(flag):
        return bool(attempt.kind) or (old.program, flag) != ("cargo", "-p")
    return (bool(attempt.kind) and not attempt.edited) or (old.program != "gh" and attempt.error_names(flag))


def _blamed_part(attempt: Attempt, old: Step, new: Step, flag: str) -> str:
    """`flag`, with its value if it is the value that the error names; nothing if the retry kept it."""
    whole = old.with_value(flag)
    name, value = [*re.split("[= ]", whole, maxsplit=1), ""][:2]
    is_unavailable = attempt.kind == "setup" and name not in new.flag_names
    if is_unavailable and (attempt.error_names(name) or (name == "--lib" and attempt.error_names("library"))):
        return name
    if _STRICTNESS.fullmatch(name) or name in _NAMING_THINGS or (flag in new.flags and new.with_value(flag) == whole):
        return ""
    if name in ("--reporter", "--type", "-t", "--format", "--output") and attempt.error_names(value):
        return whole if value not in " ".join(new.words).split() else ""
    if name in new.flag_names or programs.INCIDENTAL_OPTION.fullmatch(name):
        return ""
    exchanged = name.startswith("--") and old.verbs and old.operands[:1] == new.operands[:1] and not old.purpose
    return name if attempt.error_names(name) or (exchanged and attempt.error_names(name[2:])) else ""


def _other_tool(attempt: Attempt, old: Step, new: Step) -> Fix | None:
    error = attempt.failure.record.error
    if attempt.kind != "usage" or new.program == old.program or not {*old.operands[-1:]} & {*new.operands}:
        return None
    if old.program in ("sed", "awk") and error.startswith(f"{old.program}:") and new.program not in ("ls", "wc", "cat"):
        action = f"{code(old.program)} here refuses GNU syntax; keep to POSIX, or use {code(new.program)}."
        return Fix(f"{old.program} is not gnu", running(old), action, [old.program])
    if "accepts" in error and old.verbs and old.verbs[-1:] == new.verbs[-1:]:
        action = f"{code(old.name)} takes no paths; use {code(new.name)} for single files."
        return Fix(f"{old.name} refuses extra arguments", running(old), action, [old.name])
    return None


def _by_phrase(phrase: str, old: Step, new: Step) -> Fix | None:
    phrase = phrase.lower()
    if phrase.startswith("accepts") and len(new.operands) < len(old.operands):
        return one_argument(old)
    if phrase == "not a tty" and "-it" in old.flags and "-it" not in new.flags:
        action = f"Run {code(old.name)} without `-it`; there is no terminal here."
        return Fix(f"{old.name} has no terminal", running(old), action, [f"{old.name} -it"])
    if phrase == "specify which project" and new.operands and not old.operands:
        action = f"Give {code(old.name)} the file to work on, such as {code(new.operands[0])}."
        return Fix(f"{old.program} needs a project file", running(old), action, [old.name])
    if any(word.startswith("/") and f"/{word}" in new.operands for word in old.operands):
        action = f"Double the slash of each switch of {code(old.name)}, or this shell turns it into a path."
        return Fix("double the slash of windows switches", running(old), action, [old.name])
    return None


def _sed_in_place(old: Step, new: Step) -> Fix | None:
    if "-i" not in old.flags:
        return None
    if new.program == "sed" and "-i" in new.flags and ("" in old.operands) != ("" in new.operands):
        good, bad = ("sed -i ''", "sed -i") if "" in new.operands else ("sed -i", "sed -i ''")
        return Fix("sed in place", "Editing a file with `sed`.", f"Use `{good}`, not `{bad}`.", ["sed -i"])
    if new.program in ("perl", "gsed") and old.operands[-1:] == new.operands[-1:]:
        action = f"Edit in place with {code(new.program)}; `sed -i` here refuses GNU syntax."
        return Fix("sed in place", "Editing a file with `sed`.", action, ["sed -i"])
    return None


def _with_new_value(old: Step, new: Step, flag: str) -> str:
    text = new.with_value(flag)
    return flag if text.partition(" ")[2] in old.arguments else text


def _is_occasional(attempt: Attempt) -> bool:
    """Whether the option answers one known error, whose phrase is plain enough to show."""
    return (
        attempt.kind == "setup"
        and not attempt.blamed
        and bool(attempt.cause and re.fullmatch(r"[\w .-]+", attempt.cause.phrase))
    )
