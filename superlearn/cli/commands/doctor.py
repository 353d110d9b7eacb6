import dataclasses

import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.clients.wiring import wired_places
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, real_root
from superlearn.pages.project import Project
from superlearn.report.checks import all_checks, quick_checks

_ALL_WELL = {
    "settings": "valid",
    "store": "writable and private",
    "summarizer": "no stale lock or stuck batch",
    "pages": "all readable, and the cache is fresh",
    "log": "no recent errors",
    "trial": "no installed hook failed on a scratch copy",
    "extractor": "can be used",
}
_COLORS = {"ok": "green", "fixed": "green", "warning": "yellow", "broken": "red"}


@click.command("doctor")
@click.option("--fix", is_flag=True, help="Make the repairs that can lose nothing.")
@json_option
def command(fix: bool, as_json: bool) -> None:
    """Run each installed hook on a scratch copy, check the install, and name each fix. Exits 1 while one is broken."""
    project = current_project(or_personal=True)
    fixed = _repair(project) if fix else []
    results = all_checks(dataclasses.replace(project))
    findings = [(name, finding) for name, found in results.items() for finding in found]
    fixed = [(name, old) for name, old in fixed if all(old.problem != finding.problem for _, finding in findings)]
    broken = sum(finding.level == "broken" for _, finding in findings)
    wired = wired_places(real_root(project))
    if as_json:
        say_json({"ok": not broken, "wired": wired, "findings": _plain(findings), "fixed": _plain(fixed)})
    else:
        for name, finding in fixed:
            _line("fixed", name, finding.problem)
        for name, found in results.items():
            if found or wired or name not in ("hooks", "trial"):
                _show(name, found, _ALL_WELL.get(name) or f"wired in {' and '.join(wired)}")
        if repairable := sum(bool(finding.repair) for _, finding in findings) * (not fix):
            say(f"\n`superlearn doctor --fix` repairs {repairable} of these.")
    if broken:
        raise SuperlearnError(f"{counted(broken, 'thing is', 'things are')} broken")


def _repair(project: Project) -> list[tuple[str, Fault]]:
    tried = []
    for name, findings in quick_checks(project).items():
        for finding in findings:
            try:
                if finding.repair:
                    finding.repair()
                    tried.append((name, finding))
            except (SuperlearnError, OSError) as error:
                warn(f"Could not repair the {name}: {error}")
    return tried


def _show(name: str, findings: list[Fault], all_well: str) -> None:
    if not findings:
        _line("ok", name, all_well)
    for finding in findings:
        _line(finding.level, name, finding.problem)
        _line("", "", f"Fix: {finding.fix}")


def _line(level: str, name: str, text: str) -> None:
    say(f"{level:<9}{name:<12}{text}", color=_COLORS.get(level))


def _plain(findings: list[tuple[str, Fault]]) -> list[dict[str, object]]:
    return [
        {"check": name, "level": item.level, "problem": item.problem, "fix": item.fix, "repairable": bool(item.repair)}
        for name, item in findings
    ]
