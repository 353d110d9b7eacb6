import click

from superlearn.cli.agent_option import agent_option
from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json, warn
from superlearn.clients.client import Client
from superlearn.clients.installer import uninstall
from superlearn.clients.wiring import wirings_in_use
from superlearn.pages.faults import real_root


@click.command("uninstall")
@click.option("--user", is_flag=True, help="Undo `install --user`.")
@agent_option
@json_option
def command(user: bool, client: Client, as_json: bool) -> None:
    """Remove the hooks and skills that `install` added. The pages stay."""
    project = current_project(or_personal=user)
    place = client.user_place() if user else client.project_place(project.root)
    changed = uninstall(place)
    if as_json:
        say_json({"settings": place.settings, "changed": changed})
        return
    say(f"Removed from {place.settings}. Your pages are kept." if changed else f"Not installed in {place.settings}.")
    for wiring in wirings_in_use(real_root(project)):
        for other in wiring.wired:
            remedy = "delete our entries there" if other.is_shared else f"run `superlearn uninstall{other.flag}`"
            warn(f"Still wired in {other.settings}. To remove that too, {remedy}.")
        if wiring.plugin:
            remedy = f"`{wiring.client.name} plugin uninstall {wiring.plugin.name}`"
            warn(f"The plugin still runs. To remove that too, run {remedy}.")
