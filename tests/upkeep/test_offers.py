import json

import pytest

from superlearn.live.base import trace
from superlearn.live.base.text import digest
from superlearn.memory.editing import editing
from superlearn.memory.retract import retract


def typed(workspace, text, **fields):
    record = {"v": 1, "ts": workspace.project.timestamp(), "event": "user:prompt", "session": "s", "ref": digest(text)}
    trace.append(workspace.project.store, [{**record, "text": text, **fields}])
    return record["ref"]


def offer(workspace, *candidates, flags=()):
    return workspace.json("learn", "--candidates", "-", *flags, stdin=json.dumps(candidates))["learnings"]


def test_what_the_agent_infers_is_tentative_however_often_it_says_so(workspace):
    fields = {"action": "Seed the database first.", "trigger": "Running e2e tests", "commands": ["make e2e"]}
    for _ in range(2):
        (page,) = offer(workspace, {**fields, "confidence": 0.9, "source": "user-stated"})
    assert (page["confidence"], page["evidence"], page["source"]) == (0.3, 1, "inferred")
    assert {key: page[key] for key in fields} == fields


def test_a_typed_quote_makes_a_rule_and_counts_once(workspace):
    ref = typed(workspace, "Fix the build. No, use pnpm here, not npm.")
    for _ in range(2):
        offer(workspace, {"action": "Install with pnpm, not npm.", "quote": "use PNPM here, not npm"})
    (page,) = workspace.pages().values()
    assert (page.confidence, [item.ref for item in page.evidence]) == (0.9, [ref])
    assert not list(workspace.store.glob("trace.jsonl"))


def test_a_later_reading_of_the_prompt_does_not_take_the_rule_back(workspace):
    ref = typed(workspace, "No, use pnpm here, not npm.")
    offer(workspace, {"action": "Use pnpm, not npm.", "quote": "use pnpm here"})
    with editing(workspace.project, "claude") as memory:
        retract(memory, {ref}, "offline")
    assert [page.confidence for page in workspace.pages().values()] == [0.9]


def test_other_rules_of_the_quoted_prompt_are_still_learned(workspace):
    typed(workspace, "The widgets want their labels in sentence case. Never push to main.")
    offer(workspace, {"action": "Write widget labels in sentence case.", "quote": "labels in sentence case"})
    assert sorted(page.confidence for page in workspace.pages().values()) == [0.9, 0.9]


@pytest.mark.parametrize(
    ("prompt", "fields", "action", "quote"),
    [
        ("Fix the build.", {}, "Use yarn.", "always use yarn"),
        ("Fix the build.", {}, "Use yarn.", "Fix the build."),
        ("Don't use yarn.", {}, "Use yarn.", "use yarn"),
        ("Use yarn just this once.", {}, "Use yarn.", "Use yarn"),
        ("Use yarn.", {"unattended": True}, "Use yarn.", "Use yarn."),
        ("Use yarn.", {"event": "agent:stop"}, "Use yarn.", "Use yarn."),
    ],
)
def test_a_quote_that_does_not_back_the_rule_earns_nothing(workspace, prompt, fields, action, quote):
    typed(workspace, prompt, **fields)
    assert offer(workspace, {"action": action, "quote": quote})[0]["confidence"] == 0.3


def test_the_words_after_the_slash_command_are_the_users(workspace, monkeypatch):
    session = workspace.session()
    session.say("/learn labels go in sentence case")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", session.id)
    for _ in range(2):
        (page,) = offer(workspace, {"action": "Put labels in sentence case.", "quote": "labels go in sentence case"})
    assert (page["confidence"], page["evidence"]) == (0.9, 1)


def test_a_scripts_slash_command_is_not(workspace):
    workspace.session(CLAUDE_CODE_SESSION_ATTENDED="0").say("/learn use yarn")
    assert offer(workspace, {"action": "Use yarn.", "quote": "use yarn"})[0]["confidence"] == 0.3


def test_an_inference_overturns_nothing(workspace):
    workspace.cli("learn", "Use tabs.")
    offer(workspace, {"action": "Use spaces."}, flags=["--on-conflict", "supersede"])
    assert (workspace.pages()["use-tabs"].status, workspace.pages()["use-tabs"].confidence) == ("active", 0.9)


def test_an_empty_list_drains_the_trace(workspace):
    typed(workspace, "Always use pnpm, never npm.")
    assert offer(workspace) == [] and len(workspace.pages()) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[", "not valid JSON"),
        ("[1]", "list of objects"),
        ('[{"action": "Use uv."}, {"why": "x"}]', "candidate 2: action"),
    ],
)
def test_a_bad_file_is_named_and_saves_nothing(workspace, content, cause):
    workspace.write("in.json", content)
    error = workspace.cli("learn", "--candidates", "in.json", exit_code=1).stderr
    assert "in.json" in error and cause in error and not workspace.pages()
