"""Taking a rule back, narrowing it, and asking for the same thing again and again, with a scripted model."""

import pytest
from support.guards import decision
from support.past import PastSession
from support.stub_claude import check, lesson
from support.typing_in import type_in
from support.workspace import candidate, wait_until

from superlearn.live.base import notices
from superlearn.summarizer.run import summarize

FORCE = check({"run": ["git push --force"]}, breaks=["git push -f"], spares=["git push"])
ON_MAIN = check(
    {"run": ["git push --force"], "branch": ["main"]}, breaks=["git push -f origin main"], spares=["git push -f"]
)
EXCEPTION = "force pushing is fine on feature branches, just not on main"


def news(workspace):
    return notices.take_news(workspace.project.store)


def test_a_withdrawal_retires_the_rule_at_the_turns_end_and_leaves_no_page(workspace, stub):
    workspace.admit(candidate("Never use git add -A.", "rule", topic="no-add-all"), candidate("Use tabs.", "rule"))
    said, session = "forget what I said about git add -A, it's fine", workspace.session()
    stub.answers(lesson(said, action="", relation="withdraws", target="no-add-all"))
    session.say(said)
    session.stop()
    wait_until(lambda: decision(workspace, "git add -A") is None)
    assert [page.action for page in workspace.learned()] == ["Use tabs."]
    assert len(stub.batches[0]["pages"]) == 2
    assert session.say("next").message.count("retired no-add-all") == 1


def test_an_answer_to_a_denial_is_read_at_once_with_the_page_that_stopped_the_call(workspace, stub):
    workspace.admit(candidate("Never use yarn.", "rule", topic="no-yarn"))
    session = workspace.session()
    session.say("add the package")
    session.about_to_run("yarn add a")
    session.say("it's fine")
    session.stop()
    assert wait_until(lambda: stub.batches)[0]["episodes"][-1]["stopped_by"] == ["no-yarn"]
    workspace.learned()


def test_narrowing_keeps_the_confidence_and_the_rest_of_the_protection(workspace, stub):
    stub.compiles({"on main": {"checks": [ON_MAIN]}, "Never force": {"checks": [FORCE]}})
    workspace.admit(candidate("Never force push.", "rule", topic="no-force"))
    workspace.learned()
    stub.answers(lesson(EXCEPTION, "Never force push on main.", relation="narrows", target="no-force"))
    PastSession(workspace, -1).say(EXCEPTION).end()
    [page] = workspace.learned()
    assert (page.topic, page.action, page.confidence) == ("no-force", "Never force push on main.", 0.9)
    assert [decision(workspace, f"git push -f origin {branch}") for branch in ("main", "topic")] == ["deny", None]
    assert "earlier_checks" in stub.compile_calls[-1]["stdin"]


def test_a_message_that_opens_with_a_flag_is_still_the_users(workspace, stub):
    workspace.admit(candidate("Never force push.", "rule", topic="no-force"))
    said, narrowed = "--force-with-lease is always allowed", "Never force push, except with `--force-with-lease`."
    stub.answers(lesson(said, narrowed, relation="narrows", target="no-force"))
    PastSession(workspace, -1).say(said).end()
    assert [page.action for page in workspace.learned()] == [narrowed]


def test_until_the_narrowed_rule_has_checks_the_old_ones_ask(workspace, stub):
    stub.compiles({"on main": {"checks": ["nonsense"]}})
    workspace.admit(candidate("Never force push.", "rule", topic="no-force"))
    stub.answers(lesson(EXCEPTION, "Never force push on main.", relation="narrows", target="no-force"))
    PastSession(workspace, -1).say(EXCEPTION).end()
    assert decision(workspace, "git push -f origin main") == "ask"


