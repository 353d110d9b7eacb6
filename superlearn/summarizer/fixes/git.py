"""The few git failures that say something lasting about a repository. The rest are part of daily work."""

import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code

_SECRET_FILE = re.compile(r"\.env|secret|credential|\.pem|\.key|\.local", re.IGNORECASE)
_CONVENTIONAL = re.compile(r"""["'\n](?:feat|fix|chore|docs|refactor|test|ci|build|perf|style)(?:\([\w/-]+\))?!?: """)
_MAIN_LINES = ("main", "master", "develop", "trunk")


def ignored_path(attempt: Attempt) -> Fix | None:
    old = next((step for step in attempt.failure.steps if step.name == "git add"), None)
    new = next((step for step in attempt.retry.steps if step.name in ("git add", "git commit")), None)
    if attempt.kind != "ignored" or not old or not new:
        return None
    named = (line for line in attempt.failure.record.error.splitlines() if " " not in line)
    path = next((line for line in named if any(line in operand for operand in old.operands)), "")
    if not path:
        return None
    if "-f" in new.flags and not _SECRET_FILE.search(path):
        action = f"{code(path)} is ignored by git; `git add` needs `-f` there, and only for files meant to be tracked."
    elif not any(path in operand for operand in new.operands):
        action = f"Leave {code(path)} out of `git add`; git ignores it."
    else:
        return None
    return Fix(f"git ignores {path}", "Staging files.", action, ["git add"], "git")


def main_branch(attempt: Attempt) -> Fix | None:
    if attempt.kind != "revision":
        return None
    for old, new in attempt.work_pairs():
        for name in _MAIN_LINES:
            renamed = [re.sub(rf"\b{attempt.blamed}\b", name, word) for word in old.words]
            if name != attempt.blamed and new.words == renamed != old.words:
                action = f"The main branch is {code(name)}, not {code(attempt.blamed)}."
                return Fix("name of the main branch", "Naming the main branch.", action, [], "git")
    return None


def branch_in_another_worktree(attempt: Attempt) -> Fix | None:
    branch = re.search(r"'(\w+)' is already (?:used by worktree|checked out)", attempt.failure.record.error)
    if not branch or branch[1] not in _MAIN_LINES or attempt.kind != "place":
        return None
    tried = {step.name for step in attempt.failure.work} | {"git pull", "git merge"}
    if not any(step.name in tried and (step.command.directory or "-C" in step.flags) for step in attempt.retry.work):
        return None
    action = f"Do not check out {code(branch[1])} in a linked worktree; work on it from the checkout that has it."
    commands = [f"git {verb} {branch[1]}" for verb in ("checkout", "switch")]
    return Fix(f"{branch[1]} is in another worktree", "Working in a linked worktree.", action, commands, "git")


def protected_branch(attempt: Attempt) -> Fix | None:
    pushed = any(step.name == "git push" for step in attempt.failure.work)
    went_round = any(
        step.name == "gh pr create" or (step.name == "git push" and "-u" in step.flags) for step in attempt.new_steps()
    )
    if attempt.kind != "protected" or not pushed or not went_round or "secret" in attempt.failure.record.error.lower():
        return None
    action = "Push to a new branch and open a pull request; the main branch refuses direct pushes."
    return Fix("main branch is protected", "Pushing commits.", action, ["git push"], "git")


def commit_convention(attempt: Attempt) -> Fix | None:
    old, new = (bool(_CONVENTIONAL.search(run.record.target)) for run in (attempt.failure, attempt.retry))
    if attempt.kind != "convention" or old or not new:
        return None
    action = "Write commit subjects as `type: summary`; a hook refuses other forms."
    return Fix("conventional commit subjects", "Writing a commit message.", action, ["git commit"], "git")
