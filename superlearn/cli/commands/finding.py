from pathlib import Path

import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.proposals.findings import log
from superlearn.proposals.findings.families import are_near, read_aliases
from superlearn.proposals.findings.finding import ACTIONS, DIMENSIONS, SEVERITIES, first_problem, new_finding


@click.group("finding")
def command() -> None:
    """Record code review findings, for `superlearn propose` to learn from."""


@command.command("add", short_help="Record one finding, or how one ended.")
@click.option("--project", required=True, help="The project's name.")
@click.option("--skill", required=True, help="The skill or tool that reviewed.")
@click.option("--run-id", required=True, help="The same for every finding of one review.")
@click.option("--dimension", required=True, type=click.Choice(DIMENSIONS, case_sensitive=False))
@click.option("--severity", required=True, type=click.Choice(SEVERITIES, case_sensitive=False))
@click.option("--category", required=True, metavar="SLUG", help="One slug for one pattern, such as float-money.")
@click.option("--file", required=True, metavar="PATH", help="From the top of the project.")
@click.option("--message", required=True, help="What is wrong.")
@click.option("--line", type=click.IntRange(min=0), default=0, metavar="N", help="0 means the whole file.")
@click.option("--fix", "fix_proposed", help="What to do instead. A drafted rule uses these words.")
@click.option("--evidence", help="The code at fault.")
@click.option("--agent", help="The agent or linter that found it.")
@click.option("--check-id", help="The check or linter rule that it falls under.")
@click.option("--dismissed", "dismiss_reason", metavar="REASON", help="It is a false positive, and why.")
@click.option("--whitelisted", type=bool, is_flag=False, flag_value=True, metavar="", help="Dismissed with no reason.")
@click.option("--new-slug", is_flag=True, help="The slug is new on purpose: don't warn of similar ones.")
@click.option("--action", type=click.Choice(ACTIONS, case_sensitive=False), help="Record how a finding ended.")
@click.option("--resolves", metavar="ID", help="With --action: the finding. Default: this category in this file.")
@click.option("--fix-commit", metavar="SHA", help="With --action: the commit that fixed it.")
@click.option("--covered-by", metavar="NAME", help="The rule or check that now owns it.")
@click.option("--note", help="With --action: anything more.")
@json_option
def add(new_slug: bool, as_json: bool, **fields: str | None) -> None:
    """Append one finding, or how one ended, to .claude/reviews/review-issues.jsonl, and print its id."""
    _check_usage(fields)
    project = current_project()
    fields["file"] = project.store.relative(str(fields["file"]).replace("\\", "/")) or "."
    disposition = "confirmed" if fields["dismiss_reason"] is None and not fields["whitelisted"] else "dismissed"
    try:
        finding = new_finding(**fields, date=project.today(), disposition=disposition)
    except ValueError as error:
        raise click.UsageError(first_problem(error)) from error
    known = set() if new_slug else log.known_categories(project) | read_aliases(project).keys()
    with log.write_lock(project):
        log.append(project, [finding])
    if as_json:
        say_json(finding.row())
    else:
        say(finding.key)
    if finding.category not in known and (near := sorted(slug for slug in known if are_near(slug, finding.category))):
        warn(f"{finding.category} is a new slug. If it is the same pattern as {' or '.join(near[:3])}, use that one.")


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def import_(file: Path, as_json: bool) -> None:
    """Read SARIF, or the JSON of GitHub's pull request review comments. Safe to repeat.

    \b
      ruff check --output-format sarif > ruff.sarif
      gh api --paginate repos/OWNER/REPO/pulls/comments > comments.json
    """
    from superlearn.proposals.findings.importing import import_report

    added, known = import_report(current_project(), start_folder() / file)
    if as_json:
        say_json({"added": added, "known": known})
        return
    say(f"Added {counted(added, 'finding')}" + (f"; {known:,} already in the log." if known else "."))
    if added:
        say("`superlearn propose` acts on what comes up in more than one review.")


def _check_usage(fields: dict[str, str | None]) -> None:
    for name in ("project", "skill", "run_id", "category", "file", "message"):
        if not str(fields[name]).strip():
            raise click.UsageError(f"--{name.replace('_', '-')} is empty.")
    if fields["action"] == "covered" and not fields["covered_by"]:
        raise click.UsageError("--action covered needs --covered-by.")
    if not fields["action"] and (fields["resolves"] or fields["fix_commit"]):
        raise click.UsageError("--resolves and --fix-commit need --action.")
