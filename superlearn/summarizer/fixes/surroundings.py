"""Fixes that run the same command in other surroundings: its folder, its variables, or after a set-up step."""

import posixpath
import re
from itertools import pairwise

from superlearn.live.shell import programs
from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.forms import (
    PRIVATE_NAME,
    CommandForm,
    short_path,
)

_SCRATCH = re.compile(r"/tmp|/private|/var|\$")
_INCIDENTAL_VARIABLE = re.compile(r"\w*(?:DEBUG|VERBOSE|BACKTRACE|LOG|COLOR|UPDATE|TRACE)\w*")
_INSTALLS = re.compile(r"\b(?:install|sync|ci|restore|bootstrap|setup|deps|download|get)\b|^(?:yarn|bundle)$")
SERVICE_IS_DOWN = re.compile(r"connection refused|econnrefused|could not connect|can't reach database", re.I)


def other_folder(attempt: Attempt) -> Fix | None:
    is_plain = attempt.kind in ("place", "verb")
    if "cd:" in attempt.failure.record.error or attempt.edit_may_explain:
        return None
    if not (is_plain or attempt.kind in ("path", "setup", "program", "")):
        return None
    for old, new in attempt.work_pairs():
        names_a_file = any("." in word.strip("./") for word in old.operands)
        if not attempt.kind and attempt.nature == "verdict" and not names_a_file:
            continue  # another folder has other tests
        if not is_plain and not (attempt.failure.record.error and attempt.is_signed_by(old)):
            continue
        if old.name == new.name and (is_plain or _same_files(old, new)) and (place := _new_place(attempt, old, new)):
            name = old.program if attempt.kind == "place" and old.verbs and old.program != "git" else old.name
            return Fix(f"where to run {name}", f"Running {code(name)}.", f"Run {code(name)} from {place}.", [name])
    return None


def _same_files(old: CommandForm, new: CommandForm) -> bool:
    """Whether the operands are the same, perhaps named from another folder."""
    pairs = zip(old.operands, new.operands, strict=False)
    return len(old.operands) == len(new.operands) and all(
        f"/{a}".endswith("/" + b.removeprefix("./")) for a, b in pairs
    )


def _new_place(attempt: Attempt, old: CommandForm, new: CommandForm) -> str:
    """A record's folder is where the shell stood afterwards. When that has not moved, only a `cd` can tell."""
    before, after = attempt.failure.record.dir, attempt.retry.record.dir
    moves = [step.operands[0] for run in attempt.between for step in run.steps if step.name == "cd" and step.operands]
    target = new.command.directory or posixpath.normpath(moves[-1] if moves else ".")
    if before != after:
        return _named(after)
    if target in (".", old.command.directory) or (after and f"/{target}".endswith(f"/{after}")):
        return ""
    if target.startswith(("/", "~", "$")) or ":" in target:
        return _named(target)
    return _named(posixpath.normpath(posixpath.join(after, target)))


def _named(folder: str) -> str:
    if _SCRATCH.match(folder):
        return ""
    if not folder.strip("./"):
        return "the repository root"
    if folder.startswith(("/", "~", "..")) or ":" in folder:
        return f"the {code(posixpath.basename(folder))} folder"
    return code(f"{folder}/")


