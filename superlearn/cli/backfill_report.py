"""What `backfill` tells the user."""

from superlearn.claude_code.backfill import ModelRun, Result
from superlearn.claude_code.backfill.hindsight import History
from superlearn.cli.output import counted, say
from superlearn.knowledge.page import Page
from superlearn.knowledge.project import Project
from superlearn.live.text import one_line
from superlearn.summarizer.model import Estimate, spending
from superlearn.upkeep.acceptance import waits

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


def _report_history(history: History, failures: int) -> None:
    if history.corrections or failures:
        say("\nYour history, replayed in order:", bold=True)
    if history.corrections:
        say(f"  {_repeats(history.corrections_repeated, history.corrections, 'correction', 'one')}")
    if history.corrections_repeated:
        stopped = f", and stopped the call in {history.corrections_stopped:,}" if history.corrections_stopped else ""
        met = _share(history.corrections_met, history.corrections_repeated)
        say(f"    superlearn would have told the agent in time in {met}{stopped}.")
    if failures:
        say(f"  {_repeats(history.failures_repeated, failures, 'failed command', 'pitfall')}")
    if history.failures_repeated:
        met = _share(history.failures_met, history.failures_repeated)
        answered = f", and with the error in {history.failures_answered:,}" if history.failures_answered else ""
        say(f"    superlearn would have given the fix beforehand in {met}{answered}.")


def _repeats(repeated: int, total: int, noun: str, earlier: str) -> str:
    if not repeated:
        return f"No {noun} repeated an earlier {earlier}."
    return f"{repeated:,} of {counted(total, noun)} repeated an earlier {earlier}."


def _share(part: int, whole: int) -> str:
    if whole == 1:
        return "that case" if part else "no case"
    return f"{part:,} of those {whole:,}" if part else "none of those"
