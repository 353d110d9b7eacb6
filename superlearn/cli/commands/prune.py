import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import can_ask, counted, say, say_json, say_table
from superlearn.memory.ageing import stale_pages
from superlearn.pages.shelves import load_shelves
from superlearn.upkeep.audit import prune


@click.command("prune")
@click.option("--auto", "choice", flag_value="auto", help="Delete the weak, old ones without asking.")
@click.option("--yes", "choice", flag_value="yes", help="Delete all of them without asking.")
@json_option
def command(choice: str | None, as_json: bool) -> None:
    """List stale pages with the reason, and offer to delete them. Unlike forgotten ones, they can be learned again."""
    project = current_project()
    stale = stale_pages(project, load_shelves(project))
    if stale and not as_json:
        say_table(("Topic", "Why", "Action"), [(page.topic, reason, page.action) for page, reason in stale])
        if not choice and can_ask():
            question = f"Delete {counted(len(stale), 'page')}? yes, no, or auto for the weak, old ones alone"
            answers = click.Choice(["yes", "no", "auto", "y", "n"], case_sensitive=False)
            choice = click.prompt(question, type=answers, default="no", show_choices=False)
    doomed = [each for each in stale if choice in ("yes", "y") or (choice, each.reason) == ("auto", "weak and old")]
    deleted = prune(project, doomed) if doomed else set()
    if as_json:
        say_json([{"topic": page.topic, "reason": reason, "deleted": page.topic in deleted} for page, reason in stale])
    elif not stale:
        say("Nothing is stale.")
    else:
        say(f"Deleted {counted(len(deleted), 'page')}." if choice else "Nothing was deleted. Add --yes or --auto.")
