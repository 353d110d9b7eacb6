"""`install`, `doctor`, `replay` and `backfill` for Gemini CLI."""

import json

import pytest
from support.guards import guarded
from support.workspace import DATA

from superlearn.clients.json_edit import without_comments

AGENT = ("--agent", "gemini")
SETTINGS = ".gemini/settings.json"
TRANSCRIPT = DATA / "gemini/interactive-correction.jsonl"
RULE = "No. Always use pnpm in this repo, never yarn."


def test_an_install_is_out_of_gits_sight_grants_no_trust_and_leaves_nothing_behind(workspace, home):
    said = workspace.cli("install", *AGENT).stdout
    assert "told it to trust" in said
    assert (workspace.git("status", "--porcelain"), (home / ".gemini").exists()) == ("", False)
    assert f"wired in {SETTINGS}" in workspace.cli("status").stdout
    skill = (workspace.path / ".gemini/skills/learn/SKILL.md").read_text()
    assert [line.partition(":")[0] for line in skill.split("---\n")[1].splitlines()] == ["name", "description"]
    assert "$ARGUMENTS" not in skill
    workspace.cli("doctor")
    workspace.cli("uninstall", *AGENT)
    assert not (workspace.path / ".gemini").exists()


@pytest.mark.parametrize(
    "text",
    [
        '// mine\n{\n  // first\n  "ui": {"theme": "a // b"} // why\n  /* last, } */\n}\n',
        '{\r\n\t"hooks": { // none yet\r\n\t}\r\n}\r\n',
        '{"hooks": {"AfterTool": [{"hooks": []} // theirs\n]} /* end */ }',
        "\ufeff{ /* only */ }",
        '{\n    // "a": 1,\n}',
    ],
)
def test_comments_in_the_settings_stay_where_they_are(workspace, text):
    file = workspace.write(SETTINGS, text)
    workspace.cli("install", *AGENT)
    wired = file.read_text("utf-8-sig")
    assert len(json.loads(without_comments(wired))["hooks"]) == 6
    assert ('"a // b"}, // why' in wired) == ("why" in text)
    workspace.cli("uninstall", *AGENT)
    assert file.read_bytes() == text.encode()


def test_a_comment_written_beside_our_hooks_outlives_them(workspace):
    file = workspace.write(SETTINGS, '{\n  "a": 1\n}\n')
    workspace.cli("install", *AGENT)
    file.write_text(
        file.read_text().replace('"hooks": {', '// later\n  "hooks": {').removesuffix("\n}\n") + ', "b": 2}'
    )
    workspace.cli("uninstall", *AGENT)
    assert ("// later" in file.read_text(), json.loads(without_comments(file.read_text()))) == (True, {"a": 1, "b": 2})


def test_settings_that_git_tracks_are_left_for_an_install_with_user(workspace, home):
    workspace.write(SETTINGS, "{}")
    workspace.git("add", ".")
    workspace.git("commit", "-m", "Share settings")
    assert "superlearn install --user --agent gemini" in workspace.cli("install", *AGENT, exit_code=1).stderr
    workspace.cli("install", "--user", *AGENT)
    assert (workspace.git("status", "--porcelain"), "BeforeTool" in (home / SETTINGS).read_text()) == ("", True)


@pytest.mark.parametrize(
    ("name", "values", "problem"),
    [
        ("settings", {"hooksConfig": {"enabled": False}}, "hooksConfig.enabled is false"),
        ("settings", {"hooksConfig": {"disabled": ["superlearn"]}}, "our hooks are disabled"),
        ("trustedFolders", {"/": "DO_NOT_TRUST"}, "not to trust"),
    ],
)
def test_what_keeps_the_hooks_from_running_is_named(workspace, home, name, values, problem):
    workspace.write(home / f".gemini/{name}.json", json.dumps(values))
    assert problem in workspace.cli("install", *AGENT).stderr


def test_replay_shows_its_denial(workspace):
    guarded(workspace, "Use pnpm.", commands=["yarn"])
    (fired,) = workspace.json("replay", *AGENT, DATA / "gemini/payloads/BeforeTool.shell.json")
    assert (fired["input"], fired["decision"]) == ("run_shell_command yarn add left-pad", "deny")


@pytest.mark.parametrize(("typed", "confidences"), [(RULE, [0.9]), ("something else", [])])
def test_backfill_finds_the_projects_sessions_and_trusts_only_typed_lines(workspace, home, typed, confidences):
    for name, folder in {"app": workspace.path / "src", "other": home / "other"}.items():
        workspace.write(home / f".gemini/tmp/{name}/.project_root", str(folder))
        rows = TRANSCRIPT.read_text().replace("b56bc905", f"{name:0<8}")
        workspace.write(home / f".gemini/tmp/{name}/chats/session-1.jsonl", rows)
    line = {"sessionId": "before a clear", "message": typed, "timestamp": "2026-12-25T16:15:53.000Z"}
    workspace.write(home / ".gemini/tmp/app/logs.json", json.dumps([line]))
    workspace.write(home / ".gemini/tmp/app/chats/1-session/helper.jsonl", '{"projectHash": "", "kind": "subagent"}')
    assert "has 1 past session;" in workspace.cli("install", *AGENT).stdout
    counts = workspace.json("backfill")
    assert (counts["sessions"], counts["failures"]) == (1, 1)
    assert [page.confidence for page in workspace.pages().values() if page.confidence > 0.3] == confidences


def test_a_moved_transcript_teaches_once_it_shows_a_terminal(workspace):
    counts = workspace.json("backfill", TRANSCRIPT)
    assert (counts["prompts"], counts["learned"]) == (3, 1)
    assert [page.action for page in workspace.pages().values()] == ["Always use pnpm in this repo, never yarn."]
