import os
import shlex
from pathlib import Path

import click

from superlearn.backfill.breaches import Breaches, past_breaches
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import can_ask, counted, say, say_json, warn
from superlearn.clients.choice import choose_model
from superlearn.live.base.text import one_line
from superlearn.model.consent import is_told, tell
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.upkeep.following import followed_pages, followed_sources, stop_following
from superlearn.upkeep.importing.detect import known_stores
from superlearn.upkeep.importing.run import Imported, have_model_split, import_stores

_MOST_NAMED = 20
_MOST_LISTED = 5


@click.command("import")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be imported without a model, and change no page.")
@click.option("--stop", is_flag=True, help="Stop following these files, or all of them, and retire their pages.")
@json_option
def command(paths: tuple[Path, ...], dry_run: bool, stop: bool, as_json: bool) -> None:
    """Follow your instruction files, or import another tool's store. With no path, list what there is.

    An instruction file is followed from then on, so its rules change with it: CLAUDE.md, AGENTS.md, GEMINI.md,
    .claude/rules, .cursor/rules and Copilot's.

    These are read once, and are safe to read again: Claude Code's auto memory, learnings.jsonl (Learnings Keeper,
    gstack), instincts, learning files, memory folders, the claude-reflect queue, and what `superlearn export` writes.
    """
    if stop and dry_run:
        raise click.UsageError("Choose one of --stop and --dry-run.")
    project, given = current_project(), [start_folder() / path.expanduser() for path in paths]
    if stop:
        names, retired = stop_following(project, given)
        done = f"No longer following {', '.join(names)}. Retired {counted(len(retired), 'page')}."
        say_json({"stopped": names, "retired": retired}) if as_json else say(done if names else "Nothing is followed.")
    elif given:
        _import(project, given, dry_run=dry_run, as_json=as_json)
    else:
        _list(project, as_json)


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else ""
    return one_line(", ".join(names[:_MOST_LISTED])) + more


def command_for(project: Project, names: list[str]) -> str:
    """A line that is safe to paste where the user stands. With many files it names the first few."""
    paths = [os.path.relpath(project.worktree / name, start_folder().resolve()) for name in names[:_MOST_LISTED]]
    return one_line(shlex.join(["superlearn", "import", *(f"./{path}" if path[0] == "-" else path for path in paths)]))


def _list(project: Project, as_json: bool) -> None:
    found = [project.store.relative(str(path)) for path in known_stores(project)]
    following = followed_sources(project)
    if as_json:
        say_json({"found": found, "following": following})
        return
    if following:
        say("\n  ".join(["Following these. Stop with `superlearn import --stop PATH`:", *following]))
    if others := [name for name in found if name not in following]:
        say("\n  ".join(["Found these. Import them with `superlearn import PATH...`:", *others]))
    elif not following:
        say("No store was found.")


def _import(project: Project, paths: list[Path], *, dry_run: bool, as_json: bool) -> None:
    result, breaches = import_stores(project, paths, dry_run=dry_run), Breaches()
    if result.following and not dry_run:
        if _may_send(project):
            say("A model is reading the rules. If you press Ctrl-C, it goes on with your next session.", error=True)
            have_model_split(project, result)
        breaches = past_breaches(project, (p for p in followed_pages(project) if p.promoted_to in result.following))
    for problem in result.problems:
        warn(problem)
    if as_json:
        say_json(result.model_dump() | {"backtest": breaches.model_dump()})
    else:
        _report_breaches(breaches)
        _report(result, breaches, dry_run)
    if result.problems and not (result.created or result.updated or result.skipped or result.following):
        raise SuperlearnError("nothing could be imported")


def _may_send(project: Project) -> bool:
    """Someone who hears only now what is sent where has until their next session to turn it off."""
    if not (model := choose_model(project)) or model.obstacle:
        return False
    if is_told(project, model):
        return True
    say(tell(project, model), error=True)
    return can_ask() and click.confirm("Have the model read the rules now?", default=True, err=True)


def _report_breaches(found: Breaches) -> None:
    if not found.calls:
        return
    tried = f"In {counted(found.sessions, 'past session')} ({counted(found.calls, 'call')})"
    if not found.broken:
        say(f"{tried}, the agent broke none of the rules that have a check.\n")
        return
    say(f"{tried}, the agent broke {len(found.broken):,} of your rules:", bold=True)
    for rule in found.broken[:_MOST_NAMED]:
        say(f"  {one_line(rule.action, 110)}")
        often = f"{counted(rule.times, 'time')} in {counted(rule.sessions, 'session')}"
        say(f"    {often}, last on {rule.date}: {rule.example}")
    say()


def _report(result: Imported, breaches: Breaches, dry_run: bool) -> None:
    created, updated = ("Would create", "update") if dry_run else ("Created", "updated")
    say(f"{created} {counted(len(result.created), 'page')} and {updated} {len(result.updated):,}.")
    for topic in result.created[:_MOST_NAMED]:
        say(f"  {topic}: {one_line(result.actions[topic], 100)}")
    if len(result.created) > _MOST_NAMED:
        say(f"  and {len(result.created) - _MOST_NAMED:,} more")
    if result.skipped:
        say(f"Skipped {counted(result.skipped, 'lesson')}: known already, forgotten or outdated.")
    if result.passed_over:
        say(f"Passed over {counted(result.passed_over, 'passage')}: only a model can tell if they hold rules.")
    for name in result.switched_off:
        say(f"Left out {name}: it is switched off, or applies only on request.")
    if result.following and not dry_run:
        say(f"Following {listed(result.following)}, with checks for {counted(breaches.checked, 'rule')}.")
        say("When a file changes, so do its pages. `superlearn import --stop` ends that.")
