import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.past import KINDS
from support.transcripts import PastSession
from support.workspace import DATA

from superlearn.clients import transcripts
from superlearn.clients.claude.transcript import ClaudeTranscript
from superlearn.clients.transcripts import Rows
from superlearn.live.base.store import Store
from superlearn.live.capture.observe import records_for
from superlearn.live.clients.claude import event_from

REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse uv"


def events(path):
    return list(ClaudeTranscript(Rows(path)))


def prompts(session):
    return [event.text for event in events(session.save()) if event.kind == "prompt"]


@pytest.mark.parametrize(
    "name",
    [
        "UserPromptSubmit",
        "UserPromptSubmit.mid-turn",
        "PostToolBatch.user-rejected-with-feedback",
    ],
)
def test_the_real_clients_transcript_gives_the_ref_that_its_hook_payload_gave(name):
    store, payload = Store("/home/user/project"), json.loads((DATA / "payloads" / f"{name}.json").read_text())
    live = records_for(event_from(KINDS[payload["hook_event_name"]], payload), store)[0]
    files = (DATA / "transcripts").glob("*.jsonl")
    past = [record for path in files for event in events(path) for record in records_for(event, store)]
    unrecorded = {"ts": "", "origin": ""}  # no transcript shows the provider
    assert live | unrecorded in [record | unrecorded for record in past]


def test_a_failed_command_gives_the_record_that_its_hook_payload_gave():
    store, path = Store("/home/user/project"), DATA / "transcripts/print-fail-then-fix.jsonl"
    event = next(event for event in events(path) if event.calls and event.calls[0].failed)
    payload = json.loads((DATA / "payloads/PostToolUseFailure.Bash-not-found.json").read_text())
    payload |= {"session_id": event.session, "tool_use_id": "toolu_ecf4cca97dbc411c8cff49b1"}
    payload |= {"tool_input": {"command": event.calls[0].command}}
    payload |= {"error": "Exit code 127\n/bin/bash: line 1: python: command not found"}
    [live], [past] = records_for(event_from(event.kind, payload), store), records_for(event, store)
    assert live | {"ts": ""} == past | {"ts": ""}


def test_only_what_a_person_typed_is_a_prompt(home):
    session = PastSession(home).say("first").say("skill text", isMeta=True).say("summary", isCompactSummary=True)
    session.say("a task", isSidechain=True).say("done", origin={"kind": "task-notification"})
    for text in ("[Request interrupted by user]", "<command-name>/exit</command-name>", "Operation stopped by hook: x"):
        session.say(text)
    session.say([{"type": "text", "text": "second"}, {"type": "image"}])
    assert prompts(session) == ["first", "second"]


def test_a_message_typed_mid_turn_counts_once_however_the_client_recorded_it(home):
    session = PastSession(home).say("start")

    def queue(text, operation):
        session.row("queue-operation", text, operation="enqueue").row("queue-operation", operation=operation)

    queue("only in the queue", "remove")
    session.answer()
    queue("also attached", "remove")
    session.row("attachment", attachment={"type": "queued_command", "prompt": "also attached"}).answer()
    queue("attached late", "remove")
    session.answer().answer().row("attachment", attachment={"type": "queued_command", "prompt": "attached late"})
    queue("also a row", "dequeue")
    session.say("also a row").answer()
    queue("taken back", "popAll")
    queue("<task-notification>x</task-notification>", "remove")
    assert prompts(session) == ["start", "only in the queue", "also attached", "attached late", "also a row"]


def test_only_the_client_can_report_a_refusal(home):
    session = PastSession(home).call("Bash", {"command": "pip list"}, REFUSAL, is_error=True)
    session.ran("cat a", output=REFUSAL).ran("make", REFUSAL).call("mcp__web__get", {}, REFUSAL, is_error=True)
    assert [event.calls[0].typed for event in events(session.save())] == ["use uv", "", ""]


def test_a_call_that_never_ran_is_no_failure(home):
    session = PastSession(home).call("Bash", {"command": "a"}, "<tool_use_error>Cancelled</tool_use_error>", True)
    assert events(session.save()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_that_an_editor_saved_reads_like_a_clean_one(home, encoding):
    path = PastSession(home).say("café").say("half \ud83d").save(encoding, "\r\n")
    assert [event.text for event in events(path)] == ["café", "half \ud83d"]


def test_torn_and_overlong_lines_are_counted_and_the_rest_is_read(home, monkeypatch):
    monkeypatch.setattr(transcripts, "LINE_LIMIT", 1000)
    path = PastSession(home).say("x" * 5000).say("kept").save()
    path.write_bytes(path.read_bytes() + b'[1]\n\n{"type": "us')
    rows = Rows(path)
    assert [event.text for event in ClaudeTranscript(rows)] == ["kept"]
    assert rows.skipped == 3


KEYS = st.sampled_from(["type", "message", "content", "text", "name", "id", "timestamp", "cwd", "attachment", "origin"])
WORDS = st.sampled_from(["user", "assistant", "attachment", "queue-operation", "tool_use", "tool_result", "text", "\0"])
LEAVES = st.none() | st.integers() | WORDS
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=6)


@given(st.lists(st.tuples(KEYS, VALUES), max_size=3))
def test_rows_of_any_shape_leave_the_others_readable(tmp_path_factory, changes):
    session = PastSession("/a").say("a").ran("make", "no").answer()
    odd = [row | dict(changes) for row in session.rows]
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    path.write_text("\n".join(map(json.dumps, [*odd, session.say("last").rows[-1]])))
    assert "last" in [event.text for event in events(path)]