def test_older_words_do_not_bring_a_withdrawn_rule_back(workspace, stub):
    workspace.admit(candidate("Never use yarn.", "rule", topic="no-yarn", ts="2026-01-02T00:00:00Z"))
    stub.answers(lesson("yarn is fine now", action="", relation="withdraws", target="no-yarn"))
    PastSession(workspace).say("yarn is fine now").end()
    workspace.admit(candidate("Never use yarn.", "rule", ts="2026-01-01T00:00:00Z"))
    assert workspace.learned() == []


def test_a_rule_for_all_projects_is_offered_as_personal(workspace, stub):
    said = "In all my projects, never use emojis in commit messages."
    stub.answers(lesson(said, "Never use emojis in commit messages.", everywhere=True))
    type_in(workspace, said)
    summarize(workspace.project, announce=True)
    assert any("make it personal" in line for line in news(workspace))
    assert [page.shelf for page in workspace.learned()] == ["project"]


def test_a_wish_from_three_sessions_is_offered_with_its_quotes_and_never_made_a_rule(workspace, stub):
    asked = ["did you add tests for it?", "and where are the tests", "please add some tests too", "needs tests as well"]
    stub.answers(*(lesson(text, "Add tests with each change.", kind="wish") for text in asked))
    PastSession(workspace).say(asked[0]).say(asked[1]).end()
    PastSession(workspace).say(asked[2]).end()
    assert workspace.pages() == {}
    PastSession(workspace).say(asked[3]).end()
    [page] = workspace.pages().values()
    assert (page.confidence, [item.quote for item in page.evidence]) == (0.3, [asked[0], *asked[2:]])
    assert any("you keep asking" in line for line in news(workspace))
    assert stub.batches[-1]["wishes"][0]["action"] == page.action


@pytest.mark.parametrize("relation", ["withdraws", "narrows"])
def test_a_change_of_mind_is_undone_with_its_checks(workspace, stub, relation):
    stub.compiles({"on main": {"checks": [ON_MAIN]}, "Never force": {"checks": [FORCE]}})
    workspace.admit(candidate("Never force push.", "rule", topic="no-force"))
    [before] = workspace.learned()
    stub.answers(lesson(EXCEPTION, "Never force push on main.", relation=relation, target="no-force"))
    PastSession(workspace, -1).say(EXCEPTION).end()
    workspace.learned()
    assert decision(workspace, "git push -f origin topic") is None
    workspace.cli("undo", "no-force")
    assert (workspace.learned(), decision(workspace, "git push -f origin topic")) == ([before], "deny")


def test_the_offline_reading_the_models_and_its_checks_are_undone_as_one(workspace, stub):
    stub.answers(lesson("Never force push.", "Never force push to any remote."))
    stub.compiles({"Never force": {"checks": [FORCE]}})
    PastSession(workspace).say("Never force push.").end()
    assert [(page.action, len(page.checks)) for page in workspace.learned()] == [("Never force push to any remote.", 1)]
    workspace.cli("undo")
    assert workspace.learned() == []


def test_what_is_undone_before_the_model_has_read_it_stays_undone(workspace, stub, monkeypatch):
    workspace.admit(candidate("Never force push.", topic="no-force"))
    with monkeypatch.context() as offline:
        offline.setattr("superlearn.summarizer.model_work.routes", lambda project: [])
        PastSession(workspace).say("Never force push.").end()
    workspace.cli("undo")
    stub.answers(lesson("Never force push."))
    assert [page.evidence_count for page in workspace.learned()] == [1] and stub.calls


def test_undoing_a_change_from_before_the_page_was_compiled_keeps_its_checks(workspace, stub):
    stub.compiles({"history": {"checks": [FORCE]}})
    workspace.admit(candidate("Leave pushed history as it is.", "rule", topic="history"))
    workspace.cli("reinforce", "history")
    workspace.learned()
    workspace.cli("undo")
    assert (workspace.pages()["history"].reinforcements, decision(workspace, "git push -f")) == (0, "deny")
    workspace.cli("undo")
    assert workspace.pages() == {}
