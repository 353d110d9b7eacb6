"""What `backfill` tells the user."""

from superlearn.backfill import ModelRun, Result
from superlearn.backfill.repeats import Repeats
from superlearn.cli.output import counted, say
from superlearn.live.base.text import one_line
from superlearn.model.spend import spending
from superlearn.pages.confidence import waits
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.summarizer.reading.estimate import Estimate

_LISTED = 15


def report(result: Result, dry_run: bool) -> None:
    tally = result.tally
    read = f"{counted(tally.prompts, 'prompt')} and {counted(tally.failures, 'failed command')}"
    say(f"Read {counted(len(tally.sessions), 'session')}: {read}.")
    _report_pages(result.learned, dry_run=dry_run)
    if result.confirmed:
        say(f"{'Would add' if dry_run else 'Added'} evidence to {counted(len(result.confirmed), 'page')}.")
    if not (result.learned or result.confirmed):
        say("Nothing new.")
    _report_history(result.history, tally.failures)


def describe_cost(project: Project, estimate: Estimate) -> str:
    price = f" (${estimate.dollars:.2f})" if estimate.dollars >= 0.005 else ""
    cost = f"{counted(estimate.calls, 'call')} and about {round(estimate.tokens, -2):,} tokens{price}"
    text = f"A model finds more rules. Reading {counted(estimate.prompts, 'prompt')} takes {cost}."
    config, today = project.config, spending(project).today
    over_dollars = estimate.dollars and today.dollars + estimate.dollars > config.daily_dollars
    if over_dollars or today.tokens + estimate.tokens > config.daily_tokens:
        text += f"\nThat is more than today's cap ({'daily_dollars' if over_dollars else 'daily_tokens'}) leaves"
        text += "; the rest would be read on later days."
    return text


def report_model(run: ModelRun, before: dict[str, Page], result: Result) -> None:
    """`before` has the pages as offline learning left them."""
    if not run.read:
        return
    added = [page for page in result.learned if page.topic not in before]
    standing = {topic for topic, page in result.after.items() if page.status != "deprecated"}
    gone = [topic for topic, page in before.items() if page.status != "deprecated" and topic not in standing]
    say(f"The model read {counted(run.read, 'prompt')}{'' if added else ' and found nothing new'}.")
    _report_pages(added, dry_run=False)
    if gone:
        say(f"{'It withdrew or replaced' if added else 'It withdrew'} {one_line(', '.join(gone), 400)}.")


def _report_pages(pages: list[Page], *, dry_run: bool) -> None:
    sure = [page for page in pages if not waits(page)]
    if sure:
        say(f"\n{'Would learn' if dry_run else 'Learned'} {counted(len(sure), 'page')}:", bold=True)
    for page in sure[:_LISTED]:
        say(f"  {page.topic}: {one_line(page.action, 160)}")
    if len(sure) > _LISTED:
        say(f"  and {len(sure) - _LISTED:,} more; {'add --json to see them' if dry_run else 'see `superlearn list`'}")
    if waiting := len(pages) - len(sure):
        verb = "would wait" if dry_run else "waits" if waiting == 1 else "wait"
        say(f"{counted(waiting, 'more page' if sure else 'page')} {verb} for your decision in `superlearn review`.")


def _report_history(history: Repeats, failures: int) -> None:
    if history.corrections or failures:
        say("\nYour history, replayed in order:", bold=True)
    if history.corrections:
        say(f"  {_repeats(history.corrections_repeated, history.corrections, 'correction', 'one')}")
    if history.corrections_repeated:
        met = _would_have("told the agent in time", history.corrections_met, history.corrections_repeated)
        say(f"    {met}")
    if history.corrections_stopped:
        say(f"    A guard would have stopped the call {_times(history.corrections_stopped)}.")
    if failures:
        say(f"  {_repeats(history.failures_repeated, failures, 'failed command', 'pitfall')}")
    if history.failures_repeated:
        say(f"    {_would_have('given the fix beforehand', history.failures_met, history.failures_repeated)}")
    if history.failures_answered:
        say(f"    The fix would have come with the error instead {_times(history.failures_answered)}.")


def _repeats(repeated: int, total: int, noun: str, earlier: str) -> str:
    if not repeated:
        return f"No {noun} repeated an earlier {earlier}."
    return f"{repeated:,} of {counted(total, noun)} repeated an earlier {earlier}."


def _would_have(done: str, part: int, whole: int) -> str:
    share = f" for {part:,} of those" if part and whole > 1 else ""
    return f"superlearn would {'have' if part else 'not have'} {done}{share}."


def _times(number: int) -> str:
    return "once" if number == 1 else f"{number:,} times"
