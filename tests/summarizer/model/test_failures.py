import datetime
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.stub_claude import lesson
from support.typing_in import type_in
from support.workspace import wait_until

from superlearn.live.base import notices
from superlearn.model import interface
from superlearn.model.spend import spending
from superlearn.pages.project import Project
from superlearn.summarizer.model_work import use_model
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.run import summarize

HINT = "Hm, the fixtures again. Tiny ones suit us."
TINY = lesson("Tiny ones suit us.", "Keep the fixtures tiny.")


def problems(workspace):
    return list(notices.waiting(workspace.project.store, notices.PROBLEM).values())


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def test_hooks_and_offline_verdicts_dont_wait_for_a_stuck_model(workspace, stub):
    """Each hook is read to the end of its output while the model is still held."""
    stub.answers(held=True)
    session = workspace.session()
    session.say("From now on, always use pnpm, never npm.")
    session.stop()
    wait_until(lambda: stub.calls)
    assert "pnpm" in workspace.session().start().context
    type_in(workspace, "Never commit directly to main.")
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lambda _: summarize(workspace.project), range(20))) == [None] * 20
    wait_until(lambda: len(workspace.pages()) == 2)
    assert len(stub.calls) == 1 and is_running(stub.calls[0]["pid"])
    stub.release()
    summarize(workspace.project, wait=True)
    assert len(stub.calls) == 2


def test_no_child_outlives_its_deadline(workspace, stub, monkeypatch):
    monkeypatch.setattr(interface, "DEADLINE_SECONDS", 1.5)
    stub.answers(held=True, runs=f"sleep 30 & echo $! > '{stub.folder}/grandchild'")
    type_in(workspace, HINT)
    summarize(workspace.project)
    assert "no answer in 1.5 seconds" in problems(workspace)[0]
    for pid in (stub.calls[0]["pid"], int((stub.folder / "grandchild").read_text())):
        wait_until(lambda pid=pid: not is_running(pid), 5)
    assert spending(workspace.project).today.dollars > 0


def test_no_child_outlives_a_killed_summarizer(stub):
    stub.answers(held=True)
    code = "from superlearn.model.process import *; run_program(sys.argv[1:], '', Path(), {}, 2)"
    with subprocess.Popen([sys.executable, "-c", code, stub.program], env=os.environ) as parent:
        wait_until(lambda: stub.calls)
        parent.kill()
    wait_until(lambda: not is_running(stub.calls[0]["pid"]), 15)


def test_a_failure_shows_next_session_and_clears_on_success(workspace, stub):
    stub.answers(envelope="http-401")
    type_in(workspace, HINT)
    summarize(workspace.project)
    assert "401" in workspace.session().start().message
    stub.answers(TINY)
    summarize(workspace.project)
    assert not problems(workspace) and len(workspace.pages()) == 1


def test_auto_without_a_login_says_so_once_but_a_lost_login_is_a_problem(workspace, stub):
    stub.answers(envelope="not-logged-in")
    type_in(workspace, HINT)
    for told in (1, 0):
        summarize(workspace.project)
        assert len(notices.take_news(workspace.project.store)) == told and not problems(workspace)
    for behaviour in ({}, {"envelope": "not-logged-in"}):
        stub.answers(**behaviour)
        type_in(workspace, HINT)
        summarize(workspace.project)
    assert "Not logged in" in problems(workspace)[0]


def test_an_outage_backs_off_and_drops_nothing(workspace, stub, configure):
    stub.answers(envelope="http-429")
    type_in(workspace, HINT)
    for _ in range(4):
        summarize(workspace.project, announce=True)
    assert len(stub.calls) == 2
    soon = workspace.project.now() + datetime.timedelta(minutes=2)
    use_model(Project(workspace.project.store, lambda: soon), back_off=True)
    assert (len(stub.calls), backlog.size(workspace.project)) == (3, 1)
    configure('extractor = "offline"')
    summarize(workspace.project)
    assert not problems(workspace)


@pytest.mark.parametrize(
    "behaviour", [{"envelope": "success-without-structured-output"}, {"envelope": "http-429"}, {"output": {"a": 1}}]
)
def test_prose_or_an_error_makes_no_page_and_loses_no_prompt(workspace, stub, behaviour):
    stub.answers(**behaviour)
    type_in(workspace, HINT, "Always use pnpm, never npm.")
    summarize(workspace.project)
    assert ["pnpm" in page.action for page in workspace.pages().values()] == [True]
    assert backlog.size(workspace.project) == 2


def test_nothing_to_record_completes_the_batch(workspace, stub):
    type_in(workspace, HINT)
    for _ in range(2):
        summarize(workspace.project)
    assert (len(stub.calls), backlog.size(workspace.project), problems(workspace)) == (1, 0, [])


def test_retries_are_bounded_and_the_loss_is_counted(workspace, stub):
    stub.answers(envelope="schema-retries-exhausted")
    type_in(workspace, HINT)
    for _ in range(5):
        summarize(workspace.project)
    today = spending(workspace.project).today
    assert (len(stub.calls), today.failed, today.dropped) == (3, 3, 1)
