import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import counted, say, say_json
from superlearn.pages.lookup import page_json
from superlearn.upkeep.acceptance import reinforce


@click.command("reinforce")
@click.argument("topic", shell_complete=complete_topic)
@json_option
def command(topic: str, as_json: bool) -> None:
    """Mark a page as having helped. It ranks higher, and after three times it is never pruned."""
    page = reinforce(current_project(or_personal=True), topic)
    if as_json:
        say_json({**page_json(page), "reinforcements": page.reinforcements})
    else:
        say(f"Reinforced {page.topic} ({counted(page.reinforcements, 'time')}).")
