import pytest
from support.real_client import DUMMY_KEY
from support.stub_claude import lesson
from support.typing_in import type_in

from superlearn.clients.choice import login_problem
from superlearn.live.base import notices
from superlearn.model.spend import spending
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.run import summarize


@pytest.fixture
def client(real_client, workspace, monkeypatch):
    """The summarizer runs in this process, which has the client's environment, with hooks installed for the user."""
    for name, value in {**real_client.environment, "SUPERLEARN_EXTRACTOR": "claude"}.items():
        monkeypatch.setenv(name, value)
    (workspace.project.make_home() / "config.toml").write_text(f'claude_program = "{real_client.binary}"')
    workspace.cli("install", "--user")
    return real_client


def test_one_isolated_request_gives_a_page(client, workspace, home):
    workspace.write("CLAUDE.md", "PROJECT-NOTES")
    (home / ".claude" / "CLAUDE.md").write_text("USER-NOTES")
    mentioned = workspace.write("notes.txt", "FILE-CONTENT")
    type_in(workspace, f"Hm, tiny fixtures suit us. See @{mentioned} for more")
    item = lesson("tiny fixtures suit us", "Keep fixtures tiny.", ref=workspace.trace()[0]["ref"])
    client.api.replies = [{"tool": "StructuredOutput", "input": {"lessons": [item]}}]
    client.api.replies.append({"tool": "StructuredOutput", "input": {"rules": [{"id": "1", "cues": ["fixture"]}]}})
    summarize(workspace.project)

    assert [page.action for page in workspace.pages().values()] == ["Keep fixtures tiny."]
    request, compiling = client.api.requests
    assert "sonnet" in compiling.body["model"]
    assert set(request.tools) - {"DeferredToolPlaceholder"} == {"StructuredOutput"}
    assert "What is a lesson" in request.text and "haiku" in request.body["model"]
    assert not [mark for mark in ("PROJECT-NOTES", "USER-NOTES", "FILE-CONTENT") if mark in request.text]
    assert request.headers["x-api-key"] == DUMMY_KEY  # the only login here
    assert not client.transcripts() and len(workspace.trace()) == 2
    today = spending(workspace.project).today
    assert (today.calls, today.tokens) == (2, 240) and today.dollars > 0


def test_prose_is_a_failure_and_the_prompt_stays(client, workspace):
    type_in(workspace, "Hm, tiny fixtures suit us.")
    summarize(workspace.project)
    assert "prose" in str(notices.waiting(workspace.project.store, notices.PROBLEM))
    assert backlog.size(workspace.project) == 1


def test_the_login_check_costs_no_request(client, workspace, monkeypatch):
    assert login_problem(workspace.project) == ""
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "not logged in" in login_problem(workspace.project)
    assert not client.api.requests