def added_variable(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("setup", "program", "usage", "") or attempt.edit_may_explain:
        return None
    for old, new in attempt.work_pairs():
        added = [name for name, value in new.variables.items() if old.variables.get(name) != value]
        added = [name for name in added if not _INCIDENTAL_VARIABLE.fullmatch(name)]
        if 0 < len(added) <= 3 and old.name == new.name and (attempt.kind or old.operands == new.operands):
            settings = " and ".join(_setting(name, new.variables[name]) for name in added)
            action = f"Set {settings} for {code(old.launch)}{attempt.condition}."
            return Fix(f"{old.name} needs {added[0]}", running(old), action, [old.name])
    return None


def removed_variable(attempt: Attempt) -> Fix | None:
    removal = re.compile(r"\b(?:unset|env -u) ([A-Z][A-Z0-9_]+)|\b([A-Z][A-Z0-9_]+)=(?:\"\"|'')? ")
    found = removal.search(attempt.retry.record.target)
    if not found or attempt.edited or attempt.kind not in ("setup", "") or found[0] in attempt.failure.record.target:
        return None
    name = found[1] or found[2]
    for old, new in attempt.work_pairs():
        if old.name == new.name and (old.operands == new.operands or attempt.error_names(name)):
            action = f"Run {code(old.launch)} with {code(name)} unset."
            return Fix(f"{old.program} without {name}", running(old), action, [old.name])
    return None


def as_a_module(attempt: Attempt) -> Fix | None:
    for old, new in attempt.work_pairs() if attempt.kind == "setup" else ():
        if new.runner[-1:] == ["-m"] and old.operands[:1] == [new.words[0].replace(".", "/") + ".py"]:
            action = f"Start this project's scripts as modules, with {code(*new.runner)}, not by their path."
            return Fix("run scripts as modules", "Running a Python script.", action, [old.name])
    return None


def _setting(name: str, value: str) -> str:
    """A value is kept only when it is short and says nothing private."""
    if name == "PATH" and (folder := re.search(r"[\w.-]+/bin|\.bin", value)):
        return f"`PATH` to include {code(folder[0])}"
    if value.startswith(("/tmp", "/private/tmp", "$TMPDIR")):
        return f"{code(name)} to a temporary folder"
    plain = re.fullmatch(
        r"(?:[\w.,:=-]|/(?:opt|usr|Library|Applications)/)[\w.,:=/@-]{0,59}", value
    ) and not PRIVATE_NAME.search(name)
    return code(f"{name}={value}" if plain else name)


def setup_step(attempt: Attempt) -> Fix | None:
    earlier = [step for run in attempt.between if not run.went_wrong for step in run.steps]
    tried = [step.typed for step in attempt.failure.steps]
    for old in reversed(attempt.failure.work):
        new = next((new for new in attempt.retry.work if new.launch == old.launch), None)
        if not new or (not attempt.kind and old.operands != new.operands):
            continue
        for step in reversed([*earlier, *attempt.retry.steps[: attempt.retry.steps.index(new)]]):
            is_task = _runs_a_task(step) and not step.purpose and not step.is_question
            prepares = step.is_setup or (is_task and attempt.kind in ("setup", "program") and not attempt.edited)
            if prepares and step.typed not in tried and step.name != old.name and _explains(attempt, step, old):
                return _first(attempt, step, old)
    return None


def _runs_a_task(step: CommandForm) -> bool:
    names_a_script = step.program in programs.SCRIPT_RUNNERS and step.verbs[:1] == ["run"]
    return bool(step.verbs[1:] if names_a_script else step.verbs and step.program in programs.TARGET_RUNNERS)


def _explains(attempt: Attempt, setup: CommandForm, old: CommandForm) -> bool:
    if _adds_a_dependency(setup) or (attempt.edit_may_explain and (setup.purpose == "build" or attempt.blamed)):
        return False
    if attempt.kind in ("setup", "program", "verb", "path"):
        return True
    if SERVICE_IS_DOWN.search(attempt.failure.record.error):
        return bool({"up", "start"} & {*setup.words})
    could_be_flaky = attempt.nature == "verdict" and setup.name == f"{old.program} build"
    return not attempt.kind and not attempt.edited and not could_be_flaky


def _adds_a_dependency(step: CommandForm) -> bool:
    """That changes the project for good, so nobody needs to do it again."""
    named = step.program in programs.SCRIPT_RUNNERS and step.verbs == ["install"] and step.operands
    return bool(named) and not {"-g", "--filter", "--prefix"} & {*step.flags}


def _first(attempt: Attempt, setup: CommandForm, old: CommandForm) -> Fix:
    words = [
        re.sub(r"^/.*/(?=\.?venv/)", "", word) for word in setup.typed if word not in ("-q", "--quiet", "--silent")
    ]
    if setup.program in ("source", ".") or "use" in setup.verbs or "activate" in setup.verbs:
        action = f"Run {code(*words)} before {code(old.launch)}, in the same command."
    elif attempt.kind and (install := _install(attempt, setup, words)):
        return install
    else:
        need = "fails for a missing tool, package or file" if attempt.kind else "fails before any change of yours"
        need = "cannot connect" if SERVICE_IS_DOWN.search(attempt.failure.record.error) else need
        need = "is not allowed to start" if {"chmod", "trust", "allow"} & {setup.program, *setup.verbs} else need
        action = f"Run {code(*words)} first when {code(old.launch)} {need}."
    return Fix(f"{setup.name} before {old.name}", running(old), action, [old.name], "workflow")


def _install(attempt: Attempt, setup: CommandForm, words: list[str]) -> Fix | None:
    """The project's way to install is one lesson, whichever command failed and whatever it lacked."""
    operands = (word for before, word in pairwise(setup.words) if before not in (*programs.WITH_VALUE, "-r"))
    names_a_package = any(word in setup.operands and re.match(r"[\w@]", word) for word in operands)
    if _INSTALLS.search(setup.name) and not names_a_package:
        action = f"Run {code(*words)} first when a command fails for a missing tool, package or file."
    elif setup.name in programs.INSTALLERS and "-g" not in setup.flags:
        action = f"Install what a command lacks with {code(short_path(setup.launch))}."
    else:
        return None
    # Any missing module recalls it. A missing program is too often a slip of the agent's.
    phrase = attempt.cause.phrase if attempt.cause and attempt.kind == "setup" and attempt.blamed else ""
    error = phrase.rpartition(attempt.blamed)[0].rstrip(" `'\"") if phrase else ""
    return Fix(f"{setup.name} when missing", "A tool or package is missing.", action, [], "workflow", error)
