import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.upkeep.restore import restore


@click.command("restore")
@click.option("--discard", is_flag=True, help="Delete the kept copies instead.")
@json_option
def command(discard: bool, as_json: bool) -> None:
    """Bring back pages that went missing with the store, as after `git clean -fdx` or a fresh clone."""
    topics, problems = restore(current_project(), discard=discard)
    if as_json:
        say_json({"discarded" if discard else "restored": topics, "problems": problems})
        return
    say(
        f"{'Discarded' if discard else 'Restored'} {counted(len(topics), 'page')}."
        if topics
        else "No pages are missing."
    )
    for problem in problems:
        warn(problem)
