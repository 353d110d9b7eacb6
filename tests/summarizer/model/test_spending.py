import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel
from support.typing_in import chores, type_in
from support.workspace import Workspace

from superlearn.clients.choice import choose_model
from superlearn.live.base import notices
from superlearn.model import spend
from superlearn.model.calling import ask
from superlearn.model.consent import disclosure, is_told
from superlearn.model.interface import HeldBackError, Usage, tokens_in
from superlearn.model.spend import spending
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.model_work import use_model
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.estimate import estimate_cost
from superlearn.summarizer.run import summarize


class Reworded(BaseModel):
    title: str


def episodes(count):
    prompts = enumerate(chores(count))
    return [
        PromptEpisode(prompt=Record(ts=f"2026-03-02T10:00:00.{n:03}Z", event="user:prompt", ref=f"{n:016x}", text=text))
        for n, text in prompts
    ]


def later(workspace, **span):
    time = workspace.project.now() + datetime.timedelta(**span)
    return Project(workspace.project.store, lambda: time)


def test_no_call_is_made_without_a_signal(workspace, stub):
    type_in(workspace, *chores(9), "ok, go ahead", "继续", strong=False)
    type_in(workspace, *chores(12), attended=False)
    summarize(workspace.project)
    assert (stub.calls, backlog.size(workspace.project)) == ([], 9)
    type_in(workspace, "And the footer too.", strong=False)
    summarize(workspace.project)
    assert [len(batch["episodes"]) for batch in stub.batches] == [10]


def test_a_large_backlog_keeps_to_the_caps(workspace, stub, configure):
    configure("call_tokens = 3600\ndaily_dollars = 0.205")
    stub.answers(dollars=0.1)
    backlog.add(workspace.project, episodes(200))
    use_model(workspace.project, everything=True)
    sizes = [len(batch["episodes"]) for batch in stub.batches]
    assert len(sizes) == 2 and max(tokens_in(call["stdin"]) for call in stub.calls) < 900
    assert backlog.size(workspace.project) == 200 - sum(sizes)
    assert spending(workspace.project).today.dollars == 0.2
    use_model(later(workspace, days=1), everything=True)
    assert len(stub.calls) == 4


def test_batches_grow_as_the_cap_nears(workspace, stub):
    spend.reserve(workspace.project, "claude", Usage(dollars=0.15))
    for count, calls in ((19, 0), (20, 1)):
        backlog.add(workspace.project, episodes(count))
        use_model(workspace.project)
        assert len(stub.calls) == calls


def test_projects_running_at_once_share_one_cap(workspace, home):
    projects = [workspace.project, Workspace.create(home / "other").project] * 6

    def try_to_spend(project):
        try:
            return bool(spend.reserve(project, "claude", Usage(dollars=0.06)))
        except HeldBackError:
            return False

    with ThreadPoolExecutor(len(projects)) as pool:
        assert sum(pool.map(try_to_spend, projects)) == 4
    assert spending(workspace.project).month.calls == 4


def test_a_torn_ledger_line_loses_nothing_else(workspace):
    spend.reserve(workspace.project, "claude", Usage(input_tokens=5))
    (ledger,) = (workspace.project.home / "spend").glob("*.jsonl")
    ledger.write_bytes(b"\xef\xbb\xbf" + ledger.read_bytes().replace(b"\n", b"\r\n") + b'{"v":1,"id')
    spend.reserve(workspace.project, "claude", Usage(input_tokens=7))
    assert spending(workspace.project).today.tokens == 12


def test_the_backlog_is_bounded_and_counts_each_drop_once(workspace, stub, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 5)
    for _ in range(2):
        backlog.add(workspace.project, episodes(8))
        assert (backlog.size(workspace.project), spending(workspace.project).today.dropped) == (5, 3)
    use_model(next_month := later(workspace, days=32))
    assert (backlog.size(next_month), spending(next_month).today.dropped) == (0, 5)


def test_a_prompt_is_read_once_and_its_text_is_then_gone(workspace, stub):
    estimate = estimate_cost(workspace.project, episodes(50))
    assert (estimate.prompts, estimate.calls) == (50, 2) and 0 < estimate.dollars < 0.05
    for _ in range(2):
        backlog.add(workspace.project, episodes(50))
        use_model(workspace.project, everything=True)
    assert len(stub.calls) == 2
    assert estimate_cost(workspace.project, episodes(50)).calls == 0
    assert b"widget" not in (workspace.store / "local" / "state.sqlite").read_bytes()


def test_what_was_typed_offline_is_never_sent(workspace, stub, configure):
    configure('extractor = "offline"')
    session = workspace.session()
    session.say("Rename the hidden widget.")
    summarize(workspace.project)
    assert (choose_model(workspace.project), estimate_cost(workspace.project, episodes(3)).calls) == (None, 0)
    configure("")
    session.say("From now on, always sort imports.")
    summarize(workspace.project)
    assert len(stub.calls) == 1 and "hidden" not in stub.calls[0]["stdin"]


def test_no_call_before_an_attended_hook_has_told_the_user(workspace, untold_stub):
    type_in(workspace, "Sort imports by length.")
    summarize(workspace.project)
    assert not workspace.session(CLAUDE_CODE_SESSION_ATTENDED="0").start().message
    summarize(workspace.project)
    assert not untold_stub.calls
    assert disclosure(workspace.project, choose_model(workspace.project)) in workspace.session().start().message
    summarize(workspace.project)
    assert (
        len(untold_stub.calls) == 1
        and len(disclosure(workspace.project, choose_model(workspace.project)).splitlines()) == 2
    )


def test_a_notice_that_may_have_expired_unseen_is_posted_again(workspace, untold_stub, monkeypatch):
    type_in(workspace, "Sort imports by length.")
    summarize(workspace.project)
    notices.take_news(workspace.project.store)
    monkeypatch.setattr("superlearn.model.consent._TRUSTED_SECONDS", 0)
    summarize(workspace.project)
    assert not untold_stub.calls and notices.waiting(workspace.project.store, notices.NEWS)


def test_a_new_destination_is_disclosed_anew(workspace, stub, configure):
    configure('extractor = "api"\napi_url = "http://me:secret@127.0.0.1:1/v1"')
    assert not is_told(workspace.project, choose_model(workspace.project))
    assert "at 127.0.0.1:1," in disclosure(workspace.project, choose_model(workspace.project))


@pytest.mark.parametrize(("setting", "calls"), [("", 1), ("daily_tokens = 10", 0), ('extractor = "offline"', 0)])
def test_ask_works_within_the_same_cap(workspace, stub, configure, setting, calls):
    configure(setting)
    stub.answers(output={"title": "Shorter"})
    answer = ask(workspace.project, choose_model(workspace.project), "Reword this.", "/clear up the wording", Reworded)
    assert answer == (Reworded(title="Shorter") if calls else None)
    assert spending(workspace.project).today.calls == calls
    assert not [call for call in stub.calls if call["stdin"].startswith("/")]
