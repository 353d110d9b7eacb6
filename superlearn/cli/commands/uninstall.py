import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json, warn
from superlearn.clients.claude.installer import uninstall
from superlearn.clients.claude.places import project_place, user_place
from superlearn.clients.claude.wiring import find_wiring
from superlearn.report.checks.finding import real_root


@click.command("uninstall")
@click.option("--user", is_flag=True, help="Undo `install --user`.")
@json_option
def command(user: bool, as_json: bool) -> None:
    """Remove the hooks and skills that `install` added. The pages stay."""
    project = current_project(or_personal=user)
    place = user_place() if user else project_place(project.root)
    changed = uninstall(place)
    if as_json:
        say_json({"settings": place.settings, "changed": changed})
        return
    say(f"Removed from {place.settings}. Your pages are kept." if changed else f"Not installed in {place.settings}.")
    wiring = find_wiring(real_root(project))
    for other in wiring.wired:
        remedy = "delete our entries there" if other.is_shared else f"run `superlearn uninstall{other.flag}`"
        warn(f"Still wired in {other.settings}. To remove that too, {remedy}.")
    if wiring.plugin:
        warn(f"The plugin still runs. To remove that too, run `claude plugin uninstall {wiring.plugin.name}`.")
