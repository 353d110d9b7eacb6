"""The same command in another folder."""

import posixpath
import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code
from superlearn.summarizer.fixes.steps import Step

_SCRATCH = re.compile(r"/tmp|/private|/var|\$")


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


def _same_files(old: Step, new: Step) -> bool:
    """Whether the operands are the same, perhaps named from another folder."""
    pairs = zip(old.operands, new.operands, strict=False)
    return len(old.operands) == len(new.operands) and all(
        f"/{a}".endswith("/" + b.removeprefix("./")) for a, b in pairs
    )


def _new_place(attempt: Attempt, old: Step, new: Step) -> str:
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
