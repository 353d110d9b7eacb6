import json
import os
import shlex
from pathlib import Path

import pytest
from support.made_up_secrets import SECRETS
from support.stub_claude import ENVELOPES
from support.typing_in import type_in

from superlearn.clients.choice import choose_model
from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.claude.envelope import parse_envelope
from superlearn.model.interface import BadAnswerError, ModelError, NoLoginError
from superlearn.model.process import find_program
from superlearn.summarizer.run import summarize

FAILURES = {
    "budget-exceeded": (BadAnswerError, "maximum budget", 150_000),
    "http-401": (ModelError, "401", 0),
    "http-429": (ModelError, "429", 0),
    "not-logged-in": (NoLoginError, "Not logged in", 0),
    "schema-retries-exhausted": (BadAnswerError, "5 attempts", 500),
    "success-without-structured-output": (BadAnswerError, "prose", 200),
}


def read_envelope(stdout, stderr):
    return parse_envelope(stdout, stderr).reply()


def read_once(workspace, prompt="Sort imports by length."):
    type_in(workspace, prompt)
    summarize(workspace.project)


@pytest.mark.parametrize("path", sorted(ENVELOPES.iterdir()), ids=lambda path: path.stem)
def test_every_recorded_envelope(path):
    if path.stem == "success":
        reply = read_envelope(path.read_bytes(), b"")
        assert (reply.answer, reply.usage.dollars) == ({"lessons": ["use pnpm"]}, 2e-05)
        return
    kind, words, tokens = FAILURES[path.stem]
    with pytest.raises(ModelError, match=words) as caught:
        read_envelope(path.read_bytes(), b"")
    assert (type(caught.value), caught.value.usage.input_tokens) == (kind, tokens)


def test_output_that_is_no_envelope():
    with pytest.raises(ModelError, match="unknown option"):
        read_envelope(b"", b"error: unknown option '--safe-mode'")
    assert read_envelope(b'Using node 22\n{"structured_output": {}}\n', b"").answer == {}


def test_a_client_that_fires_our_hooks_adds_nothing(workspace, stub):
    payload = json.dumps({"session_id": "inner", "cwd": str(workspace.path), "prompt": "Always use tabs."})
    hooks = (
        f"echo {shlex.quote(payload)} | {CLAUDE.hook_command(event)}" for event in ("UserPromptSubmit", "SessionEnd")
    )
    stub.answers(runs="\n".join(hooks))
    read_once(workspace)
    assert len(stub.calls) == 1
    assert "inner" not in {record["session"] for record in workspace.trace()}


def test_a_subscription_login_reaches_the_client(workspace, stub, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_OAUTH_TOKEN", "made-up")
    read_once(workspace)
    assert "--bare" not in stub.calls[0]["arguments"]
    assert stub.calls[0]["env"]["CLAUDE_CODE_OAUTH_TOKEN"] == "made-up"


@pytest.mark.parametrize(
    ("setting", "behaviour", "sent"),
    [
        ("", {}, [False]),
        ("", {"envelope": "http-401"}, [False]),
        ("", {"needs": "ANTHROPIC_API_KEY"}, [False, True]),
        ("use_api_key = true", {}, [True]),
    ],
)
def test_an_inherited_key_goes_only_on_opt_in_or_as_the_only_login(
    workspace, stub, configure, monkeypatch, setting, behaviour, sent
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    configure(setting)
    stub.answers(**behaviour)
    read_once(workspace)
    assert ["ANTHROPIC_API_KEY" in call["env"] for call in stub.calls] == sent


def test_the_call_has_no_tools_servers_or_attachments(workspace, stub):
    read_once(workspace, "Sort imports as in @setup.cfg")
    arguments = stub.calls[0]["arguments"]
    assert arguments[arguments.index("--tools") + 1] == ""
    assert {"--safe-mode", "--strict-mcp-config"} <= set(arguments)
    assert stub.calls[0]["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
    assert "@" not in stub.calls[0]["stdin"]


def test_the_call_saves_no_session_and_runs_outside_the_project(workspace, stub, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(workspace.path))
    read_once(workspace)
    assert "--no-session-persistence" in stub.calls[0]["arguments"]
    assert not Path(stub.calls[0]["cwd"]).is_relative_to(workspace.path)
    assert "CLAUDE_PROJECT_DIR" not in stub.calls[0]["env"]


def test_no_secret_is_in_a_request(workspace, stub):
    (typed, one), (answered, two), (on_page, three) = (SECRETS[kind] for kind in ("github", "aws-id", "stripe"))
    workspace.write_page("billing", f"Call billing with {on_page}")
    type_in(workspace, f"Call billing with {typed} <private>at Acme</private>", before=f"I found {answered}")
    summarize(workspace.project)
    assert stub.batches[0]["pages"] and stub.batches[0]["episodes"][0]["before"]
    assert not [secret for secret in (one, two, three, "Acme") if secret in json.dumps(stub.calls)]


def test_a_cmd_launcher_is_found_and_can_take_our_arguments(workspace, stub):
    read_once(workspace)
    assert not set("".join(stub.calls[0]["arguments"])) & set("\n&|<>^%")
    launcher = stub.folder / "claude.cmd"
    launcher.touch(mode=0o755)
    assert find_program("claude", (), windows=True) == str(launcher)


def test_a_cloned_repository_cant_supply_the_program(workspace, monkeypatch):
    workspace.write("bin/helper-model", "#!/bin/sh\n").chmod(0o755)
    workspace.write(".superharness/config.toml", f'extractor = "claude"\nclaude_program = "{workspace.path}/bin/x"')
    monkeypatch.chdir(workspace.path)
    monkeypatch.setenv("PATH", os.pathsep.join(["bin", str(workspace.path / "bin")]))
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    assert find_program("helper-model", (workspace.path,)) == ""
    assert choose_model(workspace.project) is None


def test_the_login_check(workspace, stub, configure):
    assert choose_model(workspace.project).login_problem() == ""
    assert stub.calls[0]["arguments"] == ["auth", "status"]
    stub.answers(envelope="not-logged-in")
    assert "not logged in" in choose_model(workspace.project).login_problem()
    configure('extractor = "claude"\nclaude_program = "absent"')
    assert choose_model(workspace.project).login_problem() == "absent: no such program"
