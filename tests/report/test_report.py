import datetime
import itertools
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.past import correct_then_repeat
from support.workspace import candidate, wait_until

from superlearn.compiler.outcomes import Counts
from superlearn.report.document import axis_top
from superlearn.report.tallies import MOST_WEEKS, Correction, timeline

TODAY = datetime.date(2026, 3, 9)


def test_the_default_file_is_private_and_git_does_not_see_it(workspace):
    path = Path(workspace.cli("report").stdout.strip())
    assert path == workspace.store / "local" / "report.html"
    assert path.stat().st_mode & 0o077 == 0
    assert workspace.git("status", "--porcelain") == ""


def test_output_writes_there_and_nowhere_else(workspace):
    assert workspace.json("report", "--output", "my report.html")["path"] == str(workspace.path / "my report.html")
    assert (workspace.path / "my report.html").read_text().startswith("<!doctype html>")
    assert not workspace.store.exists()


@pytest.mark.parametrize("output", ["missing/report.html", ".git", ""])
def test_an_output_that_cannot_be_a_file_is_an_error(workspace, output):
    assert str(workspace.path / output) in workspace.cli("report", "--output", output, exit_code=1).stderr


@pytest.mark.parametrize("name", ["package.json", "index.html"])
def test_output_replaces_only_a_report_or_an_empty_file(workspace, name):
    file = workspace.write(name, "<!doctype html><title>Mine</title>")
    assert "not an earlier report" in workspace.cli("report", "--output", name, exit_code=1).stderr
    assert "Mine" in file.read_text()
    file.write_text("")
    for _ in range(2):
        workspace.cli("report", "--output", name)
    assert "What needs me?" in file.read_text()


def test_a_dash_is_standard_output(workspace):
    assert workspace.cli("report", "--output", "-").stdout.startswith("<!doctype html>")
    assert [path.name for path in workspace.path.iterdir()] == [".git"]


def test_a_link_in_the_store_leads_no_write_elsewhere(workspace):
    other = workspace.write("other.txt", "mine")
    (workspace.project.make("local") / "report.html").symlink_to(other)
    workspace.cli("report")
    assert other.read_text() == "mine"


def test_forgetting_a_page_removes_the_report_that_quotes_it(workspace):
    [verdict] = workspace.admit(candidate("Never mention the walrus.", "rule"))
    path = Path(workspace.json("report")["path"])
    assert "walrus" in path.read_text()
    workspace.cli("forget", verdict.topic)
    assert not path.exists()
    workspace.cli("report")
    assert "walrus" not in path.read_text()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_browser_is_opened_only_from_a_terminal(workspace, home, monkeypatch):
    stub, opened = workspace.write("../browser", '#!/bin/sh\necho "$1" > "$HOME/opened"\n'), home / "opened"
    stub.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(stub))
    with monkeypatch.context() as patch:
        patch.setattr("webbrowser.open", pytest.fail)
        workspace.cli("report")
        patch.setattr("superlearn.cli.commands.report.can_ask", lambda: True)
        workspace.cli("report", "--no-open")
    ours, theirs = os.openpty()
    try:
        subprocess.run(workspace.command_line("report"), stdin=theirs, stdout=theirs, check=True, timeout=60)
    finally:
        os.close(ours)
        os.close(theirs)
    assert wait_until(lambda: opened.exists() and opened.read_text()).endswith("/local/report.html\n")


@pytest.mark.parametrize("topic", ["it's $(touch x); & b", "-rf", "日本語"])
def test_a_copied_command_means_its_page_whatever_that_is_called(workspace, topic):
    workspace.write_page(topic, "Keep pull requests small.", confidence=0.3)
    [need] = workspace.json("status")["needs"]
    echoed = subprocess.run(["sh", "-c", f"printf '%s\\n' {need['commands'][0]}"], capture_output=True, text=True)
    assert echoed.stdout.splitlines()[-1] == topic
    workspace.cli(*shlex.split(need["commands"][0])[1:])
    assert workspace.pages()[topic].confidence == 0.5


def test_a_copied_command_decides_its_proposal(workspace):
    correct_then_repeat(workspace)
    [need] = [need for need in workspace.json("status")["needs"] if need["kind"] == "proposal"]
    workspace.cli(*shlex.split(need["commands"][1])[1:])
    assert "proposal" not in [need["kind"] for need in workspace.json("status")["needs"]]


def test_the_gate_says_what_it_kept_out_and_why(workspace):
    workspace.write("CLAUDE.md", "- Always run the linter before committing.\n")
    actions = ("Follow best practices.", "Write clean code.", "Always run the linter before committing.", "Use tabs.")
    workspace.admit(*map(candidate, actions))
    gate = workspace.json("report")["gate"]
    assert (gate["saved"], gate["covered"], gate["dropped"]) == (1, 1, 2)
    reasons = [(each["reason"], each["count"]) for each in gate["reasons"]]
    assert reasons == [("generic programming knowledge", 2), ("CLAUDE.md already says so", 1)]


def test_the_timeline_puts_each_event_on_its_day(workspace):
    correct_then_repeat(workspace)
    periods = workspace.json("report")["timeline"]["periods"]
    counts = [(each["corrections"], each["repeats"], each["catches"]) for each in periods]
    assert [each for each in counts if any(each)] == [(1, 0, 0), (1, 1, 1), (0, 0, 1)]


@given(st.lists(st.integers(-5, 500)))
def test_periods_are_equally_long_and_lose_nothing_of_the_last_year(ages):
    days = [str(TODAY - datetime.timedelta(days=age)) for age in ages]
    result = timeline([Correction(day, False) for day in days], {day: Counts(caught=1) for day in days}, TODAY)
    starts = [*(period.start for period in result.periods), TODAY + datetime.timedelta(days=1)]
    assert {(b - a).days for a, b in itertools.pairwise(starts)} == {1 if result.unit == "day" else 7}
    within = [age for age in ages if 0 <= age < 7 * MOST_WEEKS]
    assert sum(period.corrections for period in result.periods) == len(within)
    assert sum(period.catches for period in result.periods) == len(set(within))


@given(st.integers(0, 10**7))
def test_no_bar_passes_the_top_of_the_axis(peak):
    assert peak <= axis_top(peak) <= max(2 * peak, 2)
    assert axis_top(peak) % 2 == 0
