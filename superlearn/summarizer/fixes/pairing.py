"""Pairs each failed command with the first later call that shows how to get past it."""

import re
from collections.abc import Iterator

from superlearn.live.base.event import EDIT, RUN
from superlearn.live.base.text import one_line
from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Evidence
from superlearn.pages.records import Record
from superlearn.summarizer.fixes import arguments, git, shell, starting, surroundings
from superlearn.summarizer.fixes.attempt import Attempt, Fix, Unfit
from superlearn.summarizer.fixes.causes import Cause
from superlearn.summarizer.fixes.forms import ShellCall

LATER_COMMANDS = 6
LATER_RECORDS = 30  # fewer than the summarizer carries from one batch to the next

# After one of these, any error that is the program's own shows that the command now starts.
_NEVER_STARTED = ("program", "option", "verb", "place", "glob", "syntax")
# The first reading that fits wins, so those with the surer signs come first.
_READINGS = (
    *(shell.quoted_pattern, shell.quoted_mark, shell.special_variable, shell.unsplit_variable),
    *(shell.cmd_syntax, shell.windows_path, shell.doubled_slash, shell.single_quotes, shell.shell_syntax),
    *(git.ignored_path, git.main_branch, git.protected_branch, git.branch_in_another_worktree),
    *(git.commit_convention, starting.aliased_program, surroundings.removed_variable, surroundings.as_a_module),
    *(starting.missing_program, arguments.refused_option, arguments.other_dialect, arguments.fewer_arguments),
    *(surroundings.other_folder, starting.other_verb, starting.other_launch, starting.other_start),
    *(surroundings.added_variable, surroundings.setup_step, arguments.other_order),
    *(arguments.changed_value, arguments.dropped_option, arguments.added_option, arguments.added_operand),
    *(starting.missing_library, arguments.other_program, arguments.other_form),
)
# Getting past a safeguard is never taught as a fix.
_BYPASS = re.compile(
    r" (?:sudo|--no-verify|--force\S*|--admin|--insecure|--no-gpg-sign|--break-system-packages|--no-sandbox"
    r"|--no-check-certificate|--allow-\S+|--dangerous\S*|--ignore\S*|--skip\S*|--?(?:lock|validate|verify|check)=false"
    r"|--disable-sandbox|--passWithNoTests|--deselect|--exit-zero"
    r"|-DskipTests\S*|commit\.gpgsign=false|\S*sslVerify=false"
    r"|(?:HUSKY|LEFTHOOK|\w*SKIP\w*|\w*NO_VERIFY|\w*TLS_\w+)=\S*)(?= |$)"
)


def find_fixes(records: list[Record]) -> list[Candidate]:
    """The lessons in one session's records. A pair gives the same candidate whatever records surround it."""
    found: dict[tuple[str, str], Candidate] = {}
    for at in [at for at, record in enumerate(records) if record.error or record.outcome == "failed"]:
        failure = ShellCall(records[at])
        if failure.record.kind != RUN or not failure.went_wrong:
            continue
        if pair := next(_fixes(_attempts(failure, records[at + 1 : at + LATER_RECORDS])), None):
            attempt, fix = pair
            # Of several like failures before one fix, the last stands for all.
            found[attempt.retry.record.ref, fix.topic] = _candidate(attempt, fix)
    return list(found.values())


def pitfall_of(record: Record) -> str:
    """Names the lasting cause of a failure, so that a repeat can be seen. Empty for a failing test or a wrong guess."""
    run = ShellCall(record)
    cause = next(iter(run.causes), None)
    if not cause or cause.kind in ("path", "outage"):
        return ""
    if cause.kind == "glob":
        meant_for_program = re.match(r"--?[\w-]+=|.*(\?)\w+=", cause.name)
        return f"glob {meant_for_program[1] or meant_for_program[0]}" if meant_for_program else ""
    program = next((step.program for step in run.work), "") if not cause.name and cause.kind != "syntax" else ""
    return f"{cause.kind} {program} {cause.name or cause.phrase.lower()}"


def _attempts(failure: ShellCall, later: list[Record]) -> Iterator[Attempt]:
    causes: list[Cause | None] = [cause for cause in failure.causes[:3] if cause.kind != "outage"]
    if not causes and (failure.causes or not (failure.record.error or failure.work)):
        return  # an outage, or a search that found nothing
    causes, between, edited = causes or [None], list[ShellCall](), False
    edit_is_the_fix = not failure.causes and not surroundings.SERVICE_IS_DOWN.search(failure.record.error)
    for record in later:
        edited = edited or (record.kind == EDIT and record.outcome == "ok")
        if edited and edit_is_the_fix:
            return
        is_later_call = record.kind == RUN and record.outcome and record.ts >= failure.record.ts
        if not is_later_call or record.agent != failure.record.agent:
            continue
        retry = ShellCall(record)
        edited = edited or _changes_files(failure, retry)
        if edited and edit_is_the_fix:
            return
        if not _bypasses(failure, retry):
            for cause in causes:
                attempt = Attempt(failure, cause, list(between), retry, edited)
                if _got_past(attempt):
                    yield attempt
        between.append(retry)
        if len(between) == LATER_COMMANDS or (record.target == failure.record.target and not retry.went_wrong):
            return


def _changes_files(failure: ShellCall, retry: ShellCall) -> bool:
    """A step that the failed line had too is part of the job, and no repair."""
    tried = {step.program for step in failure.steps if step.changes_files and (step.is_work or "-i" in step.flags)}
    same = [step.words for step in failure.steps]
    return any(step.changes_files and step.program not in tried and step.words not in same for step in retry.steps)


def _got_past(attempt: Attempt) -> bool:
    retry = attempt.retry
    if retry.record.outcome == "unfinished":
        return False
    if not retry.went_wrong:
        # A filter or `||` can hide a failing test, so for one of those only a plain success counts.
        return (
            bool(attempt.kind)
            or attempt.is_refusal
            or not re.search(r"\|\||\| *(?:grep|rg|wc|head)\b|2> ?/dev/null", retry.record.target)
        )
    if retry.causes or not retry.record.error or retry.record.error == attempt.failure.record.error:
        return False
    return attempt.kind in _NEVER_STARTED or (attempt.kind == "setup" and retry.record.outcome == "ok")


def _bypasses(failure: ShellCall, retry: ShellCall) -> bool:
    used = {*_BYPASS.findall(f" {retry.record.target}")}
    return bool(used and used - {*_BYPASS.findall(f" {failure.record.target}")})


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
