"""Fixes that start the same job in another way: by another program, launcher or verb."""

import re

from superlearn.live.shell import programs
from superlearn.live.shell.invocation import program_name
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.forms import (
    CommandForm,
    are_rivals,
    is_typo,
    short_path,
    start_of,
)

_CHECKS = ("lint", "typecheck", "format", "test")
_ANY_CHECK = ("check", "ci", "verify", "validate")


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


def _in_its_place(attempt: Attempt, old: CommandForm, name: str) -> Fix | None:
    steps = [step for step in attempt.new_steps() if step.program not in programs.SCAFFOLDING]
    for new in (step for step in steps if old.is_setup or not step.is_setup):
        is_probe = old.is_question and not new.program.startswith(name)
        is_slip = is_probe or is_typo(name, new.program)
        if new.is_question == old.is_question and not is_slip and (way := _way_to_start(old, new, name)):
            action = f"Use {code(way)}, not {code(name)}, which is not on the PATH here."
            return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])
    return None


def _way_to_start(old: CommandForm, new: CommandForm, name: str) -> str:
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
    if same_input and not are_rivals(old, new):
        return " ".join((new.launch, *new.flags[:1]))
    if are_rivals(old, new):
        return new.launch if new.verbs and not old.verbs else start
    return ""


def _without_wrapper(attempt: Attempt, old: CommandForm, name: str) -> Fix | None:
    for new in attempt.retry.steps:
        if new.name == old.name and name not in new.command.wrappers:
            others = [word for word in (*new.command.wrappers, *new.runner[:1]) if word not in old.command.wrappers]
            others = [word for word in others if word not in old.runner]
            remedy = f"use {code(others[0])}" if others else "run the command without it"
            action = f"{code(name)} is not installed here; {remedy}."
            return Fix(f"{name} is not on the path", f"Running {code(name)}.", action, [name])
    return None


def _is_bare(step: CommandForm) -> bool:
    return "/" not in step.command.path


def missing_library(attempt: Attempt) -> Fix | None:
    """A throwaway script that assumed a library, and was written again without it."""
    (line, retry), library = attempt.lines, attempt.blamed
    old = next((step for step in attempt.failure.work if step.is_interpreter), None)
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


def _real_program(step: CommandForm) -> str:
    if "command" in step.command.wrappers:
        return f"command {step.program}"
    return step.words[0] if step.words[0].startswith(("/bin/", "/usr/bin/")) else ""


def _alike(old: CommandForm, new: CommandForm) -> bool:
    return old.program not in programs.SCAFFOLDING and old.operands[:1] == new.operands[:1]


def other_launch(attempt: Attempt) -> Fix | None:
    """A variation that differs in how it starts and in nothing else, so that a narrower test run is none."""
    if attempt.kind in ("glob", "syntax", "ignored", "revision", "protected", "convention", "outage"):
        return None
    kept = {step.launch for step in attempt.retry.steps}
    tried = {step.launch for step in attempt.failure.steps}
    for old, new in attempt.work_pairs():
        if old.launch not in kept and new.launch not in tried and _only_starts_differently(attempt, old, new):
            is_detour = old.verbs != new.verbs and old.program != new.program and not are_rivals(old, new)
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


def use_instead(new: CommandForm, old: CommandForm, when: str = "") -> Fix:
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


def _only_starts_differently(attempt: Attempt, old: CommandForm, new: CommandForm) -> bool:
    known = attempt.kind in ("setup", "program", "place") or attempt.is_refusal
    same_operands = {*old.operands} ^ {*new.operands} <= {".", "./..."}
    if is_typo(old.program, new.program):
        return False
    if attempt.edit_may_explain or (old.is_own_program and "/" in old.words[0] and "bin/" not in old.words[0]):
        return False
    if old.name == new.name and old.words[0] == new.words[0]:
        only_other_options = old.runner[:1] == new.runner[:1]  # which may as well pick other tests
        return (same_operands and (known or not only_other_options)) or (known and attempt.kind != "place")
    if old.name == new.name:
        return same_operands and (known or "bin/" in old.words[0] + new.words[0])
    if _interprets(new, old) or (new.runner and new.words == old.words[1:]):
        return attempt.kind == "setup"
    if old.program != new.program and are_rivals(old, new) and old.words[1:] == new.words[1:]:
        return attempt.kind != "path" or "/" in old.words[0]
    if attempt.kind == "path" or not same_operands:
        return False
    same_job = bool(old.purpose) and old.purpose == new.purpose
    if old.program == new.program:
        return same_job and [verb for verb in new.verbs if verb != "run"] == old.verbs
    return known and (same_job or (are_rivals(old, new) and bool(old.operands)))


def _interprets(new: CommandForm, old: CommandForm) -> bool:
    return new.is_interpreter and old.program in map(program_name, new.operands[:1])


def other_verb(attempt: Attempt) -> Fix | None:
    if attempt.is_refusal:
        return _instead_of_refused(attempt)
    if attempt.kind != "verb":
        return None
    for old, new in attempt.work_pairs():
        if attempt.blamed not in old.typed[1:] or old.is_being_developed or new.typed[: len(old.typed)] == old.typed:
            continue
        if old.runner and old.words == new.words:
            return use_instead(new, old)
        related = old.program == new.program and _is_akin(attempt.blamed, old, new)
        same_purpose = old.purpose == new.purpose != "" or (attempt.blamed in _ANY_CHECK and new.purpose in _CHECKS)
        if new.name != old.name and (related or same_purpose):
            parts = [step for step in attempt.retry.work if step.purpose in _CHECKS and attempt.blamed in _ANY_CHECK]
            good = " and ".join(dict.fromkeys(code(step.launch) for step in parts[:3] or [new]))
            action = f"Use {good}; there is no {code(old.launch)} here."
            return Fix(f"no {old.launch}", running(old), action, [old.name])
    return None


def _instead_of_refused(attempt: Attempt) -> Fix | None:
    """Another subcommand of the same program, for the same thing, after one that the program turned down."""
    is_retired = re.search(r"deprecated|removed|no longer|not supported|instead", attempt.failure.record.error)
    for old, new in attempt.changed_pairs() if is_retired and not attempt.edited else ():
        same_thing = any(word in " ".join(new.words) for word in old.operands)
        if old.is_work and old.program == new.program and old.name != new.name and same_thing:
            refused = old.name if old.verbs else f"{old.program} <path>"
            action = f"Use {code(new.name)}; {code(refused)} does not work here."
            return Fix(f"{old.name} is refused", running(old), action, [old.name])
    return None


def _is_akin(blamed: str, old: CommandForm, new: CommandForm) -> bool:
    """Whether the new verb stands for the refused one, and is not just the next thing to do."""
    parts = [part for part in re.split(r"[:_-]", blamed) if len(part) > 2]
    alike = any(part[:4] in verb or verb in part for part in parts for verb in new.verbs[-1:])
    return (
        alike
        or bool(old.operands and old.operands == new.operands)
        or (old.purpose in _CHECKS[:3] and "check" in new.name)
    )
