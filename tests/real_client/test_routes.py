"""Where requests go, and with which credential, as two endpoints see it."""

import json

import pytest
from support.mock_api import MockAPI
from support.workspace import wait_until

from superlearn.live.base import notices
from superlearn.summarizer.reading import backlog

LOGIN = {"accessToken": "dummy-login", "refreshToken": "none", "expiresAt": 4e12, "scopes": ["user:inference"]}
NO_LESSON = {"when": "episodes", "repeat": True, "tool": "StructuredOutput", "input": {"lessons": []}}
WORK_WORDS, HOME_WORDS = "Rename the payroll widget.", "Rename the garden widget."


class Person:
    """Has a login of their own at `personal`, and hooks in every project."""

    def __init__(self, client, work):
        self.client, self.workspace, self.personal, self.work = client, client.workspace, client.api, work
        work.replies = [NO_LESSON]

    def settings(self, path, **values):
        self.workspace.write(path, json.dumps((json.loads(path.read_text()) if path.exists() else {}) | values))

    def in_project(self, **values):
        self.settings(self.workspace.path / ".claude" / "settings.json", **values)

    def types(self, words, **environment):
        """A whole session, and the summarizer that its end starts."""
        ours = {"ANTHROPIC_API_KEY": "", "SUPERLEARN_EXTRACTOR": "auto", "SUPERLEARN_LEARN_UNATTENDED": "1"}
        self.client.run("-p", words, environment=ours | environment, replies=[NO_LESSON])
        store = self.workspace.store
        wait_until(lambda: list(store.glob("trace.archive/processed-*")) and not (store / "trace.jsonl").exists())
        wait_until(lambda: not (store / "learn-summarizer.lock").exists())

    def reads_notices(self):
        return " ".join(notices.take_news(self.workspace.project.store))

    def summarizes(self):
        self.personal.replies = [NO_LESSON]
        return self.workspace.cli("summarize", "--wait").stdout


def ours(endpoint):
    """The credential and the words of each request that superlearn made."""
    return [
        (
            request.headers.get("x-api-key") or request.headers["authorization"],
            [words for words in (WORK_WORDS, HOME_WORDS) if words in request.text],
        )
        for request in endpoint.requests
        if "StructuredOutput" in request.tools
    ]


@pytest.fixture
def person(real_client, workspace, home, monkeypatch):
    for name, value in real_client.environment.items():
        if name not in ("ANTHROPIC_API_KEY", "SUPERLEARN_EXTRACTOR"):
            monkeypatch.setenv(name, value)
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    workspace.write(home / ".superlearn" / "config.toml", f'claude_program = "{real_client.binary}"')
    workspace.write(home / ".claude" / ".credentials.json", json.dumps({"claudeAiOauth": LOGIN}))
    workspace.cli("install", "--user")
    with MockAPI() as work:
        yield Person(real_client, work)


def test_a_projects_gateway_gets_its_own_key_and_words_and_only_from_its_sessions(person, home):
    own = {"ANTHROPIC_BASE_URL": person.personal.url, "ANTHROPIC_AUTH_TOKEN": ""}
    person.settings(home / ".claude" / "settings.json", env=own)
    person.in_project(env={"ANTHROPIC_BASE_URL": person.work.url, "ANTHROPIC_API_KEY": "dummy-work"})
    person.types(WORK_WORDS)
    assert person.work.url.removeprefix("http://") in person.reads_notices() and not ours(person.work)

    assert "only its sessions reach" in person.summarizes()
    assert not ours(person.work) and not person.personal.requests

    person.types("Now rename the other widget.")
    assert ours(person.work) == [("dummy-work", [WORK_WORDS])]
    assert "dummy-login" not in str([request.headers for request in person.work.requests])
    assert not person.personal.requests


def test_words_wait_for_a_process_that_reaches_the_place_where_they_were_typed(person):
    at_work = {"ANTHROPIC_BASE_URL": person.work.url, "ANTHROPIC_AUTH_TOKEN": "dummy-work"}
    person.types(WORK_WORDS, **at_work)
    person.reads_notices()
    person.types(HOME_WORDS)
    assert "another endpoint or credential" in person.summarizes()
    assert ours(person.personal) == [("Bearer dummy-login", [HOME_WORDS])] and not ours(person.work)
    person.types("Now rename the other widget.", **at_work)
    assert ours(person.work) == [("Bearer dummy-work", [WORK_WORDS])] and not ours(person.personal)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"apiKeyHelper": "echo dummy-work"}, "takes no program or key"), ({"env": "URL"}, "without its key")],
)
def test_where_the_credential_cant_come_along_nothing_is_sent(person, settings, reason):
    person.in_project(**{"env": {"ANTHROPIC_BASE_URL": person.work.url}} if "env" in settings else settings)
    person.types(WORK_WORDS)
    assert reason in person.reads_notices()
    (person.workspace.path / ".claude" / "settings.json").unlink()
    person.summarizes()
    assert not ours(person.work) and not ours(person.personal) and backlog.size(person.workspace.project) == 1


def test_the_users_own_endpoint_and_key_helper_also_serve_a_run_by_hand(person, home):
    own = {"env": {"ANTHROPIC_BASE_URL": person.work.url}, "apiKeyHelper": "echo dummy-helper"}
    person.settings(home / ".claude" / "settings.json", **own)
    person.types(HOME_WORDS)
    person.reads_notices()
    person.summarizes()
    assert ours(person.work) == [("dummy-helper", [HOME_WORDS])] and not person.personal.requests
