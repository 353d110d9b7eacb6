"""A program that refuses its arguments without naming one."""

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.arguments import one_argument
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step

_DIALECTS = ("sed", "awk")


def other_dialect(attempt: Attempt) -> Fix | None:
    """BSD and GNU tools share names, and differ in what their scripts may say."""
    for old, new in attempt.changed_pairs() if attempt.kind in ("usage", "path") else ():
        if old.program not in _DIALECTS or not attempt.is_signed_by(old):
            continue
        if old.program == "sed" and "-i" in old.flags and (fix := _sed_in_place(old, new)):
            return fix
        same_file = {*old.operands[-1:]} & {*new.operands} and new.program not in ("ls", "wc", "cat")
        if attempt.kind == "usage" and (same_file or new.program == old.program):
            other = f", or use {code(new.program)}" if new.program != old.program else ""
            action = f"{code(old.program)} here refuses GNU syntax; keep to POSIX{other}."
            return Fix(f"{old.program} is not gnu", running(old), action, [old.program])
    return None


def fewer_arguments(attempt: Attempt) -> Fix | None:
    if not attempt.cause or not attempt.cause.phrase.lower().startswith(("accepts", "too many")):
        return None
    for old, new in attempt.changed_pairs():
        if "--" in old.words and old.verbs and old.verbs[-1:] == new.verbs[-1:]:
            other = f"use {code(new.name)} for single files" if new.name != old.name else "filter its whole output"
            action = f"{code(old.name)} takes no paths; {other}."
            return Fix(f"{old.name} refuses extra arguments", running(old), action, [old.name])
        if old.name == new.name and len(new.operands) < len(old.operands):
            return one_argument(old)
    return None


def other_order(attempt: Attempt) -> Fix | None:
    for old, new in attempt.changed_pairs() if attempt.is_refusal and not attempt.edited else ():
        if old.name != new.name or old.words == new.words or {*old.words, "--"} != {*new.words, "--"}:
            continue
        for flag in filter(attempt.error_names, old.flags):
            if new.words.index(flag) < old.words.index(flag):
                action = f"Give {code(old.name)} options such as {code(flag)} before its other arguments."
                return Fix(f"{old.name} options go first", running(old), action, [old.name])
    return None


def other_program(attempt: Attempt) -> Fix | None:
    if attempt.kind != "usage" or not attempt.is_related():
        return None
    complaint = attempt.failure.record.error.lower().partition("usage:")[0]  # a usage text names every option
    for old, new in attempt.changed_pairs():
        if old.is_work or new.program in (old.program, *programs.SCAFFOLDING) or not attempt.error_names(old.program):
            continue
        for flag in old.flags:
            if len(flag) > 2 and flag in complaint and attempt.error_names(flag) and flag not in attempt.lines[1]:
                action = f"{code(old.name)} does not take {code(flag)} here; use {code(new.name)}."
                return Fix(f"{old.name} has no {flag}", running(old), action, [f"{old.name} {flag}"])
    return None


def other_form(attempt: Attempt) -> Fix | None:
    """The last resort: a sure refusal, and the same job in a form short enough to show whole."""
    if attempt.kind not in ("usage", "option") or attempt.edited or not attempt.is_rewrite():
        return None
    for old, new in attempt.changed_pairs():
        is_tool = not (old.is_own_program or old.is_being_developed or old.program in programs.SCAFFOLDING)
        same_job = old.program == new.program and (old.name == new.name or {*old.operands} & {*new.operands})
        if any(step.hides(name) for step in (old, new) for name in step.options):
            continue
        if is_tool and same_job and old.flags != new.flags and attempt.is_signed_by(old):
            action = f"{code(*old.words)} is refused here; write it like {code(*new.words)}."
            return Fix(f"how to call {old.name}", running(old), action, [" ".join((old.name, *old.flags[:1]))])
    return None


def _sed_in_place(old: Step, new: Step) -> Fix | None:
    if new.program == "sed" and "-i" in new.flags and ("" in old.operands) != ("" in new.operands):
        good, bad = ("sed -i ''", "sed -i") if "" in new.operands else ("sed -i", "sed -i ''")
        return Fix("sed in place", "Editing a file with `sed`.", f"Use `{good}`, not `{bad}`.", ["sed -i"])
    if new.program in ("perl", "gsed") and old.operands[-1:] == new.operands[-1:]:
        action = f"Edit in place with {code(new.program)}; `sed -i` here refuses GNU syntax."
        return Fix("sed in place", "Editing a file with `sed`.", action, ["sed -i"])
    return None
