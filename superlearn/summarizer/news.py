"""Tells the user, at their next prompt, what was learned in the background."""

from superlearn.live.base import notices
from superlearn.live.base.text import digest, one_line
from superlearn.memory.still_taught import outlived, warning
from superlearn.pages.candidate import Verdict
from superlearn.pages.project import Project

_MOST_TOLD = 3


def announce_new_pages(project: Project, verdicts: list[Verdict]) -> None:
    """A tentative page reaches no agent, so it isn't worth a line."""
    new = [verdict for verdict in verdicts if verdict.outcome in ("save", "improve") and verdict.kind != "signal"]
    for verdict in [] if project.config.quiet else new[-_MOST_TOLD:]:
        replaces = f" (replaces {', '.join(verdict.superseded)})" if verdict.superseded else ""
        verb = "waiting for `superlearn review`:" if project.config.review_first else "learned"
        text = f"{verb} {verdict.topic}{replaces}: {one_line(verdict.action, 160)}"
        if verdict is new[-1] and len(new) > _MOST_TOLD:
            text += f" (and {len(new) - _MOST_TOLD} more: `superlearn list`)"
        notices.post(project.store, f"learned-{digest(verdict.topic)}{notices.NEWS}", text)
    for verdict in verdicts:  # even when quiet, since the user must know what no longer protects them
        if verdict.outcome in ("withdraw", "narrow"):
            text = (
                f"retired {verdict.topic}"
                if verdict.superseded
                else f"narrowed {verdict.topic}: {one_line(verdict.action, 160)}"
            )
            notices.post(
                project.store,
                f"learned-{digest(verdict.topic)}{notices.NEWS}",
                f"{text} (`superlearn undo {verdict.topic}` reverts it)",
            )
        elif verdict.everywhere and verdict.topic and verdict.kind != "signal":
            text = f"{verdict.topic} holds in this project; `superlearn review` can make it personal, for all of them"
            notices.post(project.store, f"personal-{digest(verdict.topic)}{notices.NEWS}", text)
    # Even when quiet: the agent now hears both rules, and only the user can change the other file.
    for topic, places in outlived(project, verdicts).items():
        for place in places[:_MOST_TOLD]:
            notices.post(project.store, f"outlived-{digest(topic, place.path)}{notices.NEWS}", warning(place))
