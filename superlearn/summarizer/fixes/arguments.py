"""An argument that the program refuses by name."""

import re

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, replacement, running
from superlearn.summarizer.fixes.steps import Step


def refused_option(attempt: Attempt) -> Fix | None:
    if attempt.kind != "option":
        return None
    speaks = attempt.failure.record.error.startswith
    for old in sorted(attempt.failure.steps, key=lambda step: not speaks(f"{step.program}:")):
        if refused := _refused_by(old, attempt.blamed):
            return _without(attempt, old, refused)
    flag = f"-{attempt.blamed.lstrip('-')}"
    for name in (name for step in attempt.failure.steps for name in step.command.wrappers if speaks(f"{name}:")):
        if f"{name} {flag}" not in attempt.retry.record.target and attempt.is_same_job():
            action = f"{code(name)} does not take {code(flag)} here; do without it."
            return Fix(f"{name} has no {flag}", f"Running {code(name)}.", action, [name])
    return None


def _refused_by(step: Step, blamed: str) -> str:
    """The argument of `step` that an error calls `blamed`, in its general form."""
    for word in step.arguments:
        if word.startswith("-") and _name(word).lstrip("-") == blamed.lstrip("-"):
            return _name(word)
        if re.fullmatch(r"-[A-Za-z]+\d*", word) and len(letter := blamed.lstrip("-")) == 1 and letter in word:
            return f"-{letter}"
    if blamed == "-":
        return next((_name(flag) for flag in step.flags if flag.startswith("--")), "")
    return blamed if any(blamed in word.split(",") for word in step.operands) else ""


def _without(attempt: Attempt, old: Step, refused: str) -> Fix | None:
    if any(step.program == old.program and _refused_by(step, refused) for step in attempt.retry.steps):
        return _moved(attempt, old, refused)
    steps = [step for step in attempt.new_steps() if not step.is_question and step.program not in programs.SCAFFOLDING]
    new = next((step for step in steps if step.name == old.name), None)
    if old.is_question or old.is_being_developed or (old.is_own_program and attempt.edited):
        return None
    if not refused.startswith("-"):
        if "--json" in old.flags and any(step.program == old.program for step in steps):
            action = f"Do not ask {code(old.name, '--json')} for {code(refused)}; it has no such field."
            return Fix(f"{old.name} has no field {refused}", running(old), action, [f"{old.name} --json"])
        return one_argument(old) if new and len(new.operands) < len(old.operands) else None
    if refused[1:].isdigit() and refused in old.flags[1:] and attempt.is_related():
        action = f"{code(old.program)} takes no negative count here; work out the positive one."
        return Fix(f"{old.program} has no negative count", running(old), action, [old.program])
    if new:
        instead = replacement(old, new)
    elif new := next((step for step in steps if _stands_in(attempt, old, step)), None):
        instead = f"use {code(new.name, *([] if new.is_work else new.flag_names[:1]))}"
    elif attempt.is_related() and any(step.program != "wc" for step in steps):
        instead = "do without it"
    else:
        return None
    name = old.program if old.verbs and old.words.index(old.verbs[0]) > _position(old, refused) else old.name
    action = f"{code(name)} does not take {code(refused)} here; {instead}."
    return Fix(f"{name} has no {refused}", f"Running {code(name)}.", action, [f"{name} {refused}"])


def _moved(attempt: Attempt, old: Step, refused: str) -> Fix | None:
    for new in attempt.retry.steps:
        if new.name == old.name and old.name in ("grep", "rg"):
            if {"--", "-e"} & ({*new.words} - {*old.words}):
                action = f"Put `-e` before a {code(old.name)} pattern that starts with a dash."
                return Fix(f"{old.name} pattern with a dash", running(old), action, error="unrecognized option")
            continue
        if new.name == old.name and old.verbs and _position(new, refused) < new.words.index(new.verbs[0]):
            action = f"Give {code(old.program)} the option {code(refused)} before {code(old.verbs[0])}."
            return Fix(f"{old.program} {refused} goes first", running(old), action, [f"{old.name} {refused}"])
        if new.name == old.name and ("--" in new.words) != ("--" in old.words):
            where = "after `--`" if "--" in new.words else "with no `--` before them"
            action = f"Give {code(old.name)} options such as {code(refused)} {where}."
            return Fix(f"{old.name} option separator", running(old), action, [old.name])
    return None


def _stands_in(attempt: Attempt, old: Step, new: Step) -> bool:
    """Whether `new` reads what `old` read: the same operand, or the output of the same command."""
    if new.program in ("ls", "wc") or (old.is_work and not new.is_work):
        return False
    if {word for word in old.operands if len(word) > 2} & {*new.operands} or old.purpose == new.purpose != "":
        return True
    before_old = attempt.failure.steps[: attempt.failure.steps.index(old)][-1:]
    before_new = attempt.retry.steps[: attempt.retry.steps.index(new)][-1:]
    same_source = any(a.command.piped and a.name == b.name for a in before_old for b in before_new)
    return same_source or (old.program == new.program and old.verbs[:1] == new.verbs[:1])


def one_argument(step: Step) -> Fix:
    action = f"Give {code(step.name)} one name at a time; it refuses extra arguments."
    return Fix(f"{step.name} refuses extra arguments", running(step), action, [step.name], error="unexpected argument")


def _position(step: Step, flag: str) -> int:
    return next((at for at, word in enumerate(step.words) if _name(word) == flag), len(step.words))


def _name(flag: str) -> str:
    return flag.partition("=")[0]
