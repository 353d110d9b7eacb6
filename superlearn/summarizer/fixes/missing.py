"""A program that is not installed, or not on the PATH."""

import re

from superlearn.live.shell.invocation import program_name
from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code
from superlearn.summarizer.fixes.steps import Step, are_family, is_typo, short_path, start_of


def missing_program(attempt: Attempt) -> Fix | None:
    name = program_name(attempt.blamed)
    if attempt.kind != "program" or name in (step.command.program for step in attempt.retry.steps if _is_bare(step)):
        return None
    for old in attempt.failure.steps:
        if name in old.command.wrappers and (fix := _without_wrapper(attempt, old, name)):
            return fix
        if name == old.command.program and (fix := _in_its_place(attempt, old, name)):
            return fix
    return _done_without(attempt, name)


def _done_without(attempt: Attempt, name: str) -> Fix | None:
    used = [step for step in attempt.failure.steps if step.command.program == name and not step.is_question]
    programs_now = {step.program for step in attempt.new_steps() if not step.is_question} - programs.SCAFFOLDING
    was_typo = any(is_typo(name, program) for program in programs_now)
    if not used or was_typo or not programs_now - {"ls"} or not attempt.is_related():
        return None
    if name in re.findall(r"[\w.+-]+", attempt.retry.record.target):
        return None
    action = f"{code(name)} is not installed here; do without it."
    return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])


def _in_its_place(attempt: Attempt, old: Step, name: str) -> Fix | None:
    steps = [step for step in attempt.new_steps() if step.program not in programs.SCAFFOLDING]
    for new in (step for step in steps if old.is_setup or not step.is_setup):
        is_probe = old.is_question and not new.program.startswith(name)
        is_slip = is_probe or is_typo(name, new.program)
        if new.is_question == old.is_question and not is_slip and (way := _way_to_start(old, new, name)):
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
    if name.startswith("python") and new.command.program.startswith("python"):
        return short_path(new.typed[0])
    if whole := start_of(new, old):
        return whole
    if name in new.words[1:]:
        return " ".join(new.words[: new.words.index(name) + 1])
    if old.purpose and old.purpose == new.purpose and old.verbs != new.verbs:
        return new.launch
    shared = {word for word in old.operands if len(word) > 2} & {*new.operands}
    same_input = shared and old.is_work == new.is_work
    if same_input and not are_family(old, new):
        return " ".join((new.launch, *new.flags[:1]))
    if are_family(old, new):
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
    (line, retry), library = attempt.lines, attempt.blamed
    old = next((step for step in attempt.failure.work if step.program in ("python", "python3", "node", "ruby")), None)
    is_inline = old and ({"-c", "-e"} & {*old.flags} or "<<" in line)
    if not (old and is_inline and attempt.kind == "setup" and library.isidentifier()):
        return None
    imports = re.compile(rf"(?:import|from|require)[ (]+['\"]?(?:\w+, ?)*{library}\b")
    is_probe = "(" not in line or "version" in line
    if is_probe or not imports.search(line) or imports.search(retry) or not attempt.is_rewrite():
        return None
    action = f"{code(old.launch)} has no {code(library)} module here; write one-off scripts without it."
    return Fix(f"{old.program.rstrip('3')} has no {library}", "Writing a one-off script.", action)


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
