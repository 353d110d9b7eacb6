import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import say, say_json
from superlearn.live.base.text import whole_characters
from superlearn.live.guard.objections import Objection
from superlearn.live.recall.ranking import Match
from superlearn.upkeep.recalling import try_recall, update_cache


@click.command("recall")
@click.option("--prompt", metavar="TEXT", help="Something that you might type.")
@click.option("--command", "line", metavar="LINE", help="A shell command that the agent is about to run.")
@click.option("--file", metavar="PATH", help="A file that the agent is about to edit.")
@click.option("--error", metavar="TEXT", help="The output of a command that failed.")
@json_option
def command(prompt: str | None, line: str | None, file: str | None, error: str | None, as_json: bool) -> None:
    """Show what a hook would bring back in a new session, and why. Nothing is recorded."""
    options = {"prompt": prompt, "command": line, "file": file, "error": error}
    given = [(kind, whole_characters(text)) for kind, text in options.items() if text is not None]
    if len(given) != 1:
        raise click.UsageError("Give one of --prompt, --command, --file and --error.")
    project, [(kind, text)] = current_project(), given
    update_cache(project)
    matches, objection = try_recall(project, start_folder(), kind, text)
    if as_json:
        say_json({"pages": [_as_json(match) for match in matches], "guard": objection and _guard_json(objection)})
    else:
        _report(matches, objection)


def _as_json(match: Match) -> dict[str, object]:
    card = match.card
    described = {"topic": card.topic, "trigger": card.trigger, "action": card.action, "confidence": card.confidence}
    return {**described, "path": card.path, "score": match.score, "reason": match.reason}


def _guard_json(objection: Objection) -> dict[str, object]:
    topics = [card.topic for card in objection.cards]
    return {"decision": objection.decision, "topics": topics, "reason": objection.reason}


def _report(matches: list[Match], objection: Objection | None) -> None:
    if objection:
        say("A guard stops this call. The agent is told:", color="yellow", bold=True)
        say("\n".join(f"  {line}" for line in objection.reason.splitlines()))
        if matches:
            say("\nIf the call goes ahead, these fit it:")
    for match in matches:
        say(f"{match.card.topic} ({match.card.confidence:g}, {match.card.last_seen})", bold=True)
        say(f"  {match.card.action}\n  Why: {match.reason}. Score {match.score:g}; 1 is enough.")
    if not matches and not objection:
        say("No page fits, so the hook stays silent.")
