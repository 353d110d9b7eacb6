import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import say, say_json
from superlearn.pages.files import read_text
from superlearn.pages.lookup import page_json, readable_page
from superlearn.pages.shelves import load_shelves


@click.command("show")
@click.argument("topic", shell_complete=complete_topic)
@json_option
def command(topic: str, as_json: bool) -> None:
    """Print one page, and where it is."""
    shelves = load_shelves(current_project(or_personal=True))
    page = readable_page(shelves, topic)
    if as_json:
        say_json(page_json(page))
        return
    say(str(page.path), bold=True)
    say(read_text(page.path).rstrip())
    others = [shelf for shelf, on_shelf in shelves.on.items() if shelf != page.shelf and page.topic in on_shelf]
    if others:
        say(f"\nAlso on the {' and '.join(others)} shelf. With all its evidence, confidence is {page.confidence:g}.")
