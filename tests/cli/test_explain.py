import json

import pytest


def test_it_gives_each_sentence_its_reason_and_writes_nothing(workspace, home):
    before = set(home.rglob("*"))
    output = workspace.cli("explain", "Fix the build. Never use sudo, it breaks permissions. Use npm for now.").stdout
    for expected in ("Signal: ", "+ Never use sudo", "meant for this once", "at 0.9", "It breaks permissions."):
        assert expected in output
    assert set(home.rglob("*")) == before


def test_it_agrees_with_what_a_session_learns(workspace):
    prompt = "No. Always use pnpm in this repo, never yarn."
    (learning,) = workspace.json("explain", prompt)["learnings"]
    workspace.session().say(prompt)
    (page,) = workspace.learned()
    assert learning == page.model_dump(include={"trigger", "action", "why", "confidence"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_are_answered_in_order(workspace, encoding):
    rows = [
        {"id": 7, "text": "いいえ、uvを使って\u2028", "prev": None},
        {"id": "b", "text": "yes, we always do it that way", "prev": "Should I squash the commits?"},
        {"id": "c", "text": "<task-notification>Always use yarn</task-notification>"},
    ]
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\r\n\r\n" for row in rows).encode(encoding)
    answers = map(json.loads, workspace.cli("explain", "--json", stdin=lines).stdout.splitlines())
    assert [(a["id"], bool(a["signal"]), [item["action"] for item in a["learnings"]]) for a in answers] == [
        (7, True, ["uvを使って。"]),
        ("b", True, ["Squash the commits."]),
        ("c", False, []),
    ]


@pytest.mark.parametrize("line", ["{", "[]", '{"id": 1}', '{"text": "a", "prev": 3}'])
def test_a_bad_line_is_named_and_nothing_is_answered(workspace, line):
    result = workspace.cli("explain", "--json", stdin=f'{{"id": 1, "text": "hi"}}\n{line}\n', exit_code=1)
    assert "line 2" in result.stderr
    assert not result.stdout


def test_secrets_and_escape_codes_are_not_printed(workspace):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    output = workspace.cli("explain", stdin=f"Always use {token} \x1b]0;x\x07 for gh <private>mine</private>").stdout
    assert "Always use" in output
    assert not any(hidden in output for hidden in (token, "\x1b", "mine"))


def test_it_says_when_the_gate_drops_a_sentence(workspace):
    answer = workspace.json("explain", "This project uses TypeScript")
    assert answer["learnings"] == []
    assert "obvious from the code" in answer["sentences"][0]["reason"]
