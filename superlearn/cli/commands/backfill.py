import dataclasses
import sys
from pathlib import Path

import click

from superlearn.backfill import ModelRun, Result, backfill, have_model_read
from superlearn.cli.backfill_report import describe_cost, report, report_model
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import can_ask, counted, say, say_json, warn
from superlearn.clients.known import CLIENTS, transcripts_at, transcripts_of
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.model.consent import disclosure
from superlearn.model.interface import HeldBackError
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.summarizer.reading.estimate import Estimate, estimate_cost, routes_for

_LISTED = 15


@click.command("backfill")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would be learned, and write nothing.")
@click.option("--use-model", is_flag=True, help="Also have the model read the prompts, without asking about the cost.")
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, use_model: bool, as_json: bool) -> None:
    """Learn from past sessions of any agent: this project's, or the transcripts at PATHS.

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
        folders = " or ".join(str(client.transcript_folder()) for client in CLIENTS.values())
        say("No sessions found." if given else f"No past sessions of this project are in {folders}.")
    estimate = estimate_cost(project, result.episodes)
    agreed = _offer_model(project, result, estimate, use_model=use_model, dry_run=dry_run, as_json=as_json)
    run = _read_with_model(project, result, as_json) if agreed else ModelRun()
    if as_json:
        model = estimate.model_dump() | {"used": agreed, "read": run.read}
        say_json(_as_json(result, dry_run) | {"model": model})
    if problems := [*_report_unread(result, {path.resolve() for path in given}), *_report_stop(run)]:
        raise SuperlearnError("; ".join(problems))


def _offer_model(
    project: Project, result: Result, estimate: Estimate, *, use_model: bool, dry_run: bool, as_json: bool
) -> bool:
    """States the cost, and says whether the user agrees to it."""
    models = [route.model for route in routes_for(project, result.episodes)]
    if not estimate.prompts:
        if use_model and estimate.extractor == "offline":
            cause = "the extractor is offline" if project.config.extractor == "offline" else "its program was not found"
            cause = next((model.obstacle for model in models if model.obstacle), cause)
            warn(f"No model was used: {cause}.")
        return False
    say(f"\n{describe_cost(project, estimate)}", error=as_json)
    asks = not (use_model or as_json) and can_ask()
    if dry_run or not (use_model or asks):
        again = "with --use-model and without --dry-run" if dry_run else "with --use-model"
        say(f"Nothing was sent. To send them, run this again {again}.", error=as_json)
        return False
    for model in models:
        say(disclosure(project, model), error=as_json)
    return use_model or click.confirm("Send them?", default=False)


def _read_with_model(project: Project, result: Result, as_json: bool) -> ModelRun:
    before = result.after
    try:
        run = have_model_read(project, result, _show_progress)
    finally:
        _show_progress("", 0)
    if not as_json:
        report_model(run, before, result)
    return run


def _report_stop(run: ModelRun) -> list[str]:
    """A cap is the user's own choice, so only a failure is returned as a problem."""
    if not run.stopped_by:
        return []
    cause = one_line(redact(str(run.stopped_by), 4000), 240).rstrip(".")
    left = f"That leaves {counted(run.waiting, 'prompt')} for a later run."
    if isinstance(run.stopped_by, HeldBackError):
        warn(f"Stopped: {cause}. {left}")
        return []
    return [f"the model call failed: {cause}. What was learned offline is saved. {left}"]


def _show_progress(stage: str, share: float) -> None:
    if sys.stderr.isatty():
        line = f"{stage} {min(share, 1):.0%}" if stage else ""
        click.echo(f"\r{line:<24}\r", nl=False, err=True)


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


def _report_unread(result: Result, named: set[Path]) -> list[str]:
    """A stray file in a folder is worth a warning. One that was asked for by name is returned as a problem."""
    unread = result.tally.unread
    if result.tally.skipped_lines:
        warn(f"Skipped {counted(result.tally.skipped_lines, 'line')} that could not be read.")
    for path in sorted(unread.keys() - named)[:_LISTED]:
        warn(f"Skipped {path}: {unread[path]}")
    return [f"{path}: {unread[path]}" for path in sorted(unread.keys() & named)]
