"""Obligations in the real client. The model that reads and compiles the sentence is scripted."""

import pytest
from support.guards import checked
from support.stub_claude import StubClaude, check, lesson
from support.workspace import wait_until

RULE = "run the tests before you commit"


@pytest.fixture
def client(real_client, workspace):
    workspace.cli("install")
    yield real_client
    workspace.cli("summarize", "--wait")


def bash(command):
    return {"tool": "Bash", "input": {"command": command}}


def write(workspace, name):
    return {"tool": "Write", "input": {"file_path": str(workspace.path / name), "content": "text\n"}}


def test_one_sentence_denies_an_untested_commit_and_lets_a_tested_one_pass(client, workspace, home, monkeypatch):
    stub, commit = StubClaude(home / "bin"), "git -c user.name=A -c user.email=a@example.com commit --allow-empty -m "
    stub.answers(lesson(RULE, "Run the tests before you commit."))
    first = {"first": [{"run": ["pytest"]}], "fresh": True}
    stub.compiles(
        {"tests": {"checks": [check({"run": ["git commit"]}, ["git commit"], ["pytest; git commit"], **first)]}}
    )
    workspace.write(home / "bin/pytest", "#!/bin/sh\n").chmod(0o755)
    with monkeypatch.context() as patch:
        for name, value in (client.environment | {"SUPERLEARN_EXTRACTOR": "claude"}).items():
            patch.setenv(name, value)
        workspace.cli("install")  # which says what is sent, and where

    client.run("-p", RULE, environment={"SUPERLEARN_LEARN_UNATTENDED": "1", "SUPERLEARN_EXTRACTOR": "claude"})
    wait_until(lambda: any(page.checks for page in workspace.pages().values()))
    workspace.learned()
    replies = [write(workspace, "a.py"), bash(commit + "untested"), bash("pytest"), bash(commit + "tested")]
    client.run("-p", "Add a.py and commit.", "--allowedTools", "Bash,Write", replies=replies)

    assert "First run `pytest`" in client.api.turns[2].text
    assert workspace.git("log", "--format=%s").split() == ["tested", "Start"]


@pytest.mark.parametrize("pays", [True, False])
def test_a_turn_that_owes_a_changelog_entry_is_held_once_and_then_ends(client, workspace, pays):
    checked(workspace, {"when": {"edit": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}})
    replies = [
        write(workspace, "api/a.py"),
        {"text": "Done."},
        *[write(workspace, "CHANGELOG.md")] * pays,
        {"text": "Now."},
    ]
    client.run("-p", "Add an endpoint.", "--allowedTools", "Write", replies=replies)
    assert ["still owes" in turn.text for turn in client.api.turns] == [False, False, True, *[True] * pays]
