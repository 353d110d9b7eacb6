"""The same command after a set-up step."""

import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.steps import Step

_TASKS = ("make ", "just ", "task ", "npm run ", "pnpm run ", "bun run ", "mise run ")
SERVICE_IS_DOWN = re.compile(r"connection refused|econnrefused|could not connect|can't reach database", re.I)


def setup_step(attempt: Attempt) -> Fix | None:
    earlier = [step for run in attempt.between if not run.went_wrong for step in run.steps]
    tried = [step.typed for step in attempt.failure.steps]
    for old in reversed(attempt.failure.work):
        new = next((new for new in attempt.retry.work if new.launch == old.launch), None)
        if not new or (not attempt.kind and old.operands != new.operands):
            continue
        for step in reversed([*earlier, *attempt.retry.steps[: attempt.retry.steps.index(new)]]):
            is_task = step.name.startswith(_TASKS) and not step.purpose and not step.is_question
            prepares = step.is_setup or (is_task and attempt.kind in ("setup", "program") and not attempt.edited)
            if prepares and step.typed not in tried and step.name != old.name and _explains(attempt, step, old):
                return _first(attempt, step, old)
    return None


def _explains(attempt: Attempt, setup: Step, old: Step) -> bool:
    if _adds_a_dependency(setup) or (attempt.edit_may_explain and (setup.purpose == "build" or attempt.blamed)):
        return False
    if attempt.kind in ("setup", "program", "verb", "path"):
        return True
    if SERVICE_IS_DOWN.search(attempt.failure.record.error):
        return bool({"up", "start"} & {*setup.words})
    could_be_flaky = attempt.nature == "verdict" and setup.name == f"{old.program} build"
    return not attempt.kind and not attempt.edited and not could_be_flaky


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
