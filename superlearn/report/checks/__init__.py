"""What `doctor` checks. Checking changes nothing; a finding's `repair` does."""

from collections.abc import Callable, Iterable

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.report.checks import config, extractor, hooks, logs, pages, store, summarizer, trial
from superlearn.report.checks.finding import Finding, broken

Check = Callable[[Project], Iterable[Finding]]

_QUICK: dict[str, Check] = {
    "hooks": hooks.check,
    "settings": config.check,
    "store": store.check,
    "summarizer": summarizer.check,
    "pages": pages.check,
    "log": logs.check,
}
_SLOW: dict[str, Check] = {"trial": trial.check, "extractor": extractor.check}


def quick_checks(project: Project) -> dict[str, list[Finding]]:
    """The findings of each check that starts no hook and no model program. An empty list means that all is well."""
    return {name: _run(check, project) for name, check in _QUICK.items()}


def all_checks(project: Project) -> dict[str, list[Finding]]:
    return quick_checks(project) | {name: _run(check, project) for name, check in _SLOW.items()}


def _run(check: Check, project: Project) -> list[Finding]:
    """One broken part must not hide the others."""
    findings: list[Finding] = []
    try:
        for finding in check(project):
            findings.append(finding)  # keeps those that came before an error
    except (SuperlearnError, OSError) as error:
        findings.append(broken(f"could not be checked: {error}", "mend that, then run `superlearn doctor` again"))
    return findings
