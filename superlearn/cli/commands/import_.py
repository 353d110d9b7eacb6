from pathlib import Path

import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.upkeep.importing.detect import known_stores
from superlearn.upkeep.importing.run import import_stores

_MOST_NAMED = 20


@click.command("import")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and change no page.")
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, as_json: bool) -> None:
    """Import a file or a folder. With no path, list the stores found for this project. Safe to repeat.

    Reads CLAUDE.md, AGENTS.md, Claude Code's auto memory, learnings.jsonl (Learnings Keeper, gstack), instincts,
    learning files, memory folders, the claude-reflect queue, and what `superlearn export` writes.
    """
    project = current_project()
    if not paths:
        found = [project.store.relative(str(path)) for path in known_stores(project)]
        lines = ["Found these. Import one with `superlearn import PATH`:", *found] if found else ["No store was found."]
        say_json({"found": found}) if as_json else say("\n  ".join(lines))
        return
    result = import_stores(project, [start_folder() / path.expanduser() for path in paths], dry_run=dry_run)
    for problem in result.problems:
        warn(problem)
    if as_json:
        say_json(result)
    else:
        created, updated = ("Would create", "update") if dry_run else ("Created", "updated")
        say(f"{created} {counted(len(result.created), 'page')} and {updated} {len(result.updated):,}.")
        for topic in result.created[:_MOST_NAMED]:
            say(f"  {topic}: {one_line(result.actions[topic], 100)}")
        if len(result.created) > _MOST_NAMED:
            say(f"  and {len(result.created) - _MOST_NAMED:,} more")
        if result.skipped:
            say(f"Skipped {counted(result.skipped, 'lesson')}: known already, forgotten or outdated.")
    if result.problems and not (result.created or result.updated or result.skipped):
        raise SuperlearnError("nothing could be imported")
