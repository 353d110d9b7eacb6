"""The `--agent` option. It stands apart, so that only the commands that have it load the adapters."""

import click

from superlearn.clients.known import CLIENTS, DEFAULT

agent_option = click.option(
    "--agent",
    "client",
    type=click.Choice(list(CLIENTS)),
    default=DEFAULT.name,
    show_default=True,
    callback=lambda context, option, name: CLIENTS[name],
    help="The coding agent.",
)
