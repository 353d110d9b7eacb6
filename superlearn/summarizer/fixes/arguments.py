"""Fixes that give the same program other arguments."""

import re
from collections.abc import Iterator

from superlearn.live.shell import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, replacement, running
from superlearn.summarizer.fixes.forms import CommandForm

_CHATTER = ("--verbose", "--quiet", "--silent", "--tb", "--no-header")
_DIALECTS = ("sed", "awk")
# These choose what runs or how much is printed. A run that passes with one of them fixed nothing.
_INCIDENTAL_OPTION = re.compile(
    r"-(?:v+|r[aA]|q|s|x|k|t|u|m|h|run|count|short)"
    r"|--(?:verbose|quiet|silent|debug|tb|reporter|filter|grep|nocapture|lf|fix"
    r"|write|update\w*|test(?:Name|Path)\S*|limit|last-failed|retries|retry|headed|exact|no-header|color"
    r"|no-color|bail|maxfail|exclude|only|timeout|lib|bin|test|doc)"
)
# These change how the same tests run, so they count even when the error is a failing test.
_ENABLING_OPTION = re.compile(
    r"-(?:tags|p|parallel|mod|i|j\d*|n\d*)"
    r"|--(?:(?:all-)?features|test-threads|runInBand|no-file-parallelism|pool|config"
    r"|maxWorkers|workers|import-mode|env\w*|project|settings|experimental-\S+|no-daemon|platform|target|extra|group)"
)
# Dropping one of these only makes a check ask less.
_STRICT_OPTION = re.compile(r"--?(?:D|W|check|strict|deny|race|cov|fail|max-warnings|error|frozen|locked|diff|all)\S*")
# These fail over the thing that they name, which says nothing about the option.
_NAMING_OPTION = re.compile(r"--(?:(?:add-)?(?:label|assignee|reviewer)|milestone|base|head|branch|name|title)")
# These name a part of the project or of its set-up, which stays the same from task to task.
_PART_OPTION = re.compile(r"-(?:p|pl|U|F|scheme|destination)|--(?:package|filter|workspace|bin|user(?:name)?|profile)")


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


def _refused_by(step: CommandForm, blamed: str) -> str:
    """The argument of `step` that an error calls `blamed`, in its general form."""
    for word in step.arguments:
        if word.startswith("-") and _name(word).lstrip("-") == blamed.lstrip("-"):
            return _name(word)
        if re.fullmatch(r"-[A-Za-z]+\d*", word) and len(letter := blamed.lstrip("-")) == 1 and letter in word:
            return f"-{letter}"
    if blamed == "-":
        return next((_name(flag) for flag in step.flags if flag.startswith("--")), "")
    return blamed if any(blamed in word.split(",") for word in step.operands) else ""


def _without(attempt: Attempt, old: CommandForm, refused: str) -> Fix | None:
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


def _moved(attempt: Attempt, old: CommandForm, refused: str) -> Fix | None:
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


def _stands_in(attempt: Attempt, old: CommandForm, new: CommandForm) -> bool:
    """Whether `new` reads what `old` read: the same operand, or the output of the same command."""
    if new.program in ("ls", "wc") or (old.is_work and not new.is_work):
        return False
    if {word for word in old.operands if len(word) > 2} & {*new.operands} or old.purpose == new.purpose != "":
        return True
    before_old = attempt.failure.steps[: attempt.failure.steps.index(old)][-1:]
    before_new = attempt.retry.steps[: attempt.retry.steps.index(new)][-1:]
    same_source = any(a.command.piped and a.name == b.name for a in before_old for b in before_new)
    return same_source or (old.program == new.program and old.verbs[:1] == new.verbs[:1])


def one_argument(step: CommandForm) -> Fix:
    action = f"Give {code(step.name)} one name at a time; it refuses extra arguments."
    return Fix(f"{step.name} refuses extra arguments", running(step), action, [step.name], error="unexpected argument")


def _position(step: CommandForm, flag: str) -> int:
    return next((at for at, word in enumerate(step.words) if _name(word) == flag), len(step.words))


