import click

from superlearn.claude_code.installer import uninstall
from superlearn.claude_code.places import project_place, user_place
from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json


@click.command("uninstall")
@click.option("--user", is_flag=True, help="Undo `install --user`.")
@json_option
def command(user: bool, as_json: bool) -> None:
    """Remove the hooks and skills that `install` added. The pages stay."""
    place = user_place() if user else project_place(current_project().root)
    changed = uninstall(place)
    if as_json:
        say_json({"settings": place.settings, "changed": changed})
        return
    say(f"Removed from {place.settings}. Your pages are kept." if changed else f"Not installed in {place.settings}.")
