import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json, say_table, warn
from superlearn.knowledge.lookup import page_json
from superlearn.knowledge.page import Page
from superlearn.knowledge.shelves import load_shelves


@click.command("list")
@click.option("--all", "with_deprecated", is_flag=True, help="Include deprecated pages.")
@json_option
def command(with_deprecated: bool, as_json: bool) -> None:
    """List the pages on all three shelves, most trusted first."""
    shelves = load_shelves(current_project(or_personal=True))
    pages = [page for page in shelves.pages().values() if with_deprecated or page.status != "deprecated"]
    pages.sort(key=lambda page: -page.confidence)
    if as_json:
        say_json([page_json(page) for page in pages])
    elif pages:
        rows = [(page.topic, f"{page.confidence:g}", page.last_seen, _place(page), page.action) for page in pages]
        say_table(("Topic", "Conf", "Last seen", "Shelf", "Action"), rows)
    else:
        say('No pages yet. Correct Claude Code once, or try: superlearn learn "Use pnpm, not npm"', error=True)
    for problem in shelves.broken.values():
        warn(f"Left out: {problem}")


def _place(page: Page) -> str:
    return page.shelf if page.status == "active" else f"{page.shelf}, {page.status}"
