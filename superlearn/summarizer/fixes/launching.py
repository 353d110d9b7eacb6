"""The same job, started through another program or runner."""

from superlearn.live.shell.invocation import program_name
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step, are_family, is_typo, short_path, start_of


def other_launch(attempt: Attempt) -> Fix | None:
    """A variation that differs in how it starts and in nothing else, so that a narrower test run is none."""
    if attempt.kind in ("glob", "syntax", "ignored", "revision", "protected", "convention", "outage"):
        return None
    kept = {step.launch for step in attempt.retry.steps}
    tried = {step.launch for step in attempt.failure.steps}
    for old, new in attempt.work_pairs():
        if old.launch not in kept and new.launch not in tried and _only_starts_differently(attempt, old, new):
            is_detour = old.verbs != new.verbs and old.program != new.program and not are_family(old, new)
            return use_instead(new, old, attempt.condition if is_detour else "")
    return None


def other_start(attempt: Attempt) -> Fix | None:
    """The same arguments behind other words, such as a container, a project's shell or a stand-in."""
    is_lasting = attempt.kind == "setup" or (attempt.kind in ("", "usage") and attempt.nature in ("refusal", ""))
    if not is_lasting or attempt.edited or not attempt.failure.record.error:
        return None
    for old, new in attempt.changed_pairs():
        start = start_of(new, old) if old.is_work and new.is_work and old.program != new.program else ""
        if start and not old.is_being_developed and (attempt.kind or old.program in start or attempt.is_refusal):
            bad = short_path(" ".join((*old.runner, old.words[0])))
            return Fix(f"{start} not {bad}", running(old), f"Use {code(start)}, not {code(bad)}.", [bad])
    return None


def use_instead(new: Step, old: Step, when: str = "") -> Fix:
    good, bad = new.launch, old.launch
    if old.verbs == new.verbs:
        good, bad = (" ".join((*step.runner, step.words[0])) for step in (new, old))
    if _interprets(new, old):
        good, bad = f"{new.launch} {new.operands[0]}", old.words[0]
    elif new.runner and new.words == old.words[1:]:
        good = " ".join(new.runner)
    good, bad = short_path(good), short_path(bad)
    action = f"Use {code(good)} in place of {code(bad)}{when}." if when else f"Use {code(good)}, not {code(bad)}."
    return Fix(f"{good} not {bad}", running(old), action, [bad])


def _only_starts_differently(attempt: Attempt, old: Step, new: Step) -> bool:
    known = attempt.kind in ("setup", "program", "place") or attempt.is_refusal
    same_operands = {*old.operands} ^ {*new.operands} <= {".", "./..."}
    if is_typo(old.program, new.program):
        return False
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
