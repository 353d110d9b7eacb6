import json
import os

import pytest
from support.real_client import DUMMY_KEY
from support.stub_claude import lesson
from support.typing_in import type_in

from superlearn.clients.choice import choose_model
from superlearn.live.base import notices
from superlearn.model.interface import Request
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
    assert choose_model(workspace.project).login_problem() == ""
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "not logged in" in choose_model(workspace.project).login_problem()
    assert not client.api.requests


def test_the_users_settings_dont_change_the_call_and_another_model_is_announced(client, workspace, home, monkeypatch):
    chosen = {"permissions": {"defaultMode": "plan"}, "availableModels": ["opus"], "viewMode": "verbose"}
    variables = {"MAX_THINKING_TOKENS": "31999", "ANTHROPIC_DEFAULT_HAIKU_MODEL": "claude-sonnet-4-6"}
    (home / ".claude" / "settings.json").write_text(json.dumps(chosen | {"verbose": True, "env": variables}))
    (home / ".claude.json").write_text('{"verbose": true}')
    monkeypatch.setenv("CLAUDE_CODE_EFFORT_LEVEL", "max")
    model, trifle = choose_model(workspace.project), Request("", "", {})
    listed = model.expected_dollars(trifle)
    type_in(workspace, "Hm, tiny fixtures suit us.")
    client.api.replies = [{"tool": "StructuredOutput", "input": {"lessons": []}}]
    summarize(workspace.project)

    (request,) = client.api.requests
    assert backlog.size(workspace.project) == 0 and "plan mode" not in request.text.lower()
    assert (request.body["model"], request.body["max_tokens"]) == ("claude-sonnet-4-6", 10_000)
    assert request.body["thinking"]["type"] == "disabled" and request.body["output_config"]["effort"] == "medium"
    assert "claude-sonnet-4-6 when haiku is asked for" in str(notices.take_news(workspace.project.store))
    assert model.expected_dollars(trifle) == pytest.approx(30 * listed)


def test_the_oldest_client_runs_our_hooks_and_reads_prompts(client, workspace, home):
    if not (oldest := os.environ.get("OLDEST_CLAUDE_TEST_BINARY")):
        pytest.skip("OLDEST_CLAUDE_TEST_BINARY doesn't name a Claude Code client")
    client.binary = oldest
    (workspace.project.home / "config.toml").write_text(f'claude_program = "{oldest}"')
    workspace.cli("install", "--user")
    (home / ".claude" / "CLAUDE.md").write_text("USER-NOTES")
    workspace.write_page("no-yarn", "Never run `yarn add`.", avoid={"commands": ["yarn add"]}, guard="block")
    attempt = {"tool": "Bash", "input": {"command": "yarn add dayjs"}}
    client.run("-p", "Always use tabs.", replies=[attempt])
    assert "Never run" in client.api.turns[1].text.rpartition("tool_result")[2]

    type_in(workspace, "Hm, tiny fixtures suit us.")
    answer = {"tool": "StructuredOutput", "input": {"lessons": []}, "when": "tiny fixtures"}
    client.api.replies, client.api.requests = [answer], []
    assert [page.action for page in workspace.learned() if page.confidence > 0.3] == ["Never run `yarn add`."]
    sent = client.api.requests[0]
    assert backlog.size(workspace.project) == 0 and sent.body.get("thinking", {}).get("type") != "enabled"
    assert "USER-NOTES" not in sent.text and "tabs" not in sent.body["messages"][0]["content"][-1]["text"]
