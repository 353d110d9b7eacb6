import pytest
from support.workspace import wait_until

from superlearn.clients.claude.transcript import ClaudeTranscript
from superlearn.clients.transcripts import Rows
from superlearn.live.capture.observe import records_for

PERSON = {"SUPERLEARN_LEARN_UNATTENDED": "1"}  # `-p` stands in for a person


@pytest.fixture
def client(real_client, workspace):
    workspace.cli("install")
    yield real_client
    workspace.cli("summarize", "--wait")


def bash(command):
    return {"tool": "Bash", "input": {"command": command}}


def test_a_correction_reaches_the_next_session_and_its_repeat_is_stopped(client, workspace, home):
    workspace.write(home / "bin" / "yarn", '#!/bin/sh\ntouch "$HOME/yarn-ran"\n').chmod(0o755)
    client.run("-p", "Add left-pad.", "--allowedTools", "Bash", replies=[bash("yarn add left-pad")])
    (home / "yarn-ran").unlink()

    client.run("-p", "No. Always use pnpm in this repo, never yarn.", environment=PERSON)
    index = workspace.shelf / "index.md"
    wait_until(lambda: index.exists() and "pnpm" in index.read_text())

    client.run("-p", "Add dayjs.", "--allowedTools", "Bash", replies=[bash("yarn add dayjs")])
    first, after_attempt = client.api.turns
    assert "pnpm" in first.text
    assert "pnpm" in after_attempt.text.rpartition("tool_result")[2]
    assert not (home / "yarn-ran").exists()
    assert workspace.git("status", "--porcelain") == ""


def test_a_subagents_request_carries_the_page_for_its_task(client, workspace):
    action = "Give every database migration a down step."
    workspace.write_page("down-steps", action, "Writing a database migration.", confidence=0.5, evidence=1)
    workspace.index()
    task = {"description": "Schema", "prompt": "Write a database migration for orders.", "run_in_background": False}
    client.run("-p", "Carry on.", "--allowedTools", "Agent", replies=[{"tool": "Agent", "input": task}])
    (subagents,) = [turn for turn in client.api.turns if "Carry on." not in turn.text]
    assert action in subagents.text and action not in client.api.turns[0].text


def test_hooks_and_the_transcript_give_the_same_refs(client, workspace):
    replies = [bash("ls missing"), bash("ls")]
    client.run("-p", "List the   files, señor.", "--allowedTools", "Bash", replies=replies, environment=PERSON)
    workspace.cli("summarize", "--wait")
    events = ClaudeTranscript(Rows(client.transcripts()[0]))
    replayed = [record for event in events for record in records_for(event, workspace.project.store)]

    def refs(records):
        return [(each["event"], each["ref"]) for each in records if each["event"] in ("user:prompt", "tool:result")]

    assert len(refs(replayed)) == 3 and refs(replayed) == refs(workspace.trace())
