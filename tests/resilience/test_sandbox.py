"""Commands that the agent runs where only the project can be written."""

import json

from support.stub_claude import StubClaude
from support.workspace import wait_until

from superlearn.clients.choice import choose_model
from superlearn.memory.backup import copies_folder
from superlearn.model.consent import mark_told

RULE = "Always use pnpm, never yarn."


def test_the_very_first_lesson_is_learned_and_guarded(workspace):
    assert workspace.sandboxed("learn", RULE).stdout.startswith("Learned")
    session = workspace.session()
    session.say("go on")
    assert wait_until(lambda: session.about_to_run("yarn add zod").decision) == "deny"
    workspace.index()
    assert len(list(copies_folder(workspace.project).iterdir())) == 1
    assert "by hand" not in next(workspace.store.glob("local/changes/*")).read_text()


def test_the_learn_skill_calls_no_model_that_it_cannot_account_for(workspace, home, monkeypatch):
    stub = StubClaude(home / "bin")
    monkeypatch.setenv("PATH", str(stub.folder), prepend=":")
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    mark_told(workspace.project, choose_model(workspace.project))
    workspace.session().say(RULE)
    run = workspace.sandboxed("learn", "--candidates", "-", stdin=json.dumps([{"action": RULE, "quote": RULE}]))
    assert (run.returncode, run.stderr, stub.calls) == (0, "", [])
    assert [page.action for page in workspace.pages().values()] == [RULE]


def test_a_personal_page_is_refused_and_holds_up_no_later_edit(workspace):
    workspace.cli("learn", "--personal", "Use tabs.")
    for words in (("learn", "--personal", RULE), ("forget", "use-tabs")):
        run = workspace.sandboxed(*words)
        assert run.returncode == 1 and "your own terminal" in run.stderr
    assert workspace.sandboxed("learn", "Sign commits.").returncode == 0
    assert list(workspace.pages()) == ["sign-commits", "use-tabs"]


def test_forget_names_the_copy_that_it_cannot_delete(workspace, home):
    workspace.cli("learn", "Use tabs.")
    run = workspace.sandboxed("forget", "use-tabs")
    assert (run.returncode, run.stdout) == (1, "")
    assert str(next(home.glob(".superlearn/projects/*/learnings/use-tabs.md"))) in run.stderr
    assert workspace.cli("forget", "use-tabs").stdout.startswith("Forgot")
