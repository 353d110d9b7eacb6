import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import counted, say, say_json, say_table
from superlearn.live.base.text import one_line
from superlearn.pages.page import GuardMode
from superlearn.upkeep.guarding import CheckReport, GuardReport, guard_reports, report_on, set_guard

_CALLS_SHOWN = 10


@click.command("guard")
@click.argument("topic", required=False, shell_complete=complete_topic)
@click.argument("mode", required=False, type=click.Choice(["block", "remind", "off"], case_sensitive=False))
@json_option
def command(topic: str | None, mode: GuardMode | None, as_json: bool) -> None:
    """List the guards, show one page's checks with their examples and backtest, or set its mode.

    `remind` stops the first matching call in a session, and asks you if the agent insists. `block` stops every one.
    A guard is a reminder, not a sandbox.
    """
    project = current_project(or_personal=True)
    if topic is None:
        reports = guard_reports(project)
        say_json(reports) if as_json else _list(reports)
        return
    if mode:
        set_guard(project, topic, mode)
    report = report_on(project, topic)
    say_json(report) if as_json else _show(report)


def _list(reports: list[GuardReport]) -> None:
    if not reports:
        say('No page has a guard yet. A rule that names what to avoid gets one: superlearn learn "Never use yarn"')
        return
    rows = [
        (
            it.topic,
            it.mode,
            it.outcomes.caught,
            it.outcomes.overridden,
            " ".join(f"{each.words}." for each in it.checks),
        )
        for it in reports
    ]
    say_table(("Topic", "Mode", "Caught", "Overridden", "Checks"), rows)


def _show(report: GuardReport) -> None:
    say(f"{report.topic}: {report.mode} ({report.reason})", bold=True)
    _row("Rule", report.action)
    for check in report.checks:
        _show_check("Check", check)
    for check in report.unproved:
        _show_check("Unproved", check)
    for flaw in report.flaws:
        _row("Not used", flaw)
    if report.note:
        _row("Note", report.note)
    if report.checks:
        _show_use(report)


def _show_check(label: str, check: CheckReport) -> None:
    _row(label, f"{check.words}.")
    for name, examples in (("stops", check.breaks), ("spares", check.spares)):
        for example in examples:
            _row("", f"  {name}: {example}")
    if check.calls is not None:
        history = f"would have fired on {check.hits} of {counted(check.calls, 'recorded call')}"
        _row("", f"  backtest: {history if check.calls else 'no calls are recorded yet'}")
    for call in check.hit_calls:
        _row("", f"    {call}")
    if check.problem:
        _row("", f"  not in force: {check.problem}")


def _show_use(report: GuardReport) -> None:
    counts, backtest = report.outcomes, report.backtest
    repeated = f", corrected again {counts.corrected_again}" + " (not working)" * counts.not_working
    _row("So far", f"shown {counts.shown}, caught {counts.caught}, overridden {counts.overridden}{repeated}")
    if backtest.calls_tried:
        tried = counted(backtest.calls_tried, "call")
        _row("Since", f"it matches {len(backtest.matched_calls)} of {tried} that you have asked for or approved")
    for call in backtest.matched_calls[-_CALLS_SHOWN:]:
        _row("", f"{call['ts'][:10]} {one_line(call['target'], 100)}")
    if backtest.matched_fixes:
        _row("", f"matches the fix: {', '.join(backtest.matched_fixes)}")
    if counts.guard_turned_off:
        say(f"Narrow its checks with `superlearn edit`, or run: superlearn guard {report.topic} remind|off")


def _row(label: str, text: str) -> None:
    indent = text[: len(text) - len(text.lstrip())]
    say(f"{label:<10}{indent}{one_line(text, 600)}")
