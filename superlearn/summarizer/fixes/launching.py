"""The same job, started through another program, runner or script name."""

import re

from superlearn.live.shell_wrappers import program_name
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step, are_family, short_path


def other_launch(attempt: Attempt) -> Fix | None:
    """A variation that differs in how it starts and in nothing else, so that a narrower test run is none."""
    if attempt.kind in ("glob", "syntax", "ignored", "revision", "protected", "convention", "outage"):
        return None
    kept = {step.launch for step in attempt.retry.steps}
    tried = {step.launch for step in attempt.failure.steps}
    for old, new in attempt.work_pairs():
        if old.launch not in kept and new.launch not in tried and _only_starts_differently(attempt, old, new):
            return _use(new, old)
    return None


def other_verb(attempt: Attempt) -> Fix | None:
    if attempt.cause and "deprecated" in attempt.cause.phrase:
        return _instead_of_retired(attempt)
    if attempt.kind != "verb":
        return None
    for old, new in attempt.work_pairs():
        if attempt.blamed not in old.typed[1:] or old.is_being_developed or new.typed[: len(old.typed)] == old.typed:
            continue
        if old.runner and old.words == new.words:
            return _use(new, old)
        related = old.program == new.program and _is_akin(attempt.blamed, old, new)
        if new.name != old.name and (related or (old.purpose and old.purpose == new.purpose)):
            action = f"Use {code(new.launch)}; there is no {code(old.launch)} here."
            return Fix(f"no {old.launch}", running(old), action, [old.name])
    return None


def _instead_of_retired(attempt: Attempt) -> Fix | None:
    for old, new in attempt.work_pairs():
        if (
            old.program == new.program
            and old.name != new.name
            and any(word in " ".join(new.words) for word in old.operands)
        ):
            action = f"Use {code(new.name)}, not {code(old.name)}, which relies on something deprecated."
            return Fix(f"{old.name} is deprecated", running(old), action, [old.name])
    return None


def _only_starts_differently(attempt: Attempt, old: Step, new: Step) -> bool:
    known = attempt.kind in ("setup", "program", "option", "usage", "place")
    same_operands = {*old.operands} ^ {*new.operands} <= {".", "./..."}
    if attempt.edit_may_explain or (old.is_own_program and "/" in old.words[0] and "bin/" not in old.words[0]):
        return False
    if old.name == new.name and old.words[0] == new.words[0]:
        return same_operands or (known and attempt.kind != "place")
    if old.name == new.name:
        return same_operands and (known or "bin/" in old.words[0] + new.words[0])
    if _interprets(new, old) or (new.runner and new.words == old.words[1:]):
        return attempt.kind == "setup"
    if old.program != new.program and are_family(old, new) and old.words[1:] == new.words[1:]:
        return attempt.kind != "path" or "/" in old.words[0]
    if attempt.kind == "path" or not same_operands:
        return False
    same_job = bool(old.purpose) and old.purpose == new.purpose
    if old.program == new.program:
        return same_job and [verb for verb in new.verbs if verb != "run"] == old.verbs
    return known and (same_job or (are_family(old, new) and bool(old.operands)))


def _interprets(new: Step, old: Step) -> bool:
    return new.program in ("bash", "sh", "node", "python3") and old.program in map(program_name, new.operands[:1])


def _use(new: Step, old: Step) -> Fix:
    good, bad = new.launch, old.launch
    if old.verbs == new.verbs:
        good, bad = (" ".join((*step.runner, step.words[0])) for step in (new, old))
    if _interprets(new, old):
        good = f"{new.launch} {new.operands[0]}"
    elif new.runner and new.words == old.words[1:]:
        good = " ".join(new.runner)
    good, bad = short_path(good), short_path(bad)
    return Fix(f"{good} not {bad}", running(old), f"Use {code(good)}, not {code(bad)}.", [bad])


def _is_akin(blamed: str, old: Step, new: Step) -> bool:
    """Whether the new verb stands for the refused one, and is not just the next thing to do."""
    parts = [part for part in re.split(r"[:_-]", blamed) if len(part) > 2]
    alike = any(part[:4] in verb or verb in part for part in parts for verb in new.verbs[-1:])
    checks = {"lint", "typecheck", "format"}
    return (
        alike or bool(old.operands and old.operands == new.operands) or (old.purpose in checks and "check" in new.name)
    )
