"""What `backfill` tells the user."""

from superlearn.claude_code.backfill import Result
from superlearn.claude_code.backfill.hindsight import History
from superlearn.cli.output import counted, say
from superlearn.knowledge.confidence import RECALLED
from superlearn.knowledge.page import Page
from superlearn.live.text import one_line

_LISTED = 15


def report(result: Result, dry_run: bool) -> None:
    tally, sure = result.tally, [page for page in result.learned if page.confidence >= RECALLED]
    read = f"{counted(tally.prompts, 'prompt')} and {counted(tally.failures, 'failed command')}"
    say(f"Read {counted(len(tally.sessions), 'session')}: {read}.")
    if sure:
        say(f"\n{'Would learn' if dry_run else 'Learned'} {counted(len(sure), 'page')}:", bold=True)
    list_pages(sure, dry_run=dry_run)
    if unsure := len(result.learned) - len(sure):
        say(f"{counted(unsure, 'tentative page')} {'would wait' if dry_run else 'to look at'} in `superlearn review`.")
    if result.confirmed:
        say(f"{'Would add' if dry_run else 'Added'} evidence to {counted(len(result.confirmed), 'page')}.")
    if not (result.learned or result.confirmed):
        say("Nothing new.")
    _report_history(result.history, tally.failures)


def list_pages(pages: list[Page], *, dry_run: bool) -> None:
    for page in pages[:_LISTED]:
        say(f"  {page.topic}: {one_line(page.action, 160)}")
    if len(pages) > _LISTED:
        say(f"  and {len(pages) - _LISTED:,} more" + ("" if dry_run else "; see `superlearn list`"))


def _report_history(history: History, failures: int) -> None:
    if history.corrections or failures:
        say("\nYour history, replayed in order:", bold=True)
    if history.corrections:
        corrections = counted(history.corrections, "correction")
        say(f"  {history.corrections_repeated:,} of {corrections} repeated an earlier one.")
    if history.corrections_repeated:
        say(
            f"    What was learned from the earlier one would have met {history.corrections_met:,} of those in time, "
            f"{history.corrections_stopped:,} by stopping the call."
        )
    if failures:
        say(f"  {history.failures_repeated:,} of {counted(failures, 'failed command')} repeated an earlier pitfall.")
    if history.failures_repeated:
        say(
            f"    The known fix would have come before {history.failures_met:,} of those, "
            f"and beside the error for {history.failures_answered:,} more."
        )
