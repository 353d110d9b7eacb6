import sys
from pathlib import Path

import click

from superlearn.cli.options import current_project, start_folder
from superlearn.cli.output import counted, say, warn
from superlearn.pages.files import write_file
from superlearn.pages.shelves import load_shelves
from superlearn.upkeep.export import as_jsonl, as_markdown, refuse_to_overwrite


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--format", "form", type=click.Choice(["markdown", "jsonl"]), help="Default: by FILE's ending, else markdown."
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format jsonl.")
def command(file: Path | None, form: str | None, as_json: bool) -> None:
    """Write every page to FILE or standard output. `superlearn import` reads either format back whole."""
    shelves = load_shelves(current_project(or_personal=True))
    by_ending = "jsonl" if as_json or (file and file.suffix.lower() == ".jsonl") else "markdown"
    text = (as_jsonl if (form or by_ending) == "jsonl" else as_markdown)(shelves)
    if file:
        path = (start_folder() / file.expanduser()).resolve()
        refuse_to_overwrite(path)
        write_file(path, text)
        say(f"Wrote {counted(len(shelves), 'page')} to {file}.")
    elif sys.stdout.isatty():
        say(text.rstrip("\n"))
    else:
        click.echo(text, nl=False)
    for problem in shelves.broken.values():
        warn(f"Left out: {problem}")
