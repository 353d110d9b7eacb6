import os
import sys
import webbrowser
from pathlib import Path

import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import can_ask, say, say_json
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.report.document import is_report, render
from superlearn.report.figures import report_json
from superlearn.report.overview import gather

FILE = "report.html"


@click.command("report")
@click.option(
    "--output",
    metavar="FILE",
    type=click.Path(readable=False),
    help=f"Write here, not to .superharness/local/{FILE}; - is standard output.",
)
@click.option("--no-open", is_flag=True, help="Only write the file.")
@json_option
def command(output: str | None, no_open: bool, as_json: bool) -> None:
    """Write one HTML file that needs no server or network, print its path, and open it.

    It quotes your prompts. `superlearn forget` deletes the default file, but never one written with --output.
    """
    project = current_project(or_personal=True)
    if output == "-":
        if as_json:
            raise click.UsageError("Choose one of --output - and --json.")
        click.echo(render(gather(project)))
        return
    chosen = None if output is None else _writable(start_folder() / os.path.expanduser(output))
    view = gather(project)
    path = chosen or project.make("local") / FILE
    write_file(path, render(view), mode=0o600, sync=False)
    if as_json:
        say_json({"path": str(path), **report_json(view)})
        return
    say(str(path))
    if not no_open and can_ask() and not (_has_desktop() and webbrowser.open(path.as_uri())):
        say("No browser could be started; open that file in one.", error=True)


def _writable(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise SuperlearnError(f"{path}: is not a regular file")
    if path.exists() and path.stat().st_size and not is_report(path):
        raise SuperlearnError(f"{path}: exists and is not an earlier report; delete it, or choose another name")
    return path


def _has_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
