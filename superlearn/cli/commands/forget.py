import dataclasses

import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import say, say_json
from superlearn.live.base.text import one_line
from superlearn.memory.still_taught import warning
from superlearn.upkeep.forget import forget


@click.command("forget")
@click.argument("topics", metavar="TOPIC...", nargs=-1, required=True, shell_complete=complete_topic)
@click.option("--dry-run", is_flag=True, help="Show what would go, and change nothing.")
@json_option
def command(topics: tuple[str, ...], dry_run: bool, as_json: bool) -> None:
    """Delete pages, and their text from superlearn's traces and logs. Only saying a rule anew brings it back."""
    results = forget(current_project(or_personal=True), topics, dry_run=dry_run)
    if as_json:
        say_json([dataclasses.asdict(result) for result in results])
        return
    for result in results:
        if not result.action:
            say(f"{result.topic} is already forgotten.")
            continue
        say(f"{'Would forget' if dry_run else 'Forgot'} {result.topic}: {one_line(result.action)}")
        if result.team_file:
            say(f"  This is for you only. To remove it for the team, `git rm` and commit {result.team_file}")
        for place in result.still_taught:
            say(f"  {warning(place)}", color="yellow")
