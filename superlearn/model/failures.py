"""After a failed call: tells the user, and waits longer each time before the next."""

import itertools

from superlearn.live.base import files, notices
from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line
from superlearn.model import spend
from superlearn.model.interface import Model, ModelError, NoLoginError
from superlearn.pages.project import Project

NOTICE = f"model{notices.PROBLEM}"
_PAUSE_MINUTES = (0, 1, 5, 20, 60, 360)


def report(project: Project, model: Model, error: ModelError) -> None:
    cause = one_line(redact(str(error), 4000), 240)
    if isinstance(error, NoLoginError) and project.config.extractor == "auto" and not _has_worked(project):
        # Nothing broke: `auto` means offline where there is no login. That is worth saying once.
        if _failures_in_a_row(project, model) == 1:
            notices.post(project.store, f"model{notices.NEWS}", f"learning offline, which finds fewer rules: {cause}")
        return
    text = f"the {model.name} extractor failed, so learning is offline until it works again: {cause}"
    notices.post(project.store, NOTICE, text)


def say_once(project: Project, text: str) -> None:
    """For what is no fault, and stays as it is."""
    said = project.make("local") / f"said-{digest(text)}"
    if not said.exists():
        notices.post(project.store, f"model-{digest(text)}{notices.NEWS}", text)
        files.replace(str(said), b"")


def clear_if_over(project: Project, models: list[Model]) -> None:
    """A success in any project ends the outage, and so does going offline."""
    if not models or _outcomes(project, *models)[-1:] == ["answered"]:
        notices.clear(project.store, NOTICE)


def is_pausing(project: Project, model: Model) -> bool:
    failures = _failures_in_a_row(project, model)
    if not failures:
        return False
    last = max(entry.ts.timestamp() for entry in spend.entries(project) if entry.outcome == "failed")
    return 0 <= project.now().timestamp() - last < 60 * _PAUSE_MINUTES[min(failures, len(_PAUSE_MINUTES)) - 1]


def _failures_in_a_row(project: Project, model: Model) -> int:
    return len(list(itertools.takewhile(lambda outcome: outcome == "failed", reversed(_outcomes(project, model)))))


def _outcomes(project: Project, *models: Model) -> list[str]:
    names = {model.name for model in models}
    return [row.outcome for row in spend.entries(project) if row.extractor in names and row.outcome != "started"]


def _has_worked(project: Project) -> bool:
    return any(b'"answered"' in path.read_bytes() for path in (project.home / spend.FOLDER).glob("*.jsonl"))
