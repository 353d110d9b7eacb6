import click

from superlearn.claude_code.installer import install
from superlearn.claude_code.places import project_place, user_place
from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json


@click.command("install")
@click.option("--user", is_flag=True, help="Wire every project, through your own settings.json.")
@json_option
def command(user: bool, as_json: bool) -> None:
    """Wire the hooks and the /learn and /learnings skills into Claude Code."""
    place = user_place() if user else project_place(current_project().root)
    done = install(place)
    if as_json:
        say_json({"settings": place.settings, "changed": done.changed, "skills": done.skills})
        return
    say(f"{'Wired' if done.changed else 'Already wired'}: {place.settings}")
