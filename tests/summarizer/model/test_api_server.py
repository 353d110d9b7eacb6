import json
import sys

import pytest
from support.mock_api import MockAPI
from support.stub_claude import lesson
from support.typing_in import chores, type_in

from superlearn.clients.choice import choose_model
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
    assert choose_model(workspace.project).login_problem() == ""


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
    assert "MY_KEY" in choose_model(workspace.project).login_problem()
    configure("")
    assert "set api_url" in choose_model(workspace.project).login_problem()
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "`openai` package" in choose_model(workspace.project).login_problem()


def test_no_proxy_and_no_variable_of_openai_has_a_say(workspace, mock_api, server, monkeypatch):
    mock_api.replies = [{"text": server()}]
    with MockAPI() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: another-server\nAuthorization: Bearer another-server")
        for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(name, "another-server")
        summarize(workspace.project)
    assert len(workspace.pages()) == 1 and "another-server" not in str(mock_api.requests)


def test_a_reasoning_model_keeps_the_schema_and_the_limit(workspace, mock_api, server):
    refusal = {"message": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}
    mock_api.replies = [{"status": 400, "error": refusal}, {"text": server()}]
    summarize(workspace.project)
    assert {"max_completion_tokens", "response_format", "model", "messages"} == set(mock_api.requests[1].body)
    assert len(workspace.pages()) == 1


NOTHING = '{"lessons": [], "rules": []}'
LLAMA_CPP = {"status": 400, "error": {"code": 400, "type": "exceed_context_size_error", "n_ctx": 4096}}
OPENAI = {"status": 400, "error": {"code": "context_length_exceeded"}}
OLLAMA = {"text": NOTHING, "usage": {"prompt_tokens": 4096}}
CUT_OFF = {"text": NOTHING, "finish_reason": "length"}


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (OLLAMA, "read only 4,096 tokens"),
        ({"text": NOTHING, "usage": {"prompt_tokens": 1200}}, "read only 1,200 tokens"),
        (LLAMA_CPP, "doesn't fit the server's context"),
        (CUT_OFF, "cut off"),
        ({"text": None, "refusal": "I can't help."}, "refused: I can't help."),
        ({"text": NOTHING, "finish_reason": "content_filter"}, "refused"),
    ],
)
def test_a_cut_or_refused_answer_deletes_no_page(workspace, mock_api, server, reply, words):
    server()
    type_in(workspace, "Always use pnpm, never npm.")
    mock_api.replies = [{**reply, "repeat": True}]
    assert len(workspace.learned()) == 1
    assert words in problem(workspace) and backlog.size(workspace.project) == 2


@pytest.mark.parametrize("too_long", [OLLAMA, LLAMA_CPP, OPENAI, CUT_OFF])
def test_a_batch_shrinks_until_it_fits(workspace, mock_api, server, too_long):
    server()
    type_in(workspace, *(chore * 20 for chore in chores(20)))
    read = []

    def small_server(request):
        if len(request.text) > 16_000:
            return too_long
        read.extend(json.loads(request.body["messages"][1]["content"])["episodes"])
        return {"text": NOTHING}

    mock_api.replies = [small_server]
    workspace.learned()
    assert len({episode["ref"] for episode in read}) == len(read) == 21
    assert not problem(workspace) and 1 <= spending(workspace.project).today.failed <= 2


def test_rules_that_the_server_has_no_room_for_are_compiled_once_it_has(workspace, mock_api, server):
    server()
    mock_api.replies = [{"text": NOTHING}]
    workspace.learned()
    for name in ("fixtures", "commits"):
        workspace.write_page(name, f"Keep {name} small.")
    for reply, rules_sent in ((LLAMA_CPP, [2, 1]), (LLAMA_CPP, [2, 1]), ({"text": NOTHING}, [2, 2])):
        mock_api.replies, mock_api.requests = [{**reply, "repeat": True}], []
        workspace.learned()
        assert [request.text.count(" small.") for request in mock_api.requests] == rules_sent
