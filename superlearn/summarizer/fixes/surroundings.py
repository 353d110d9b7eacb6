"""The same command with a variable set, or after a set-up step."""

import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step

_INCIDENTAL_VARIABLE = re.compile(r"\w*(?:DEBUG|VERBOSE|BACKTRACE|LOG|COLOR|UPDATE|TRACE)\w*")
_PRIVATE_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASS|URL|DSN|AUTH|CREDENTIAL|PROXY|PRELOAD")
SERVICE_IS_DOWN = re.compile(r"connection refused|econnrefused|could not connect|can't reach database", re.I)


def added_variable(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("setup", "program", "") or attempt.edit_may_explain:
        return None
    for old, new in attempt.work_pairs():
        added = [name for name, value in new.variables.items() if old.variables.get(name) != value]
        added = [name for name in added if not _INCIDENTAL_VARIABLE.fullmatch(name)]
        if 0 < len(added) <= 3 and old.name == new.name and (attempt.kind or old.operands == new.operands):
            settings = " and ".join(_setting(name, new.variables[name]) for name in added)
            action = f"Run {code(old.launch)} with {settings} set."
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


def setup_step(attempt: Attempt) -> Fix | None:
    earlier = [step for run in attempt.between if not run.went_wrong for step in run.steps]
    tried = [step.typed for step in attempt.failure.steps]
    for old in reversed(attempt.failure.work):
        new = next((new for new in attempt.retry.work if new.launch == old.launch), None)
        if not new or (not attempt.kind and old.operands != new.operands):
            continue
        for step in reversed([*earlier, *attempt.retry.steps[: attempt.retry.steps.index(new)]]):
            if step.is_setup and step.typed not in tried and step.name != old.name and _explains(attempt, step):
                return _first(attempt, step, old)
    return None


def _explains(attempt: Attempt, setup: Step) -> bool:
    if _adds_a_dependency(setup) or (attempt.edit_may_explain and (setup.purpose == "build" or attempt.blamed)):
        return False
    if attempt.kind in ("setup", "program", "verb", "path"):
        return True
    if SERVICE_IS_DOWN.search(attempt.failure.record.error):
        return bool({"up", "start"} & {*setup.words})
    return not attempt.kind and not attempt.edited


def _adds_a_dependency(step: Step) -> bool:
    """That changes the project for good, so nobody needs to do it again."""
    named = step.program in ("npm", "pnpm", "yarn", "bun") and step.verbs[:1] in (["install"], ["i"]) and step.operands
    return bool(named) and not {"-g", "--filter", "--prefix"} & {*step.flags}


def _first(attempt: Attempt, setup: Step, old: Step) -> Fix:
    words = [
        re.sub(r"^/.*/(?=\.?venv/)", "", word) for word in setup.typed if word not in ("-q", "--quiet", "--silent")
    ]
    if setup.program in ("source", ".") or "use" in setup.verbs or "activate" in setup.verbs:
        action = f"Run {code(*words)} before {code(old.launch)}, in the same command."
    else:
        need = "fails for a missing tool, package or file" if attempt.kind else "fails before any change of yours"
        need = "cannot connect" if SERVICE_IS_DOWN.search(attempt.failure.record.error) else need
        need = "is not allowed to start" if {"chmod", "trust", "allow"} & {setup.program, *setup.verbs} else need
        action = f"Run {code(*words)} first when {code(old.launch)} {need}."
    return Fix(f"{setup.name} before {old.name}", running(old), action, [old.name], "workflow")


def _setting(name: str, value: str) -> str:
    """A value is kept only when it is short and says nothing private."""
    if name == "PATH" and (folder := re.search(r"[\w.-]+/bin|\.bin", value)):
        return f"`PATH` (to include {code(folder[0])})"
    plain = re.fullmatch(r"[\w.,:=-][\w.,:=/-]{0,39}", value) and not _PRIVATE_VARIABLE.search(name)
    return code(f"{name}={value}" if plain else name)