def _name(flag: str) -> str:
    return flag.partition("=")[0]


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


def _variations(attempt: Attempt) -> Iterator[tuple[CommandForm, CommandForm]]:
    if attempt.kind in ("usage", "setup", "place", "verb", "option", ""):
        for old, new in attempt.changed_pairs():
            never_reached = attempt.kind in ("setup", "place")  # so `cargo run` itself refused, not the product
            is_tool = not old.is_own_program and (never_reached or not old.is_being_developed)
            if old.name == new.name and is_tool and not attempt.did_more_than(new):
                yield old, new


def _is_lasting_value(attempt: Attempt, old: CommandForm, name: str) -> bool:
    """Most values name the thing of the moment. A lasting one is of a fixed set, or names a part of the project."""
    value = old.options[name]
    is_blamed = any(map(attempt.error_names, [value, *re.split("[,=]", value)]))
    picks_tests = name == "--filter" and old.program not in programs.SCRIPT_RUNNERS
    if old.is_work and _PART_OPTION.fullmatch(name) and not picks_tests:
        return attempt.nature != "verdict" and (is_blamed or attempt.is_refusal)
    is_named = attempt.error_names(name.lstrip("-")) or attempt.error_names(name)
    return is_blamed and is_named and attempt.is_refusal and not _INCIDENTAL_OPTION.fullmatch(name)


def _same_job(old: CommandForm, new: CommandForm) -> bool:
    return {*new.plain_operands} <= {*old.operands}


def _blamed_form(attempt: Attempt, old: CommandForm, name: str, *, is_only_change: bool) -> str:
    """The option, with its value if that is what the error names; nothing if the error has another cause."""
    value = old.options[name]
    if attempt.kind == "setup":
        could_matter = is_only_change and not attempt.edited and name.startswith("--") and name not in _CHATTER
        return name if attempt.error_names(name) or (could_matter and old.purpose) else ""
    if not attempt.is_refusal or _STRICT_OPTION.fullmatch(name) or _NAMING_OPTION.fullmatch(name):
        return ""
    if attempt.kind != "usage" and (attempt.edited or not old.is_work or old.program == "git"):
        return ""
    is_named = attempt.error_names(name) or (len(name) > 4 and attempt.error_names(name.lstrip("-")))
    if attempt.error_names(value) and (attempt.kind or is_named):
        return old.shown(name)
    return name if is_named or (is_only_change and attempt.kind == "usage" and attempt.is_signed_by(old)) else ""


def _matters(attempt: Attempt, old: CommandForm, new: CommandForm, name: str) -> bool:
    if new.hides(name) or _NAMING_OPTION.fullmatch(name):
        return False
    if _INCIDENTAL_OPTION.fullmatch(name):
        return bool(attempt.kind) and name in ("--filter", "--bin")
    if _ENABLING_OPTION.fullmatch(name):
        return bool(attempt.kind) or (old.program, name) != ("cargo", "-p")
    if attempt.kind:
        return not attempt.edited
    if attempt.nature != "circumstance" and attempt.error_names(name):
        return True
    took_a_value = new.options[name] and new.options[name] in old.options.values()
    return attempt.is_refusal and _same_job(old, new) and {*old.options} <= {*new.options} and not took_a_value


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


def _sed_in_place(old: CommandForm, new: CommandForm) -> Fix | None:
    if new.program == "sed" and "-i" in new.flags and ("" in old.operands) != ("" in new.operands):
        good, bad = ("sed -i ''", "sed -i") if "" in new.operands else ("sed -i", "sed -i ''")
        return Fix("sed in place", "Editing a file with `sed`.", f"Use `{good}`, not `{bad}`.", ["sed -i"])
    if new.program in ("perl", "gsed") and old.operands[-1:] == new.operands[-1:]:
        action = f"Edit in place with {code(new.program)}; `sed -i` here refuses GNU syntax."
        return Fix("sed in place", "Editing a file with `sed`.", action, ["sed -i"])
    return None
