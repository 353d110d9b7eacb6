import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, say_table, warn
from superlearn.memory.backup import lost_folder, unnoticed_losses
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_shelves


@click.command("list")
@click.option("--all", "with_deprecated", is_flag=True, help="Include deprecated pages.")
@json_option
def command(with_deprecated: bool, as_json: bool) -> None:
    """List the pages on all three shelves, most trusted first."""
    project = current_project(or_personal=True)
    shelves = load_shelves(project)
    pages = [page for page in shelves.values() if with_deprecated or page.status != "deprecated"]
    pages.sort(key=lambda page: -page.confidence)
    missing = _missing_pages(project)
    if as_json:
        say_json([page_json(page) for page in pages])
    elif pages:
        rows = [(page.topic, f"{page.confidence:g}", page.last_seen, _place(page), page.action) for page in pages]
        say_table(("Topic", "Conf", "Last seen", "Shelf", "Action"), rows)
    elif not missing:
        say('No pages yet. Correct your agent once, or try: superlearn learn "Use pnpm, not npm"', error=True)
    if missing:
        warn(f"{counted(missing, 'page')} went missing with the store; `superlearn restore` brings back the copy.")
    for problem in shelves.broken.values():
        warn(f"Left out: {problem}")


def _missing_pages(project: Project) -> int:
    return unnoticed_losses(project) + len(list(lost_folder(project).glob("*.md")))


def _place(page: Page) -> str:
    return page.shelf if page.status == "active" else f"{page.shelf}, {page.status}"
