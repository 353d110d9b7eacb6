import datetime

import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import can_ask, counted, say, say_json, warn
from superlearn.cli.proposing import Outcome, ask_each, decide_named, show, warn_of
from superlearn.pages.dates import parse_date
from superlearn.proposals.deciding import finish_interrupted
from superlearn.proposals.drafting import Request, Survey
from superlearn.proposals.findings import log
from superlearn.proposals.findings.clusters import Window
from superlearn.proposals.patterns_report import PATTERNS, write_patterns


def _date(_: click.Context, __: click.Parameter, value: str | None) -> datetime.date:
    if date := datetime.date.min if value is None else parse_date(value):
        return date
    raise click.BadParameter(f"{value!r} is not a clear date; write YYYY-MM-DD")


@click.command("propose")
@click.option("--apply", is_flag=True, help="Show one at a time, and ask.")
@click.option("--accept", multiple=True, metavar="ID", help="Apply this one as a dry run shows it.")
@click.option("--reject", multiple=True, metavar="ID", help="Turn this one down.")
@click.option("--reason", default="", help="With --reject: why.")
@click.option("--since", metavar="DATE", callback=_date, help="Count findings from this date on.")
@click.option("--threshold", type=click.IntRange(min=1), default=3, metavar="N", help="N recur, N+2 are chronic. [3]")
@click.option("--promote", default="", metavar="TOPIC", shell_complete=complete_topic, help="Only promote this page.")
@click.option("--to", "target", default="", metavar="FILE", help="Promote to this file, from the top of the project.")
@click.option("--scaffold", is_flag=True, help="Only set the project up to record findings.")
@click.option("--write-patterns", "patterns", is_flag=True, help=f"Write {PATTERNS}.")
@click.option("--dry-run", is_flag=True, help="Change nothing. This is the default.")
@json_option
def command(
    *,
    apply: bool,
    accept: tuple[str, ...],
    reject: tuple[str, ...],
    reason: str,
    since: datetime.date,
    threshold: int,
    promote: str,
    target: str,
    scaffold: bool,
    patterns: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Draft rules, checks and skills from recurring review findings and proven pages. Only a yes changes a file."""
    deciding = bool(apply or accept or reject)
    if dry_run and (deciding or patterns):
        raise click.UsageError("--dry-run changes nothing, so it can't go with an option that does.")
    if (reason and not reject) or set(accept) & set(reject):
        raise click.UsageError("--reason goes with --reject, and an ID is either accepted or rejected.")
    project, request = current_project(), Request(Window(since, threshold), promote, target, scaffold)
    if deciding:
        finish_interrupted(project)
    if accept or reject:
        _summarize(decide_named(project, request, accept, reject, reason, quiet=as_json), as_json)
    elif apply and can_ask() and not as_json:
        if (outcome := ask_each(project, request)).seen:
            _summarize(outcome, as_json)
            say("Run this again after five more reviews, or in about four weeks.")
        else:
            _list(Survey(project, request), as_json)
    elif apply:
        _list(Survey(project, request), as_json)
        warn("Nothing was applied, since nobody can be asked here. Use --accept ID or --reject ID.")
    else:
        _list(Survey(project, request), as_json, " Nothing is applied until you add --apply or --accept ID.")
    if (deciding or patterns) and (analysis := Survey(project, request).analysis).history.rows:
        with log.write_lock(project):
            write_patterns(project, analysis)
            moved = log.archive(project, analysis.settled()) if deciding else 0
        say(f"Wrote {PATTERNS}" + (f", and archived {counted(moved, 'settled row')}." if moved else "."), error=True)


def _list(survey: Survey, as_json: bool, hint: str = "") -> None:
    proposals, history = list(survey.proposals()), survey.analysis.history
    if as_json:
        say_json([proposal.as_json() for proposal in proposals])
    else:
        for proposal in proposals:
            show(proposal)
        say(f"{counted(len(proposals), 'proposal')}.{hint}" if proposals else "Nothing to propose.")
    if survey.held_back:
        say(f"Up to {survey.held_back:,} more will show when these are decided.", error=True)
    if survey.request.scaffold and not survey.site.review_skill():
        warn("No review skill to wire up: add .claude/skills/NAME-review/SKILL.md, or use `superlearn finding import`.")
    elif not (survey.request.scaffold or survey.request.promote or history.rows or history.problems):
        say(f"No review history at {log.LOG}. To start one: superlearn propose --scaffold", error=as_json)
    warn_of([*history.problems, *survey.problems])


def _summarize(outcome: Outcome, as_json: bool) -> None:
    changed = list(dict.fromkeys(outcome.files))
    if as_json:
        say_json({"applied": outcome.applied, "rejected": outcome.rejected, "files": changed})
        return
    say(f"Applied {len(outcome.applied)}, rejected {len(outcome.rejected)}, skipped {len(outcome.skipped)}.")
    if changed:
        say(f"Changed, and not committed: {', '.join(changed)}")
