"""A program that is not installed, or not on the PATH."""

from superlearn.live.shell_wrappers import program_name
from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code
from superlearn.summarizer.fixes.steps import Step, are_family, short_path


def missing_program(attempt: Attempt) -> Fix | None:
    name = program_name(attempt.blamed)
    if attempt.kind != "program" or name in (step.command.program for step in attempt.retry.steps if _is_bare(step)):
        return None
    for old in attempt.failure.steps:
        if name in old.command.wrappers:
            return _without_wrapper(attempt, old, name)
        if name == old.command.program and (fix := _in_its_place(attempt, old, name)):
            return fix
    return _done_without(attempt, name)


def _done_without(attempt: Attempt, name: str) -> Fix | None:
    used = [step for step in attempt.failure.steps if step.command.program == name and not step.is_question]
    if not used or name in attempt.retry.record.target or not attempt.is_rewrite():
        return None
    action = f"{code(name)} is not installed here; do without it."
    return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])


def _in_its_place(attempt: Attempt, old: Step, name: str) -> Fix | None:
    steps = [step for step in attempt.new_steps() if step.program not in programs.SCAFFOLDING and not step.is_setup]
    steps += [step for step in attempt.new_steps() if step.is_setup and old.is_setup]
    for new in steps:
        is_typo = name != new.program and sorted(name) == sorted(new.program)
        is_probe = old.is_question and not new.program.startswith(name)
        if new.is_question == old.is_question and not (is_typo or is_probe) and (way := _way_to_start(old, new, name)):
            action = f"Use {code(way)}, not {code(name)}, which is not on the PATH here."
            return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])
    return None


def _way_to_start(old: Step, new: Step, name: str) -> str:
    start = " ".join((*new.runner, short_path(new.words[0])))
    if new.program == name:
        return start
    if name.replace("-", " ") == " ".join(new.words[:2]):
        return " ".join(new.words[:2])
    if old.runner and old.name == new.name:
        return " ".join(new.runner).removesuffix(" -m") or new.launch
    if name in new.words[1:]:
        return " ".join(new.words[: new.words.index(name) + 1]) if name in new.verbs else f"{new.launch} ... {name}"
    if old.purpose and old.purpose == new.purpose and old.verbs != new.verbs:
        return new.launch
    shared = {word for word in old.operands if len(word) > 2} & {*new.operands}
    same_input = shared and old.is_work == new.is_work
    same_words = old.words[1:] and old.words[1:] == new.words[1:]
    if are_family(old, new) or same_input or same_words:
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


def _is_bare(step: Step) -> bool:
    return "/" not in step.command.path


def missing_library(attempt: Attempt) -> Fix | None:
    """A throwaway script that assumed a library, and was written again without it."""
    old = next((step for step in attempt.failure.work if step.program in ("python", "python3")), None)
    is_inline = old and ("-c" in old.flags or "<<" in attempt.failure.record.target)
    if not (old and is_inline and attempt.cause and attempt.cause.phrase.lower().startswith("no module named")):
        return None
    library = attempt.blamed
    if library not in programs.COMMON_LIBRARIES or f"import {library}" in attempt.retry.record.target:
        return None
    if not attempt.is_rewrite() or "(" not in attempt.failure.record.target:  # a bare import is only a probe
        return None
    action = f"{code(old.launch)} has no {code(library)} module here; write one-off scripts without it."
    return Fix(f"python has no {library}", "Writing a one-off Python script.", action)


def aliased_program(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("option", "usage", "") or attempt.edited or not attempt.failure.record.error:
        return None
    for old in attempt.failure.steps:
        for new in attempt.retry.steps:
            if old.name == new.name and not _real_program(old) and (way := _real_program(new)) and _alike(old, new):
                action = f"Use {code(way)}; plain {code(old.program)} starts something else in this shell."
                return Fix(f"{old.program} is aliased", f"Running {code(old.program)}.", action, [old.program])
    return None


def _real_program(step: Step) -> str:
    if "command" in step.command.wrappers:
        return f"command {step.program}"
    return step.words[0] if step.words[0].startswith(("/bin/", "/usr/bin/")) else ""


def _alike(old: Step, new: Step) -> bool:
    return old.program not in programs.SCAFFOLDING and old.operands[:1] == new.operands[:1]
