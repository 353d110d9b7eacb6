import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import say, say_json, say_table
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages, load_shelves
from superlearn.upkeep.share import is_about_one_machine, share, worth_sharing


@click.command("share")
@click.argument("topics", metavar="[TOPIC]...", nargs=-1, shell_complete=complete_topic)
@click.option("--with-quotes", is_flag=True, help="Keep your own words in the evidence lines.")
@click.option("--wording", is_flag=True, help="Replace the wording of a page that is already shared with yours.")
@json_option
def command(topics: tuple[str, ...], with_quotes: bool, wording: bool, as_json: bool) -> None:
    """Copy pages to .superharness/team/, which git tracks. With no topic, suggest some."""
    project = current_project()
    pages = (
        share(project, topics, quotes=with_quotes, wording=wording) if topics else worth_sharing(load_shelves(project))
    )
    if as_json:
        say_json([page_json(page) for page in pages])
    elif topics:
        _report(project, pages)
    elif pages:
        say("Strong enough to share, with `superlearn share TOPIC`:")
        say_table(("Topic", "Action"), [(page.topic, page.action) for page in pages])
    else:
        say("Nothing to suggest yet. Any page can be shared by name: superlearn share TOPIC")


def _report(project: Project, shared: list[Page]) -> None:
    mine = load_pages(project)
    for page in shared:
        say(f"{'Retired' if page.status == 'deprecated' else 'Shared'} {project.store.relative(str(page.path))}")
        if (mine[page.topic].action, mine[page.topic].status) != (page.action, page.status):
            say("  The team's wording differs from yours and was kept. Add --wording to replace it.")
        if page.status == "active" and is_about_one_machine(page):
            say("  It seems to be about your machine. Read it before you commit it.", color="yellow")
    say("To pass it on: git add .superharness/team && git commit")
