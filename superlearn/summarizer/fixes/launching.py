"""The same job, started through another program, runner or script name."""

import re

from superlearn.live.shell_wrappers import program_name
from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step


def missing_program(attempt: Attempt) -> Fix | None:
    name = program_name(attempt.blamed)
    if attempt.kind != "program" or name in (step.command.program for step in attempt.retry.steps if _is_bare(step)):
        return None
    for old in attempt.failure.steps:
        if name in old.command.wrappers:
            return _without_wrapper(attempt, old, name)
        if name in (old.command.program, old.program) and (fix := _in_its_place(attempt, old, name)):
            return fix
    return None


def other_launch(attempt: Attempt) -> Fix | None:
    """A variation that differs in how it starts and in nothing else, so that a narrower test run is none."""
    if attempt.kind in ("glob", "syntax", "ignored", "revision", "outage"):
        return None
    kept = {step.launch for step in attempt.retry.steps}
    tried = {step.launch for step in attempt.failure.steps}
    for old, new in attempt.work_pairs():
        if old.launch not in kept and new.launch not in tried and _only_starts_differently(attempt, old, new):
            return _use(new, old)
    return None


def other_verb(attempt: Attempt) -> Fix | None:
    if attempt.kind != "verb":
        return None
    for old, new in attempt.work_pairs():
        if attempt.blamed not in old.typed[1:] or _is_scratch(old) or new.typed[: len(old.typed)] == old.typed:
            continue
        if old.runner and old.words == new.words:
            return _use(new, old)
        related = old.program == new.program and _is_akin(attempt.blamed, old, new)
        if new.name != old.name and (related or (old.purpose and old.purpose == new.purpose)):
            action = f"Use {code(new.launch)}; there is no {code(old.launch)} here."
            return Fix(f"no {old.launch}", running(old), action, [old.name])
    return None


def _only_starts_differently(attempt: Attempt, old: Step, new: Step) -> bool:
    known = attempt.kind in ("setup", "program", "option", "usage", "place")
    if _is_scratch(old) or (attempt.edited and not known):
        return False
    if old.name == new.name and old.words[0] == new.words[0]:
        return old.operands == new.operands or (known and attempt.kind != "place")
    if old.name == new.name:
        return old.operands == new.operands and (known or "bin/" in old.words[0] + new.words[0])
    if new.program in ("bash", "sh", "node", "python3") and old.program in map(program_name, new.operands[:1]):
        return attempt.kind == "setup"
    if attempt.kind == "path":
        return False
    if _are_family(old, new) and old.program != new.program and old.words[1:] == new.words[1:]:
        return True
    same_job = old.purpose and old.purpose == new.purpose and old.operands == new.operands
    if old.program == new.program:
        return bool(same_job) and [verb for verb in new.verbs if verb != "run"] == old.verbs
    return bool(same_job) and known


def _use(new: Step, old: Step) -> Fix:
    good, bad = new.launch, old.launch
    if old.verbs == new.verbs:
        good, bad = (" ".join((*step.runner, step.words[0])) for step in (new, old))
    if old.program in map(program_name, new.operands[:1]):
        good = f"{new.launch} {new.operands[0]}"
    return Fix(f"{good} not {bad}", running(old), f"Use {code(good)}, not {code(bad)}.", [bad], _domain(old))


def _in_its_place(attempt: Attempt, old: Step, name: str) -> Fix | None:
    steps = [step for step in attempt.new_steps() if step.program not in programs.SCAFFOLDING and not step.is_setup]
    steps += [step for step in attempt.new_steps() if step.is_setup and old.is_setup]
    for new in steps:
        if new.is_question != old.is_question or sorted(name) == sorted(new.program) != list(name) != list(new.program):
            continue
        if way := _way_to_start(old, new, name):
            action = f"Use {code(way)}, not {code(name)}, which is not on the PATH here."
            return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name], _domain(old))
    return None


def _way_to_start(old: Step, new: Step, name: str) -> str:
    start = " ".join((*new.runner, _short_path(new.words[0])))
    if new.program == name:
        return start
    if name.replace("-", " ") == " ".join(new.words[:2]):
        return " ".join(new.words[:2])
    if old.runner and old.words == new.words:
        return " ".join(new.runner) or new.launch
    if old.purpose and old.purpose == new.purpose and old.verbs != new.verbs:
        return new.launch
    shared = {word for word in old.operands if len(word) > 2} & {*new.operands}
    same_input = shared and old.is_work == new.is_work
    same_words = old.words[1:] and old.words[1:] == new.words[1:]
    if _are_family(old, new) or same_input or same_words:
        return new.launch if new.verbs and not old.verbs else start
    return ""


def _without_wrapper(attempt: Attempt, old: Step, name: str) -> Fix | None:
    for new in attempt.retry.steps:
        if new.name == old.name and name not in new.command.wrappers:
            others = [word for word in (*new.command.wrappers, *new.runner[:1]) if word not in old.command.wrappers]
            others = [word for word in others if word not in old.runner]
            remedy = f"use {code(others[0])}" if others else "run the command without it"
            action = f"{code(name)} is not installed here; {remedy}."
            return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])
    return None


def _is_akin(blamed: str, old: Step, new: Step) -> bool:
    """Whether the new verb stands for the refused one, and is not just the next thing to do."""
    parts = [part for part in re.split(r"[:_-]", blamed) if len(part) > 2]
    alike = any(part[:4] in verb or verb in part for part in parts for verb in new.verbs[-1:])
    checks = {"lint", "typecheck", "format"}
    return (
        alike or bool(old.operands and old.operands == new.operands) or (old.purpose in checks and "check" in new.name)
    )


def _are_family(old: Step, new: Step) -> bool:
    first, second = (re.sub(r"(?<=python3)\.\d+", "", step.program) for step in (old, new))
    return any(first in family and second in family for family in programs.FAMILIES)


def _short_path(path: str) -> str:
    """Without the part that names this user or this checkout."""
    path = re.sub(r"^.*/(?=(?:\.?venv|node_modules)/)", "", path)
    return re.sub(r"^(?:/(?:Users|home)/[^/]+|/root|\$HOME)/", "~/", path).replace("$()", "$(...)")


def _is_bare(step: Step) -> bool:
    return "/" not in step.command.path


def _is_scratch(step: Step) -> bool:
    """A program that was just built to be tried out."""
    return bool(re.search(r"(?:^|/)(?:tmp|target|dist|build)/", step.words[0]))


def _domain(step: Step) -> str:
    return "testing" if step.purpose == "test" else "tooling"
