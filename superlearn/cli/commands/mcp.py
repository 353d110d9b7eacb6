import shlex
import sys
from importlib.util import find_spec

import click

from superlearn.cli.options import start_folder
from superlearn.pages.errors import SuperlearnError


@click.command("mcp")
def command() -> None:
    """Serve recall, search and learn over MCP on standard input and output, for an agent that has no hooks of ours.

    What an agent teaches through it waits for `superlearn review`.
    """
    if not find_spec("mcp"):
        remedy = f"{shlex.quote(sys.executable)} -m pip install '.[mcp]'"
        raise SuperlearnError(f"this needs the extra `mcp`. In your clone of superlearn, run: {remedy}")
    from superlearn.mcp_server import serve

    serve(start_folder())
