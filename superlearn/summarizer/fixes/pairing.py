"""Pairs each failed command with the first later call that shows how to get past it."""

import re
from collections.abc import Iterator

from superlearn.knowledge.candidate import Candidate
from superlearn.knowledge.evidence import Evidence
from superlearn.live.event import EDIT_TOOLS, SHELL_TOOLS
from superlearn.live.text import one_line
from superlearn.summarizer.fixes import (
    arguments,
    folders,
    git,
    launching,
    missing,
    options,
    programs,
    quoting,
    surroundings,
)
from superlearn.summarizer.fixes.attempt import Attempt, Fix, Unfit
from superlearn.summarizer.fixes.causes import Cause
from superlearn.summarizer.fixes.steps import Run
from superlearn.summarizer.records import Record

LATER_COMMANDS = 6
LATER_RECORDS = 30  # fewer than the summarizer carries from one batch to the next

_READINGS = (
    *(quoting.quoted_pattern, quoting.shell_syntax, quoting.windows_path),
    *(git.ignored_path, git.main_branch, git.protected_branch, git.branch_in_another_worktree),
    *(git.commit_convention, missing.aliased_program, surroundings.removed_variable, surroundings.as_a_module),
    *(missing.missing_program, arguments.refused_option, options.other_usage),
    *(folders.other_folder, launching.other_verb, launching.other_launch),
    *(surroundings.added_variable, surroundings.setup_step, options.dropped_option, options.added_option),
    missing.missing_library,
)
# After one of these, any error that is the program's own shows that the command now starts.
_NEVER_STARTED = ("program", "option", "verb", "place", "glob", "syntax")
_CHANGES_FILES = re.compile(
    r"\b(?:sed|perl) -\w*i|\bgit (?:checkout|stash|restore|reset|pull|merge|rebase|apply|switch)"
    r"|\b(?:cat|echo) [^|&;]*(?<!2)> ?[\w.]"
    r"|--(?:fix|write)\b|\b(?:fmt|format|black|\w+:fix)\b|\b(?:rm|mv|patch|tee) |<<"
)


def find_fixes(records: list[Record]) -> list[Candidate]:
    """The lessons in one session's records. A pair gives the same candidate whatever records surround it."""
    runs = {at: Run(record) for at, record in enumerate(records) if record.tool in SHELL_TOOLS and record.outcome}
    found: dict[tuple[str, str], Candidate] = {}
    for at, failure in runs.items():
        if failure.went_wrong and (pair := next(_fixes(_attempts(records, runs, at)), None)):
            attempt, fix = pair
            # Of several like failures before one fix, the last stands for all.
            found[attempt.retry.record.ref, fix.topic] = _candidate(attempt, fix)
    return list(found.values())


def pitfall_of(record: Record) -> str:
    """Names the lasting cause of a failure, so that a repeat can be seen. Empty for a failing test or a wrong guess."""
    run = Run(record)
    cause = next(iter(run.causes), None)
    if not cause or cause.kind in ("path", "outage"):
        return ""
    if cause.kind == "glob":
        meant_for_program = re.match(r"--?[\w-]+=|.*(\?)\w+=", cause.name)
        return f"glob {meant_for_program[1] or meant_for_program[0]}" if meant_for_program else ""
    program = next((step.program for step in run.work), "") if not cause.name and cause.kind != "syntax" else ""
    return f"{cause.kind} {program} {cause.name or cause.phrase.lower()}"


def _attempts(records: list[Record], runs: dict[int, Run], at: int) -> Iterator[Attempt]:
    failure, between, edited = runs[at], list[Run](), False
    causes: list[Cause | None] = [*failure.causes[:3]] or [None]
    for later, record in enumerate(records[at + 1 : at + LATER_RECORDS], at + 1):
        edited = edited or (record.tool in EDIT_TOOLS and record.outcome == "ok")
        if later not in runs or record.agent != failure.record.agent or record.ts < failure.record.ts:
            continue
        retry = runs[later]
        edited = edited or (record.target != failure.record.target and bool(_CHANGES_FILES.search(record.target)))
        if edited and not failure.causes and not surroundings.SERVICE_IS_DOWN.search(failure.record.error):
            return  # a test or a compile that passes after an edit
        if not _bypasses(failure, retry):
            for cause in causes:
                attempt = Attempt(failure, cause, list(between), retry, edited)
                if _got_past(attempt):
                    yield attempt
        between.append(retry)
        if len(between) == LATER_COMMANDS or (record.target == failure.record.target and not retry.went_wrong):
            return


def _got_past(attempt: Attempt) -> bool:
    retry = attempt.retry
    if retry.record.outcome == "unfinished":
        return False
    if not retry.went_wrong:
        # A filter or `||` can hide a failing test, so for one of those only a plain success counts.
        return bool(attempt.kind) or not re.search(r"\|\||\| *(?:grep|rg|wc|head)\b|2> ?/dev/null", retry.record.target)
    if retry.causes or not retry.record.error or retry.record.error == attempt.failure.record.error:
        return False
    return attempt.kind in _NEVER_STARTED or (attempt.kind == "setup" and retry.record.outcome == "ok")


def _bypasses(failure: Run, retry: Run) -> bool:
    before, after = ({*programs.BYPASS.findall(run.record.target)} for run in (failure, retry))
    return bool({word.strip() for word in after} - {word.strip() for word in before})


def _fixes(attempts: Iterator[Attempt]) -> Iterator[tuple[Attempt, Fix]]:
    for attempt in attempts:
        for reading in _READINGS:
            try:
                if fix := reading(attempt):
                    yield attempt, fix
            except Unfit:
                continue


def _candidate(attempt: Attempt, fix: Fix) -> Candidate:
    failure = attempt.failure.record
    error = fix.error or (one_line(attempt.cause.phrase) if attempt.cause else "")
    error = error if 8 <= len(error) <= 100 else ""
    return Candidate(
        topic="-".join(re.findall(r"[^\W_]+", fix.topic.lower())[:8]),
        trigger=fix.trigger,
        action=fix.action,
        why=f"It failed with “{error}”." if error else "",
        type="pitfall",
        domain=fix.domain,
        source="observed",
        commands=fix.commands,
        errors=[error] if error else [],
        evidence=Evidence(date=failure.date, kind="fix", ref=failure.ref, quote=one_line(failure.target, 120)),
        session=failure.session,
        branch=failure.branch,
        ts=failure.ts,
    )
