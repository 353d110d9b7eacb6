"""The same job under another subcommand, script or target."""

import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code, running
from superlearn.summarizer.fixes.launching import use_instead
from superlearn.summarizer.fixes.steps import Step

_CHECKS = ("lint", "typecheck", "format", "test")
_ANY_CHECK = ("check", "ci", "verify", "validate")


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


def _is_akin(blamed: str, old: Step, new: Step) -> bool:
    """Whether the new verb stands for the refused one, and is not just the next thing to do."""
    parts = [part for part in re.split(r"[:_-]", blamed) if len(part) > 2]
    alike = any(part[:4] in verb or verb in part for part in parts for verb in new.verbs[-1:])
    return (
        alike
        or bool(old.operands and old.operands == new.operands)
        or (old.purpose in _CHECKS[:3] and "check" in new.name)
    )
