import datetime

import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import can_ask, counted, say, say_diff, say_json, warn
from superlearn.live.base.text import one_line
from superlearn.pages.dates import parse_date
from superlearn.pages.project import Project
from superlearn.proposals.deciding import Decided, StaleDraftError, decide_named, finish_interrupted, wrap_up
from superlearn.proposals.drafting import Selection, Survey
from superlearn.proposals.findings import log
from superlearn.proposals.findings.clusters import Window
from superlearn.proposals.patterns_report import PATTERNS
from superlearn.proposals.proposal import Item, Proposal

_ANSWERS = {form: word for word in ("yes", "no", "skip", "details", "quit") for form in (word, word[0])}
_MOST_PROBLEMS = 20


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
    project, selection = current_project(), Selection(Window(since, threshold), promote, target, scaffold)
    if deciding:
        finish_interrupted(project)
    if accept or reject:
        decided = decide_named(project, selection, dict.fromkeys(accept, True) | dict.fromkeys(reject, False), reason)
        for note in decided.notes:
            say(note, error=True)
        for proposal in () if as_json else decided.applied:
            _show(proposal)
        _summarize(decided, as_json)
    elif apply and can_ask() and not as_json:
        if (decided := _ask_each(project, selection)).seen:
            _summarize(decided, as_json)
            say("Run this again after five more reviews, or in about four weeks.")
        else:
            _list(Survey(project, selection), as_json)
    elif apply:
        _list(Survey(project, selection), as_json)
        warn("Nothing was applied, since nobody can be asked here. Use --accept ID or --reject ID.")
    else:
        _list(Survey(project, selection), as_json, " Nothing is applied until you add --apply or --accept ID.")
    if (deciding or patterns) and (moved := wrap_up(project, selection, archive=deciding)) is not None:
        say(f"Wrote {PATTERNS}" + (f", and archived {counted(moved, 'settled row')}." if moved else "."), error=True)


def _list(survey: Survey, as_json: bool, hint: str = "") -> None:
    proposals, history = list(survey.proposals()), survey.analysis.history
    if as_json:
        say_json([proposal.as_json() for proposal in proposals])
    else:
        for proposal in proposals:
            _show(proposal)
        say(f"{counted(len(proposals), 'proposal')}.{hint}" if proposals else "Nothing to propose.")
    if survey.held_back:
        say(f"Up to {survey.held_back:,} more will show when these are decided.", error=True)
    if survey.selection.scaffold and not survey.site.review_skill():
        warn("No review skill to wire up: add .claude/skills/NAME-review/SKILL.md, or use `superlearn finding import`.")
    elif not (survey.selection.scaffold or survey.selection.promote or history.rows or history.problems):
        say(f"No review history at {log.LOG}. To start one: superlearn propose --scaffold", error=as_json)
    _warn_of([*history.problems, *survey.problems])


def _summarize(decided: Decided, as_json: bool) -> None:
    applied, changed = [proposal.cluster_id for proposal in decided.applied], decided.files
    if as_json:
        say_json({"applied": applied, "rejected": decided.rejected, "files": changed})
        return
    say(f"Applied {len(decided.applied)}, rejected {len(decided.rejected)}, skipped {len(decided.skipped)}.")
    if changed:
        say(f"Changed, and not committed: {', '.join(changed)}")


def _show(proposal: Proposal) -> None:
    say(f"[{proposal.cluster_id}] {proposal.class_}: {proposal.pattern}", bold=True)
    say(f"{one_line(proposal.rationale)}\nEffect: {one_line(proposal.expected_effect)}\n")
    say_diff(proposal.preview)


def _warn_of(problems: list[str]) -> None:
    problems = list(dict.fromkeys(problems))
    for problem in problems[:_MOST_PROBLEMS]:
        warn(problem)
    if rest := problems[_MOST_PROBLEMS:]:
        warn(f"{len(rest):,} more like these.")


def _ask_each(project: Project, selection: Selection) -> Decided:
    """A decision can change what comes next, so each proposal is drafted when its turn comes."""
    from superlearn.proposals.rewording import reworded  # loads the model's clients, which a listing doesn't need

    decided, survey = Decided(), Survey(project, selection)
    while proposal := next(survey.proposals(without=decided.seen), None):
        proposal = reworded(project, proposal)
        _show(proposal)
        answer, reason = _ask(proposal)
        if answer in ("skip", "quit"):
            decided.skipped.append(proposal.cluster_id)
            if answer == "quit":
                break
            continue
        try:
            decided.decide(project, proposal, is_yes=answer == "yes", reason=reason)
        except StaleDraftError as error:
            warn(f"{error}, so it is drafted again.")
        survey = Survey(project, selection)
    if decided.seen:
        _warn_of([*survey.analysis.history.problems, *survey.problems])
    return decided


def _ask(proposal: Proposal) -> tuple[str, str]:
    """The answer, and the reason for a no. Ctrl-C and Ctrl-D quit, so that what was decided is still summed up."""
    try:
        while True:
            answer = _ANSWERS.get(click.prompt("Apply this? [y/n/skip/details]", prompt_suffix=" ").strip().lower())
            if answer == "no":
                return answer, click.prompt("Why not?", default="", show_default=False, prompt_suffix=" ")
            if answer == "details":
                say("\n".join(map(_detail, proposal.evidence)))
            elif answer:
                return answer, ""
            else:
                say("y applies it, n turns it down, skip leaves it for later, details shows the evidence, q stops.")
    except click.Abort:
        return "quit", ""
    finally:
        say()


def _detail(item: Item) -> str:
    place = item.get("topic") or ":".join(str(item[key]) for key in ("file", "line") if item.get(key))
    return "  " + "  ".join(
        one_line(part) for part in (item.get("date"), item.get("severity"), place, item["message"]) if part
    )
