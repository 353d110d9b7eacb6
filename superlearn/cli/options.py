"""What the commands share: the project, `--json`, standard input and topics."""

import os
import sys
from pathlib import Path

import click

from superlearn.live.base.store import Store, find_store, user_home
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import text_of
from superlearn.pages.project import Project, find_project
from superlearn.pages.shelves import load_pages

_ONLY_READ = ("status", "list", "show", "search", "export")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def start_folder() -> Path:
    """The directory given with `-C`, or the current one. Relative paths start here."""
    root = click.get_current_context().find_root()
    return Path(root.obj or root.params.get("folder") or Path.cwd())


def current_project(*, or_personal: bool = False) -> Project:
    if or_personal and click.get_current_context().command.name in _ONLY_READ:
        project = _project_to_read(start_folder())
    else:
        project = find_project(start_folder(), or_personal=or_personal)
    if project.may_be_split:
        from superlearn.summarizer.gathering import gathered

        return gathered(project)
    return project


def _project_to_read(folder: Path) -> Project:
    """Outside a project this gives the personal pages, without creating a folder for them."""
    if folder.is_dir() and find_store(str(folder)) is None:
        return Project(Store(os.path.realpath(user_home())))
    return find_project(folder)


def read_standard_input(limit: int) -> str:
    data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    if len(data) > limit:
        raise SuperlearnError(f"standard input: is over the limit of {limit:,} bytes")
    try:
        return text_of(data)
    except UnicodeError as error:
        raise SuperlearnError("standard input: is not text in a known encoding") from error


def complete_topic(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    try:
        pages = load_pages(_project_to_read(Path(ctx.find_root().params.get("folder") or Path.cwd())))
    except (SuperlearnError, OSError):
        return []
    return [topic for topic in pages if topic.startswith(start)]
