import dataclasses
import sys
from pathlib import Path

import click

from superlearn.claude_code.backfill import Result, backfill, have_model_read
from superlearn.claude_code.transcript_files import transcript_folder, transcripts_at, transcripts_of
from superlearn.cli.backfill_report import list_pages, report
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import can_ask, counted, say, say_json, warn
from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.project import Project
from superlearn.summarizer.model import Estimate, disclosure, estimate_cost

_LISTED = 15


@click.command("backfill")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would be learned, and write nothing.")
@click.option("--use-model", is_flag=True, help="Also have the model read the prompts, without asking about the cost.")
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, use_model: bool, as_json: bool) -> None:
    """Learn from past Claude Code sessions: this project's, or the transcripts at PATHS.

    It works offline unless you agree to the model's cost. Nothing is learned twice, so it is safe to run again.
    """
    project, given = current_project(), [start_folder() / path for path in paths]
    transcripts = transcripts_at(given) if given else transcripts_of(project)
    try:
        result = backfill(project, transcripts, _show_progress, dry_run=dry_run)
    finally:
        _show_progress("", 0)
    if not as_json and result.tally.sessions:
        report(result, dry_run)
    elif not (as_json or result.tally.unread):
        say("No sessions found." if given else f"No past sessions of this project are in {transcript_folder()}.")
    estimate = estimate_cost(project, result.episodes)
    agreed = _offer_model(project, estimate, use_model=use_model, dry_run=dry_run, as_json=as_json)
    if agreed:
        _read_with_model(project, result, as_json)
    if as_json:
        say_json(_as_json(result, dry_run) | {"model": estimate.model_dump() | {"used": agreed}})
    _report_unread(result, {path.resolve() for path in given})


def _offer_model(project: Project, estimate: Estimate, *, use_model: bool, dry_run: bool, as_json: bool) -> bool:
    """States the cost, and says whether the user agrees to it."""
    if not estimate.prompts:
        if use_model and estimate.extractor == "offline":
            warn("No model was used: the extractor is offline, or `claude` was not found.")
        return False
    price = f" (${estimate.dollars:.2f})" if estimate.dollars >= 0.005 else ""
    cost = f"{counted(estimate.calls, 'call')} and about {estimate.tokens:,} tokens{price}"
    say(f"\nA model finds more rules. Reading {counted(estimate.prompts, 'prompt')} takes {cost}.", error=as_json)
    asks = not (use_model or as_json) and can_ask()
    if dry_run or not (use_model or asks):
        say("Nothing was sent; `superlearn backfill --use-model` does that.", error=as_json)
        return False
    say(disclosure(project), error=as_json)
    return use_model or click.confirm("Send them?", default=False)


def _read_with_model(project: Project, result: Result, as_json: bool) -> None:
    known = set(result.after)
    waiting = have_model_read(project, result, _show_progress)
    _show_progress("", 0)
    added = [page for page in result.learned if page.topic not in known]
    if not as_json:
        say(f"The model added {counted(len(added), 'page')}.")
        list_pages(added, dry_run=False)
    if waiting:
        warn(f"{counted(waiting, 'prompt')} left for later, by a daily cap or a failure; see `superlearn status`.")


def _show_progress(stage: str, share: float) -> None:
    if sys.stderr.isatty():
        line = f"{stage} {min(share, 1):.0%}" if stage else ""
        click.echo(f"\r{line:<20}\r", nl=False, err=True)


def _as_json(result: Result, dry_run: bool) -> dict[str, object]:
    tally = result.tally
    return {
        "sessions": len(tally.sessions),
        "prompts": tally.prompts,
        "failures": tally.failures,
        "learned": len(result.learned),
        "confirmed": len(result.confirmed),
        "skipped_lines": tally.skipped_lines,
        "dry_run": dry_run,
        "pages": [page.model_dump(include={"topic", "action", "confidence"}) for page in result.learned],
        "history": dataclasses.asdict(result.history),
    }


def _report_unread(result: Result, named: set[Path]) -> None:
    """A stray file in a folder is worth a warning. One that was asked for by name is a failure."""
    unread = result.tally.unread
    if result.tally.skipped_lines:
        warn(f"Skipped {counted(result.tally.skipped_lines, 'line')} that could not be read.")
    for path in sorted(unread.keys() - named)[:_LISTED]:
        warn(f"Skipped {path}: {unread[path]}")
    if failed := sorted(unread.keys() & named):
        raise SuperlearnError("; ".join(f"{path}: {unread[path]}" for path in failed))
