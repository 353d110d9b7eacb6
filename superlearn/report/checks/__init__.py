"""What `doctor` checks. Checking changes nothing; a finding's `repair` does."""

from collections.abc import Callable, Iterable

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken
from superlearn.pages.project import Project
from superlearn.report.checks import config, extractor, hooks, logs, pages, store, summarizer, trial

Check = Callable[[Project], Iterable[Fault]]

_QUICK: dict[str, Check] = {
    "hooks": hooks.check,
    "settings": config.check,
    "store": store.check,
    "summarizer": summarizer.check,
    "pages": pages.check,
    "log": logs.check,
}
_SLOW: dict[str, Check] = {"trial": trial.check, "extractor": extractor.check}


def quick_checks(project: Project) -> dict[str, list[Fault]]:
    """The findings of each check that starts no hook and no model program. An empty list means that all is well."""
    return {name: _run(check, project) for name, check in _QUICK.items()}


def all_checks(project: Project) -> dict[str, list[Fault]]:
    return quick_checks(project) | {name: _run(check, project) for name, check in _SLOW.items()}


def _run(check: Check, project: Project) -> list[Fault]:
    """One broken part must not hide the others."""
    findings: list[Fault] = []
    try:
        for finding in check(project):
            findings.append(finding)  # keeps those that came before an error
    except (SuperlearnError, OSError) as error:
        findings.append(broken(f"could not be checked: {error}", "mend that, then run `superlearn doctor` again"))
    return findings
