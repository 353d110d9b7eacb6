"""What the commands share: the project, `--json`, and topics."""

from pathlib import Path

import click

from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.project import Project, find_project
from superlearn.knowledge.shelves import load_pages

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def start_folder() -> Path:
    """The directory given with `-C`, or the current one. Relative paths start here."""
    root = click.get_current_context().find_root()
    return Path(root.obj or root.params.get("folder") or Path.cwd())


def current_project(*, or_personal: bool = False) -> Project:
    return find_project(start_folder(), or_personal=or_personal)


def complete_topic(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    try:
        pages = load_pages(find_project(Path(ctx.find_root().params.get("folder") or Path.cwd())))
    except (SuperlearnError, OSError):
        return []
    return [topic for topic in pages if topic.startswith(start)]
