from superlearn.pages.state import open_state
from superlearn.summarizer import wanted_calls
from superlearn.summarizer.records import Record


def said(minute, text):
    return Record(ts=f"2026-03-02T10:{minute:02d}:00.000Z", event="user:prompt", ref=f"r{minute}", text=text)


def ran(minute, command):
    return said(minute, "").model_copy(update={"event": "tool:result", "tool": "Bash", "target": command})


def wanted(workspace, *records):
    with open_state(workspace.project) as state:
        return [call.ref for call in wanted_calls.wanted_calls(state, list(records))]


def test_a_long_batch_is_read_at_its_end_with_the_prompt_from_its_start(workspace, monkeypatch):
    monkeypatch.setattr(wanted_calls, "CALLS_READ", 2)
    assert wanted(workspace, said(0, "run pytest"), *(ran(minute, "pytest") for minute in (1, 2, 3))) == ["r2", "r3"]


def test_an_older_prompt_does_not_displace_the_one_being_worked_on(workspace):
    wanted(workspace, said(30, "run pytest"))
    assert wanted(workspace, said(1, "run make"), ran(2, "make")) == ["r2"]
    assert wanted(workspace, ran(31, "pytest"), ran(32, "make")) == ["r31"]
