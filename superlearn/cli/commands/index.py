import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.knowledge.index import standing_rules
from superlearn.knowledge.memory import refresh
from superlearn.knowledge.shelves import load_shelves


@click.command("index")
@json_option
def command(as_json: bool) -> None:
    """Rebuild the index and the hooks' cache from the pages, and repair git conflicts in them."""
    project = current_project()
    refresh(project)
    shelves = load_shelves(project)
    pages = list(shelves.pages().values())
    indexed, broken = len(standing_rules(pages)), list(shelves.broken.values())
    if as_json:
        say_json({"pages": len(pages), "indexed": indexed, "broken": broken})
        return
    say(f"Read {counted(len(pages), 'page')}; {indexed:,} in the index.")
    for problem in broken:
        warn(f"Left out: {problem}")
