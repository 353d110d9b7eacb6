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
        {"id": "b", "text": "yes, always squash the commits", "prev": "Should I squash the commits?"},
        {"id": "c", "text": "<task-notification>Always use yarn</task-notification>"},
    ]
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\r\n\r\n" for row in rows).encode(encoding)
    answers = map(json.loads, workspace.cli("explain", "--json", stdin=lines).stdout.splitlines())
    assert [(a["id"], bool(a["signal"]), [item["action"] for item in a["learnings"]]) for a in answers] == [
        (7, True, ["uvを使って。"]),
        ("b", True, ["Always squash the commits."]),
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
    answer = workspace.json("explain", "Always try harder")
    assert answer["learnings"] == []
    assert "too vague to follow" in answer["sentences"][0]["reason"]


def test_it_says_where_the_project_changes_the_outcome_and_still_writes_nothing(workspace, home):
    rule = "Always use pnpm in this repo, never npm."
    assert "In this project" not in workspace.cli("explain", rule).stdout
    workspace.write("CLAUDE.md", "- Always write commit messages in English.\n")
    workspace.cli("learn", rule)
    [topic] = workspace.pages()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    for prompt, outcome in (
        (rule, f"counts as evidence for {topic}"),
        ("Always use npm in this repo, never pnpm.", f"replaces {topic}"),
        ("Always write commit messages in English.", "no page, because CLAUDE.md already says so"),
    ):
        assert outcome in workspace.cli("explain", prompt).stdout
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(("setting", "outcome"), [('mode = "off"', "mode is off"), ("review_first = true", "waits")])
def test_it_says_when_a_setting_holds_a_lesson_back(workspace, setting, outcome):
    workspace.write(".superharness/config.toml", setting)
    assert outcome in workspace.cli("explain", "Never use sudo.").stdout
