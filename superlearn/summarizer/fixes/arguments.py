"""The same command with an option taken away, exchanged or added."""

import re

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, Unfit, code, running
from superlearn.summarizer.fixes.steps import Step

# These choose what runs or how much is printed. A run that passes with one of them fixed nothing.
_INCIDENTAL = re.compile(
    r"-(?:v+|q|s|x|k|t|u|m|h|run|count|short)|--(?:verbose|quiet|silent|debug|tb|reporter|filter|grep|nocapture|lf|fix"
    r"|write|update\w*|test(?:Name|Path)\S*|exact|no-header|color|no-color|bail|maxfail|exclude|only|timeout|lib|bin|test)"
)
# These change how the same tests run, so they count even when the error is a failing test.
_ENABLING = re.compile(
    r"-(?:tags|p|parallel|mod|i|j\d*|n\d*)|--(?:(?:all-)?features|test-threads|runInBand|no-file-parallelism|pool|config"
    r"|maxWorkers|workers|import-mode|env\w*|project|settings|experimental-\S+|no-daemon|platform|target|extra|group)"
)


def refused_option(attempt: Attempt) -> Fix | None:
    if attempt.kind != "option":
        return None
    speaks = attempt.failure.record.error.startswith
    for old in sorted(attempt.failure.steps, key=lambda step: not speaks(f"{step.program}:")):
        if refused := _refused_by(old, attempt.blamed):
            return _without(attempt, old, refused)
    return None


