import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json
from superlearn.memory.coverage import Coverage
from superlearn.memory.still_taught import outlived, warning
from superlearn.pages.candidate import Verdict
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.run import summarize

_VERBS = {"save": "Learned", "improve": "Learned", "absorb": "Confirmed", "narrow": "Narrowed", "withdraw": "Retired"}


@click.command("summarize")
@click.option("--wait", is_flag=True, help="Wait for a summarizer that is running, and finish all of the model's work.")
@json_option
def command(wait: bool, as_json: bool) -> None:
    """Learn from the waiting trace now. The hooks do this by themselves."""
    project = current_project()
    verdicts = summarize(project, wait=wait)
    changes = [verdict for verdict in verdicts or [] if verdict.topic]
    leftovers = outlived(project, changes)
    if as_json:
        topics = sorted({topic for verdict in changes for topic in (verdict.topic, *verdict.superseded)})
        places = [vars(place) for found in leftovers.values() for place in found]
        say_json({"already_running": verdicts is None, "topics": topics} | ({"still_taught": places} if places else {}))
    elif verdicts is None:
        say("Learning is already in progress. Add --wait to wait for it.")
    else:
        _report(changes, len(verdicts) - len(changes), leftovers)
        if unread := backlog.size(project):
            why = backlog.why_waiting(project)
            more = f"Not sent from here: {why}." if why else "`superlearn status` says more."
            say(f"Waiting for the model: {counted(unread, 'prompt')}. {more}")
        if changes and project.config.track_pages:
            say("Commit .superharness/spec/learnings to keep them.")


def _report(changes: list[Verdict], without_page: int, leftovers: dict[str, list[Coverage]]) -> None:
    for verdict in changes:
        verb = "Unsure of" if verdict.kind == "signal" else _VERBS[verdict.outcome]
        replaces = (
            f" (replaces {', '.join(verdict.superseded)})"
            if verdict.outcome != "withdraw" and verdict.superseded
            else ""
        )
        say(f"{verb} {verdict.topic}{replaces}: {verdict.action}")
        for place in [place for topic in verdict.superseded for place in leftovers.get(topic, [])]:
            say(f"  {warning(place)}", color="yellow")
    if without_page:
        say(f"{counted(without_page, 'candidate')} got no page; `superlearn report` says why.")
    elif not changes:
        say("Nothing new.")
