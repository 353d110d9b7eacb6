import dataclasses
import sys
from pathlib import Path

import click

from superlearn.claude_code.backfill import Result, backfill
from superlearn.claude_code.backfill.hindsight import History
from superlearn.claude_code.transcript_files import transcript_folder, transcripts_at, transcripts_of
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.knowledge.confidence import RECALLED
from superlearn.knowledge.errors import SuperlearnError
from superlearn.live.text import one_line

_LISTED = 15


@click.command("backfill")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would be learned, and write nothing.")
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, as_json: bool) -> None:
    """Learn from past Claude Code sessions: this project's, or the transcripts at PATHS.

    Nothing is learned twice, so it is safe to run again.
    """
    project, given = current_project(), [start_folder() / path for path in paths]
    transcripts = transcripts_at(given) if given else transcripts_of(project)
    try:
        result = backfill(project, transcripts, _show_progress, dry_run=dry_run)
    finally:
        _show_progress("", 0)
    if as_json:
        say_json(_as_json(result, dry_run))
    elif result.tally.sessions:
        _report(result, dry_run)
    elif not result.tally.unread:
        say("No sessions found." if given else f"No past sessions of this project are in {transcript_folder()}.")
    _report_unread(result, {path.resolve() for path in given})


def _show_progress(stage: str, share: float) -> None:
    if sys.stderr.isatty():
        line = f"{stage} {min(share, 1):.0%}" if stage else ""
        click.echo(f"\r{line:<20}\r", nl=False, err=True)


def _as_json(result: Result, dry_run: bool) -> dict[str, object]:
    tally = result.tally
    return {
        **{"sessions": len(tally.sessions), "prompts": tally.prompts, "failures": tally.failures},
        **{"learned": len(result.learned), "confirmed": len(result.confirmed), "skipped_lines": tally.skipped_lines},
        "dry_run": dry_run,
        "pages": [page.model_dump(include={"topic", "action", "confidence"}) for page in result.learned],
        "history": dataclasses.asdict(result.history),
    }


def _report(result: Result, dry_run: bool) -> None:
    tally, sure = result.tally, [page for page in result.learned if page.confidence >= RECALLED]
    read = f"{counted(tally.prompts, 'prompt')} and {counted(tally.failures, 'failed command')}"
    say(f"Read {counted(len(tally.sessions), 'session')}: {read}.")
    if sure:
        say(f"\n{'Would learn' if dry_run else 'Learned'} {counted(len(sure), 'page')}:", bold=True)
    for page in sure[:_LISTED]:
        say(f"  {page.topic}: {one_line(page.action, 160)}")
    if len(sure) > _LISTED:
        say(f"  and {len(sure) - _LISTED:,} more" + ("" if dry_run else "; see `superlearn list`"))
    if unsure := len(result.learned) - len(sure):
        say(f"{counted(unsure, 'tentative page')} {'would wait' if dry_run else 'to look at'} in `superlearn review`.")
    if result.confirmed:
        say(f"{'Would add' if dry_run else 'Added'} evidence to {counted(len(result.confirmed), 'page')}.")
    if not (result.learned or result.confirmed):
        say("Nothing new.")
    _report_history(result.history, tally.failures)


def _report_history(history: History, failures: int) -> None:
    if history.corrections or failures:
        say("\nYour history, replayed in order:", bold=True)
    if history.corrections:
        say(
            f"  {history.corrections_repeated:,} of {counted(history.corrections, 'correction')} repeated an earlier one."
        )
    if history.corrections_repeated:
        say(
            f"    What was learned from the earlier one would have met {history.corrections_met:,} of those in time, "
            f"{history.corrections_stopped:,} by stopping the call."
        )
    if failures:
        say(f"  {history.failures_repeated:,} of {counted(failures, 'failed command')} hit a pitfall met before.")
    if history.failures_repeated:
        say(
            f"    The known fix would have come before {history.failures_met:,} of those, "
            f"and beside the error for {history.failures_answered:,} more."
        )


def _report_unread(result: Result, named: set[Path]) -> None:
    """A stray file in a folder is worth a warning. One that was asked for by name is a failure."""
    unread = result.tally.unread
    if result.tally.skipped_lines:
        warn(f"Skipped {counted(result.tally.skipped_lines, 'line')} that could not be read.")
    for path in sorted(unread.keys() - named)[:_LISTED]:
        warn(f"Skipped {path}: {unread[path]}")
    if failed := sorted(unread.keys() & named):
        raise SuperlearnError("; ".join(f"{path}: {unread[path]}" for path in failed))
