"""Installing into Codex, and the commands that read what it leaves."""

import json

import pytest
from support.codex import CodexSession
from support.guards import guarded
from support.plugin import put_script
from support.workspace import DATA

from superlearn.clients.codex.adapter import CODEX
from superlearn.clients.known import open_transcript
from superlearn.model.interface import BadAnswerError, ModelError, NoLoginError, Request

AGENT = ("--agent", "codex")
RULE = "No. Always use pnpm in this repo, never yarn."
THEIRS = '{\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}\r\n}\r\n'


def problems(workspace):
    return str(workspace.json("doctor", exit_code=(0, 1))["findings"])


def test_install_says_what_to_trust_and_uninstall_leaves_nothing(workspace, home):
    before = (workspace.path / ".git/info/exclude").read_bytes()
    said = workspace.cli("install", *AGENT).output
    assert "trust this folder" in said and said.count("Hooks need review") == 1 and "$learn" in said
    assert workspace.git("status", "--porcelain") == "" and not (home / ".codex").exists()
    skill = (workspace.path / ".codex/skills/learn/SKILL.md").read_text()
    assert not [word for word in ("$ARGUMENTS", "CLAUDE", "allowed-tools") if word in skill]
    workspace.cli("uninstall", *AGENT)
    assert not (workspace.path / ".codex").exists() and (workspace.path / ".git/info/exclude").read_bytes() == before


def test_the_users_hooks_keep_their_bytes_and_the_positions_that_their_trust_hangs_on(workspace, home):
    file = workspace.write(home / ".codex/hooks.json", THEIRS)
    assert "--agent codex" in workspace.cli("install").stdout
    workspace.write(home / ".agents/skills/learn/SKILL.md", "Their own.")
    said = workspace.cli("install", "--user", *AGENT).output
    assert "this folder" not in said and "$learn was not added" in said
    assert json.loads(file.read_text())["hooks"]["Stop"][0]["hooks"][0]["command"] == "say done"
    workspace.cli("uninstall", "--user", *AGENT)
    assert file.read_bytes() == THEIRS.encode()


def test_the_teams_file_is_left_alone(workspace):
    file = workspace.write(".codex/hooks.json", THEIRS)
    workspace.git("add", ".")
    assert "--user --agent codex" in workspace.cli("install", *AGENT, exit_code=1).stderr
    assert file.read_bytes() == THEIRS.encode()


def test_doctor_names_what_would_keep_the_hooks_from_running_once(workspace, home):
    workspace.cli("install", *AGENT)
    workspace.cli("install", "--user", *AGENT)
    file = workspace.path / ".codex/hooks.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"version": 1}))
    workspace.write(home / ".codex/config.toml", "\ufeff[features]\r\nhooks = false\r\n")
    workspace.worktree("other")
    found = problems(workspace)
    wanted = ("haven't trusted", "runs twice", '"version"', "features.hooks", "worktree")
    assert [word for word in wanted if word not in found.replace("\\", "")] == [] and "failed" not in found


def test_replay_runs_recorded_payloads(workspace):
    guarded(workspace, commands=["yarn"])
    files = [DATA / f"codex/payloads/{name}.json" for name in ("PreToolUse.Bash", "PostToolUse.apply_patch")]
    denied, patched = workspace.json("replay", *AGENT, *files)
    assert denied["decision"] == "deny"
    assert [record["target"] for record in patched["trace"]] == ["notes.txt", "src/app.py"]


def test_a_recorded_transcript_gives_only_what_the_person_typed_and_the_agent_ran(workspace):
    path = DATA / "codex/transcripts/interactive-correction.jsonl"
    events = list(open_transcript(path))
    commands = [call.command for event in events for call in event.calls if call.command]
    assert commands == ["echo '1 failed' >&2; exit 1", "echo '1 passed'", "sleep 4", "sleep 9"]
    assert {event.branch for event in events} == {"main"} and {event.cwd for event in events} == {"/home/user/project"}
    counts = workspace.json("backfill", path)
    assert [counts[key] for key in ("sessions", "prompts", "failures", "learned")] == [1, 7, 1, 1]


def test_an_older_versions_transcript_gives_its_prompts_failures_and_edits():
    prompt, *calls, answer = open_transcript(DATA / "codex/transcripts/version-0.140.jsonl")
    assert (prompt.text, prompt.attended, answer.text) == ("hello", False, "done")
    failed, *patches = (event.calls[0] for event in calls)
    assert (failed.command, failed.exit, calls[0].cwd) == ("ls nope", 2, "/home/user/project/src")
    assert failed.output.startswith("ls: cannot access") and [len(call.files) for call in patches] == [3, 1]


def test_backfill_finds_this_projects_sessions_and_counts_no_prompt_twice(workspace, home):
    (home / "other").mkdir()
    CodexSession(workspace.path).say(RULE)
    CodexSession(home / "other").completed(type="UserMessage", content=[{"text": "Always use tabs, never spaces."}])
    subagent = CodexSession(workspace.path)
    subagent.transcript.touch()
    subagent.write("session_meta", id="a", cwd=str(workspace.path), source={"subagent": {}}, originator="codex-tui")
    subagent.completed(type="UserMessage", content=[{"text": "Always use black, never yapf."}])
    workspace.learned()
    assert workspace.json("backfill")["prompts"] == 1
    assert [len(page.evidence) for page in workspace.learned()] == [1]


def test_the_learn_skill_finds_the_words_typed_after_it(workspace, monkeypatch):
    session = CodexSession(workspace.path)
    session.say("$learn tiny fixtures suit us")
    CodexSession(workspace.path).say("Another session goes on.")
    monkeypatch.setenv("CODEX_SESSION_ID", session.id)
    offer = [{"action": "Keep fixtures tiny.", "quote": "tiny fixtures suit us"}]
    workspace.cli("learn", "--candidates", "-", stdin=json.dumps(offer))
    assert [page.confidence for page in workspace.pages().values()] == [0.9]


@pytest.mark.parametrize(
    ("events", "error"),
    [
        ([{"type": "turn.failed", "error": {"message": "unexpected status 401 Unauthorized: no"}}], NoLoginError),
        ([{"type": "turn.failed", "error": {"message": "last status: 429 Too Many Requests"}}], ModelError),
        ([{"item": {"type": "agent_message", "text": "Sure!"}}, {"type": "turn.completed"}], BadAnswerError),
        ([], ModelError),
    ],
)
def test_a_failed_call_says_of_what_kind_and_no_secret_is_an_argument(workspace, home, events, error):
    workspace.write(home / "events", "\n".join(map(json.dumps, events)))
    program = put_script(home / "codex", 'echo "$@" > ~/arguments; echo "$SUPERLEARN_CODEX_KEY" > ~/key; cat ~/events')
    workspace.write(home / ".superlearn/config.toml", f'codex_program = "{program}"')
    provider = 'model_provider = "work"\n[model_providers.work]\nexperimental_bearer_token = "made-up"\n'
    workspace.write(home / ".codex/config.toml", provider)
    with pytest.raises(ModelError) as raised:
        CODEX.model(workspace.project).complete(Request("", "", {}), 0)
    assert raised.type is error
    assert "made-up" not in (home / "arguments").read_text() and (home / "key").read_text() == "made-up\n"
