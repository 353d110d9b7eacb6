import json
import sys

import pytest
from support.stub_claude import lesson
from support.typing_in import type_in

from superlearn.clients.choice import choose_model, login_problem
from superlearn.live.base import notices
from superlearn.model import interface
from superlearn.model.consent import mark_told
from superlearn.model.spend import spending
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.run import summarize


@pytest.fixture
def server(workspace, mock_api, configure, monkeypatch):
    def use(settings=""):
        monkeypatch.setenv("SUPERLEARN_EXTRACTOR", "api")
        monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-server")
        configure(f'api_url = "{mock_api.url}/v1"\napi_model = "small"\n{settings}')
        mark_told(workspace.project, choose_model(workspace.project))
        type_in(workspace, "Hm, tiny fixtures suit us.")
        return json.dumps(
            {"lessons": [lesson("tiny fixtures", "Keep fixtures tiny.", ref=workspace.trace()[0]["ref"])]}
        )

    return use


def problem(workspace):
    return "".join(notices.waiting(workspace.project.store, notices.PROBLEM).values())


def test_a_lesson_through_the_sdk(workspace, mock_api, server):
    mock_api.replies = [{"text": server()}]
    summarize(workspace.project)
    request = mock_api.requests[0]
    assert (request.body["model"], request.body["response_format"]["type"]) == ("small", "json_schema")
    assert "another-server" not in str(request.headers)
    assert [page.action for page in workspace.pages().values()] == ["Keep fixtures tiny."]
    assert spending(workspace.project).today.tokens == 120 * len(mock_api.requests)
    assert login_problem(workspace.project) == ""


def test_a_plain_server_with_a_key_and_a_thinking_model(workspace, mock_api, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "made-up")
    answer = server('api_key_variable = "MY_KEY"')
    mock_api.replies = [{"status": 400}, {"text": f"<think>{{hm}}</think>\n```json\n{answer}\n```"}]
    summarize(workspace.project)
    assert mock_api.requests[1].headers["authorization"] == "Bearer made-up"
    assert len(workspace.pages()) == 1


@pytest.mark.parametrize(
    ("reply", "words"),
    [({"status": 401}, "401"), ({"text": "Sure!"}, "not JSON"), ({"text": "", "delay": 3}, "no answer")],
)
def test_a_failure_is_named_and_the_prompt_stays(workspace, mock_api, server, monkeypatch, reply, words):
    monkeypatch.setattr(interface, "DEADLINE_SECONDS", 0.2 if "delay" in reply else 30)
    server()
    mock_api.replies = [reply]
    summarize(workspace.project)
    assert words in problem(workspace) and backlog.size(workspace.project) == 1


def test_incomplete_set_up_is_named(workspace, server, configure, monkeypatch):
    server('api_key_variable = "MY_KEY"')
    assert "MY_KEY" in login_problem(workspace.project)
    configure("")
    assert "set api_url" in login_problem(workspace.project)
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "`openai` package" in login_problem(workspace.project)
