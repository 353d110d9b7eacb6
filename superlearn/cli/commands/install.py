from pathlib import Path

import click

from superlearn.cli.agent_option import agent_option
from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import can_ask, counted, say, say_json, warn
from superlearn.clients.choice import model_for
from superlearn.clients.client import Client, Place
from superlearn.clients.git_exclude import is_tracked
from superlearn.clients.installer import Installed, install
from superlearn.clients.known import CLIENTS, transcripts_of
from superlearn.clients.wiring import find_wiring
from superlearn.memory.tracking import sync_ignore_rules
from superlearn.model.consent import tell
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import real_root
from superlearn.pages.project import Project, find_project


@click.command("install")
@click.option("--user", is_flag=True, help="Wire every project, through your own settings.")
@agent_option
@json_option
@click.pass_context
def command(ctx: click.Context, user: bool, client: Client, as_json: bool) -> None:
    """Wire the hooks and the learn and learnings skills into a coding agent. Running it again is safe."""
    project = current_project(or_personal=True)
    if not (user or real_root(project)):
        raise SuperlearnError(
            f"{start_folder()}: is not a project; run this inside one, or add --user to wire them all"
        )
    if problem := client.too_old(project):
        raise SuperlearnError(f"{problem}. Update it, then run this again; nothing was changed")
    place = client.user_place() if user else client.project_place(project.root)
    done = install(place)
    if as_json:
        say_json({"settings": place.settings, "changed": done.changed, "skills": done.skills})
        return
    _report(place, done, project)
    try:
        sync_ignore_rules(project)
        wired = find_project(Path.home(), or_personal=True) if user else project
        say(tell(wired, model_for(wired, client.name)))
    except SuperlearnError as error:
        warn(f"The hooks are wired, but: {error}")
        return
    say("Correct the agent as you always do; `superlearn status` shows what it has learned.")
    _offer_following(ctx, project)
    _offer_backfill(ctx, project)


def _report(place: Place, done: Installed, project: Project) -> None:
    say(f"{'Wired' if done.changed else 'Already wired'}: {place.settings}", color="green")
    if done.skills:
        say(f"Skills: {', '.join(place.client.skill_prefix + name for name in done.skills)}")
    for name in done.skills_skipped:
        warn(f"{place.client.skill_prefix}{name} was not added, because you have a skill or command of that name.")
    if place.root and done.changed and is_tracked(place.root, place.settings):
        warn("git tracks that file, and the hooks name paths on this machine. Don't commit them.")
    if trust := place.client.trust_needed(place):
        say(trust, bold=True)
    for fault in find_wiring(place.client, real_root(project)).obstacles():
        if fault.fix != trust:
            warn(f"But {fault.problem}. Fix: {fault.fix}")
    for other in CLIENTS.values():
        if other.is_present() and not find_wiring(other, real_root(project)).names:
            flags = (other.project_place(place.root) if place.root else other.user_place()).flag
            say(f"{other.title} is here too. `superlearn install{flags}` gives it the same rules.")


def _offer_following(ctx: click.Context, project: Project) -> None:
    from superlearn.cli.commands import import_
    from superlearn.upkeep.following import unfollowed_sources

    names = unfollowed_sources(project) if real_root(project) and project.config.mode == "on" else []
    if not names:
        return
    found = f"You have rules in {import_.listed(names)}"
    if not can_ask():
        say(f"{found}; `{import_.command_for(project, names)}` enforces them.")
    elif click.confirm(f"{found}. Enforce them, and follow their changes?", default=True):
        ctx.invoke(import_.command, paths=[project.worktree / name for name in names])


def _offer_backfill(ctx: click.Context, project: Project) -> None:
    sessions = set(transcripts_of(project))
    sessions -= {part for path in sessions for each in CLIENTS.values() for part in each.subagent_transcripts(path)}
    if not sessions or project.config.mode != "on":
        return
    found = f"This project has {counted(len(sessions), 'past session')}"
    if can_ask() and click.confirm(f"{found}. Learn from what you said there?", default=True):
        from superlearn.cli.commands import backfill

        ctx.invoke(backfill.command)
    elif not can_ask():
        say(f"{found}; `superlearn backfill` learns from what you said there.")
