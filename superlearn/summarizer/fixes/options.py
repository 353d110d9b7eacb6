"""The same command with an option added, dropped or given another value."""

import re
from collections.abc import Iterator

from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, replacement, running
from superlearn.summarizer.fixes.steps import Step

_CHATTER = ("--verbose", "--quiet", "--silent", "--tb", "--no-header")


def changed_value(attempt: Attempt) -> Fix | None:
    for old, new in _variations(attempt):
        if attempt.edited or old.plain_operands != new.plain_operands:
            continue
        for name in (name for name in old.options if old.options[name] and new.options.get(name)):
            bad, good = old.shown(name), new.shown(name)
            if bad != good and _is_lasting_value(attempt, old, name):
                action = f"Run {code(old.name)} with {code(good)}; it fails with {code(bad)} here."
                return Fix(f"{old.name} {bad}", running(old), action, [f"{old.name} {name}"])
    return None


def dropped_option(attempt: Attempt) -> Fix | None:
    for old, new in _variations(attempt):
        dropped = [name for name in old.options if name not in new.options]
        for name in dropped:
            if shown := _blamed_form(attempt, old, name, is_only_change=len(dropped) == 1 and _same_job(old, new)):
                action = f"{code(old.name)} fails with {code(shown)} here; {replacement(old, new)}."
                return Fix(f"{old.name} has no {shown}", running(old), action, [f"{old.name} {shown}"])
    return None


def added_option(attempt: Attempt) -> Fix | None:
    for old, new in _variations(attempt):
        keeps_operands = {*old.operands} <= {*new.operands}
        if attempt.edit_may_explain or not old.is_work or old.program == "git" or not keeps_operands:
            continue
        added = [name for name in new.options if name not in old.options and _matters(attempt, old, new, name)]
        if 0 < len(added) <= 2:
            shown = [name if new.options[name] in old.arguments else new.shown(name) for name in added]
            is_guess = not attempt.kind and attempt.is_refusal and not any(map(attempt.error_names, added))
            when = " if it is refused without that" if is_guess else attempt.condition
            action = f"Run {code(old.name)} with {code(*shown)}{when}."
            return Fix(f"{old.name} needs {added[0]}", running(old), action, [old.name])
    return None


def added_operand(attempt: Attempt) -> Fix | None:
    for old, new in _variations(attempt):
        is_asked_for = attempt.kind in ("usage", "place") and old.is_work and not attempt.edited
        if is_asked_for and not old.operands and len(new.plain_operands) == 1 and re.search(r"[./]", new.operands[0]):
            action = f"Give {code(old.name)} the file to work on, such as {code(new.plain_operands[0])}."
            return Fix(f"{old.program} needs a project file", running(old), action, [old.name])
    return None


def _variations(attempt: Attempt) -> Iterator[tuple[Step, Step]]:
    if attempt.kind in ("usage", "setup", "place", "verb", "option", ""):
        for old, new in attempt.changed_pairs():
            never_reached = attempt.kind in ("setup", "place")  # so `cargo run` itself refused, not the product
            is_tool = not old.is_own_program and (never_reached or not old.is_being_developed)
            if old.name == new.name and is_tool and not attempt.did_more_than(new):
                yield old, new


def _is_lasting_value(attempt: Attempt, old: Step, name: str) -> bool:
    """Most values name the thing of the moment. A lasting one is of a fixed set, or names a part of the project."""
    value = old.options[name]
    is_blamed = any(map(attempt.error_names, [value, *re.split("[,=]", value)]))
    picks_tests = name == "--filter" and old.program not in ("pnpm", "bun", "turbo")
    if old.is_work and programs.PART_OPTION.fullmatch(name) and not picks_tests:
        return attempt.nature != "verdict" and (is_blamed or attempt.is_refusal)
    is_named = attempt.error_names(name.lstrip("-")) or attempt.error_names(name)
    return is_blamed and is_named and attempt.is_refusal and not programs.INCIDENTAL_OPTION.fullmatch(name)


def _same_job(old: Step, new: Step) -> bool:
    return {*new.plain_operands} <= {*old.operands}


def _blamed_form(attempt: Attempt, old: Step, name: str, *, is_only_change: bool) -> str:
    """The option, with its value if that is what the error names; nothing if the error has another cause."""
    value = old.options[name]
    if attempt.kind == "setup":
        could_matter = is_only_change and not attempt.edited and name.startswith("--") and name not in _CHATTER
        return name if attempt.error_names(name) or (could_matter and old.purpose) else ""
    if not attempt.is_refusal or programs.STRICT_OPTION.fullmatch(name) or programs.NAMING_OPTION.fullmatch(name):
        return ""
    if attempt.kind != "usage" and (attempt.edited or not old.is_work or old.program == "git"):
        return ""
    is_named = attempt.error_names(name) or (len(name) > 4 and attempt.error_names(name.lstrip("-")))
    if attempt.error_names(value) and (attempt.kind or is_named):
        return old.shown(name)
    return name if is_named or (is_only_change and attempt.kind == "usage" and attempt.is_signed_by(old)) else ""


def _matters(attempt: Attempt, old: Step, new: Step, name: str) -> bool:
    if new.hides(name) or programs.NAMING_OPTION.fullmatch(name):
        return False
    if programs.INCIDENTAL_OPTION.fullmatch(name):
        return bool(attempt.kind) and name in ("--filter", "--bin")
    if programs.ENABLING_OPTION.fullmatch(name):
        return bool(attempt.kind) or (old.program, name) != ("cargo", "-p")
    if attempt.kind:
        return not attempt.edited
    if attempt.nature != "circumstance" and attempt.error_names(name):
        return True
    took_a_value = new.options[name] and new.options[name] in old.options.values()
    return attempt.is_refusal and _same_job(old, new) and {*old.options} <= {*new.options} and not took_a_value
