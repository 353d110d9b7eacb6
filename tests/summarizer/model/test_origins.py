"""Whose words a process may send. `real_client/test_routes.py` shows where they then arrive."""

import json

import pytest
from support.stub_claude import check, lesson
from support.transcripts import PastSession
from support.typing_in import type_in

from superlearn.clients.choice import choose_model
from superlearn.model.consent import mark_told
from superlearn.summarizer.reading import backlog

RULE = "Always use pnpm, never npm."
KEY = "made-up-key-with-a-long-enough-ending"


def sent(stub):
    return " ".join(call["stdin"] for call in (*stub.calls, *stub.compile_calls))


@pytest.mark.parametrize(("extractor", "is_sent"), [("auto", False), ("claude", True)])
def test_words_typed_to_another_agent_come_only_by_choice(workspace, stub, configure, extractor, is_sent):
    configure(f'extractor = "{extractor}"')
    stub.answers(lesson(RULE))
    type_in(workspace, RULE, origin="codex:1234")
    assert len(workspace.learned()) == 1
    assert (bool(stub.calls), bool(stub.compile_calls)) == (is_sent, is_sent)


def test_a_page_is_compiled_without_what_was_said_or_run_under_another_credential(workspace, stub, monkeypatch):
    stub.answers(lesson("pnpm at Acme", RULE), lesson("pnpm at home", RULE))
    stub.compiles({"pnpm": {"checks": [check({"run": ["gh pr"]}, ["gh pr merge"], ["pnpm i"])]}})
    at_work = workspace.session(ANTHROPIC_AUTH_TOKEN="made-up")
    at_work.say("Always use pnpm at Acme, never npm.")
    for number in range(9):
        at_work.ran(f"gh pr view Acme-{number}")
    workspace.learned()
    assert not sent(stub)
    workspace.session().say("Always use pnpm, never npm, pnpm at home.")
    workspace.learned()
    first, retry = (call["stdin"] for call in stub.compile_calls)
    assert "at home" in first and "would have fired" in retry and "Acme" not in first + retry


def test_backfill_sends_nothing_from_a_project_with_a_provider_of_its_own(workspace, stub):
    workspace.write(".claude/settings.local.json", '\ufeff{\r\n"env": {"CLAUDE_CODE_USE_BEDROCK": 1}}')
    past = PastSession(workspace.path).say("Rename the payroll widget.").save()
    assert "only its sessions reach" in workspace.cli("backfill", past, "--use-model").stderr
    workspace.cli("learn", RULE)
    workspace.learned()
    assert not sent(stub)


@pytest.mark.parametrize(
    ("answer", "url", "keys"),
    [
        ("approved", "", [KEY]),
        ("rejected", "", [None]),
        ("", "http://127.0.0.1:1", [KEY]),
        ("rejected", "http://127.0.0.1:1", []),
    ],
)
def test_a_key_goes_along_as_it_does_in_a_session(workspace, stub, home, monkeypatch, answer, url, keys):
    (home / ".claude.json").write_text(json.dumps({"customApiKeyResponses": {answer: [KEY[-20:]]}}))
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", url)
    mark_told(workspace.project, choose_model(workspace.project))
    workspace.session().say("Rename the payroll widget.")
    workspace.learned()
    assert [call["env"].get("ANTHROPIC_API_KEY") for call in stub.calls] == keys
    assert backlog.size(workspace.project) == (not keys)


def test_an_old_client_shows_a_script_by_its_entry_point(workspace, stub):
    workspace.session(CLAUDE_CODE_ENTRYPOINT="sdk-cli").say(RULE)
    assert [page.confidence for page in workspace.learned()] == [0.3] and not sent(stub)
