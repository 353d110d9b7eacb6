import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, say_table
from superlearn.upkeep.audit import audit


@click.command("audit")
@click.option("--dry-run", is_flag=True, help="Report, and mark nothing.")
@json_option
def command(dry_run: bool, as_json: bool) -> None:
    """Find pages whose files, scripts or links are gone, and pages that repeat or contradict each other.

    A page of yours that relies on something gone is marked needs-review, and rests until you accept it again.
    """
    problems, checked = audit(current_project(), mark=not dry_run)
    if as_json:
        say_json(problems)
    elif not problems:
        say(f"Checked {counted(checked, 'page')}, and found nothing wrong.")
    else:
        say_table(
            ("Topic", "Problem", "Detail"), [(problem.topic, problem.kind, problem.detail) for problem in problems]
        )
        if marked := {problem.topic for problem in problems if problem.marked}:
            say(f"Marked {counted(len(marked), 'page')} as needs-review. Go through them with `superlearn review`.")
