import dataclasses

import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import counted, say, say_json
from superlearn.live.base.text import one_line
from superlearn.upkeep.undo import undo

_MOST_NAMED = 20


@click.command("undo")
@click.argument("topic", default="", shell_complete=complete_topic)
@click.option("--dry-run", is_flag=True, help="Show what would be put back, and change nothing.")
@json_option
def command(topic: str, dry_run: bool, as_json: bool) -> None:
    """Take back the last change to pages, or the last to TOPIC, whether you made it or a session did.

    Run it again to go further back. `forget` erases, so neither it nor anything before it can be undone.
    """
    undone = undo(current_project(or_personal=True), topic, dry_run=dry_run)
    if as_json:
        say_json([dataclasses.asdict(each) for each in undone])
        return
    say(f"{'Would undo' if dry_run else 'Undid'} the change of {undone[0].ts[:16].replace('T', ' ')} UTC:")
    for each in undone[:_MOST_NAMED]:
        shelf = "" if each.shelf == "project" else f" ({each.shelf})"
        say(f"  {each.outcome} {each.topic}{shelf}: {one_line(each.action, 200)}")
    if more := len(undone[_MOST_NAMED:]):
        say(f"  and {counted(more, 'more page')}")
    if sources := sorted({name for each in undone for name in each.unfollowed}):
        say(f"{'Would stop' if dry_run else 'Stopped'} following {one_line(', '.join(sources), 200)}.")
    if undone[0].author == "propose":
        say("The file that the proposal changed stays as it is.")