def other_usage(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("usage", "path"):
        return None
    for old in attempt.failure.steps:
        for new in attempt.new_steps():
            if old.program == "sed" and "sed:" in attempt.failure.record.error and (fix := _sed_in_place(old, new)):
                return fix
            if attempt.kind == "usage" and old.name == new.name and old.verbs and not new.is_question:
                dropped = [flag for flag in _flag_names(old) if flag not in _flag_names(new)]
                if dropped and dropped[0] in attempt.failure.record.error:
                    return _without(attempt, old, dropped[0])
                if "accepts" in attempt.failure.record.error and len(new.operands) < len(old.operands):
                    return _one_argument(old)
    return None


def added_option(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("setup", "usage", "place", "verb", "") or (attempt.edited and not attempt.kind):
        return None
    for old, new in attempt.work_pairs():
        if old.name != new.name or old.program == "git" or not set(old.arguments) <= set(new.arguments):
            continue
        added = [flag for flag in new.flags if flag not in old.flags]
        added = [flag for flag in added if not _INCIDENTAL.fullmatch(_name(flag)) or _selects_a_package(attempt, flag)]
        if 0 < len(added) <= 2 and (attempt.kind or all(_ENABLING.fullmatch(_name(flag)) for flag in added)):
            if old.program == "cargo" and not attempt.kind and "-p" in added:
                continue
            shown = [flag if attempt.kind == "usage" else _with_new_value(old, new, flag) for flag in added]
            when = f" when it fails with {code(attempt.cause.phrase)}" if attempt.cause and _is_plain(attempt) else ""
            action = f"Run {code(old.name)} with {code(*shown)}{when}."
            return Fix(f"{old.name} needs {_name(added[0])}", running(old), action, [old.name])
    return None


def _refused_by(step: Step, blamed: str) -> str:
    """The argument of `step` that an error calls `blamed`, in its general form."""
    for word in step.arguments:
        if word.startswith("-") and _name(word).lstrip("-") == blamed.lstrip("-"):
            return _name(word)
        if re.fullmatch(r"-[A-Za-z]+", word) and len(letter := blamed.lstrip("-")) == 1 and letter in word:
            return f"-{letter}"
    if blamed == "-":
        return next((_name(flag) for flag in step.flags if flag.startswith("--")), "")
    return blamed if any(blamed in word.split(",") for word in step.operands) else ""


def _without(attempt: Attempt, old: Step, refused: str) -> Fix | None:
    if any(step.program == old.program and _refused_by(step, refused) for step in attempt.retry.steps):
        return _after_separator(attempt, old, refused)
    steps = [step for step in attempt.new_steps() if not step.is_question and step.program not in programs.SCAFFOLDING]
    new = next((step for step in steps if step.name == old.name), None)
    if "/" in old.words[0] and attempt.edited:
        return None
    if not refused.startswith("-"):
        if new and "--json" in old.flags:
            action = f"Do not ask {code(old.name, '--json')} for {code(refused)}; it has no such field."
            return Fix(f"{old.name} has no field {refused}", running(old), action, [f"{old.name} --json"])
        return _one_argument(old) if new and len(new.operands) < len(old.operands) else None
    if new:
        added = [flag for flag in _flag_names(new) if flag not in _flag_names(old)]
        instead = f"use {code(added[0])}" if len(added) == 1 and not _INCIDENTAL.fullmatch(added[0]) else "leave it out"
        instead = f"use {code(old.name, '-v')}" if old.name == "cat" and added == ["-v"] else instead
    elif new := next((step for step in steps if _stands_in(attempt, old, step)), None):
        instead = f"use {code(new.name, *_flag_names(new)[:1])}"
    else:
        return None
    name = old.program if old.verbs and old.words.index(old.verbs[0]) > _position(old, refused) else old.name
    action = f"{code(name)} does not take {code(refused)} here; {instead}."
    return Fix(f"{name} has no {refused}", f"Running {code(name)}.", action, [f"{name} {refused}"])


def _after_separator(attempt: Attempt, old: Step, refused: str) -> Fix | None:
    for new in attempt.retry.steps:
        if new.name == old.name and ("--" in new.words) != ("--" in old.words):
            where = "after `--`" if "--" in new.words else "with no `--` before them"
            action = f"Give {code(old.name)} options such as {code(refused)} {where}."
            return Fix(f"{old.name} option separator", running(old), action, [old.name])
    return None


def _stands_in(attempt: Attempt, old: Step, new: Step) -> bool:
    """Whether `new` reads what `old` read: the same operand, or the output of the same command."""
    if new.program == "ls" or (old.is_work and not new.is_work):
        return False
    if {word for word in old.operands if len(word) > 2} & {*new.operands}:
        return True
    before_old = attempt.failure.steps[: attempt.failure.steps.index(old)][-1:]
    before_new = attempt.retry.steps[: attempt.retry.steps.index(new)][-1:]
    same_source = any(a.command.piped and a.name == b.name for a in before_old for b in before_new)
    return same_source or (old.program == new.program and old.verbs[:1] == new.verbs[:1])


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


def _one_argument(step: Step) -> Fix:
    action = f"Give {code(step.name)} one name at a time; it refuses extra arguments."
    return Fix(f"{step.name} refuses extra arguments", running(step), action, [step.name], error="unexpected argument")


def _selects_a_package(attempt: Attempt, flag: str) -> bool:
    return bool(attempt.kind) and _name(flag) in ("--filter", "--bin")


def _with_new_value(old: Step, new: Step, flag: str) -> str:
    text = new.with_value(flag)
    return flag if text.partition(" ")[2] in old.arguments else text


def _is_plain(attempt: Attempt) -> bool:
    try:
        return bool(attempt.cause and not attempt.blamed and attempt.kind != "usage" and code(attempt.cause.phrase))
    except Unfit:
        return False


def _position(step: Step, flag: str) -> int:
    return next((at for at, word in enumerate(step.words) if _name(word) == flag), len(step.words))


def _flag_names(step: Step) -> list[str]:
    """`-oP` counts as `-o` and `-P`, for the programs that read it so."""
    names = [_name(flag) for flag in step.flags]
    if step.program == "find" or step.is_work:
        return names
    return [single for name in names for single in ([name] if name[1] == "-" else [f"-{each}" for each in name[1:]])]


def _name(flag: str) -> str:
    return flag.partition("=")[0]
