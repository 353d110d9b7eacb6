"""What holds whichever agent is wired."""

import json

import pytest
from support.codex import CodexSession
from support.workspace import DATA

from superlearn.clients.client import shipped
from superlearn.clients.codex.adapter import CODEX
from superlearn.clients.hook_command import shell_line
from superlearn.clients.known import CLIENTS, loaded_by
from superlearn.live.clients import client_named
from superlearn.live.clients.installed import runs_our_hook


@pytest.mark.parametrize("name", CLIENTS)
@pytest.mark.parametrize("flags", [(), ("--user",)])
def test_the_status_line_sees_its_hooks_and_that_they_have_moved(workspace, name, flags):
    client = CLIENTS[name]
    settings = (client.user_place() if flags else client.project_place(workspace.path)).settings
    workspace.write(settings, "// mine\n{}" if client.allows_comments else "{}")
    workspace.cli("install", "--agent", name, *flags)
    assert workspace.cli("status", "--line").stdout == "superlearn: no rules yet\n"
    settings.write_text(settings.read_text().replace(str(shipped("hooks")), "/gone/hooks"))
    assert "hooks can't start" in workspace.cli("status", "--line").stdout


def test_a_hook_is_known_as_codexs_when_its_interpreter_needs_quotes(workspace, home):
    python = workspace.write(home / "my tools/python", "")
    hook = {"command": shell_line(str(python), str(shipped("hooks") / "session_start.py"), "codex")}
    path = workspace.write(home / ".codex/hooks.json", json.dumps({"hooks": {"SessionStart": [{"hooks": [hook]}]}}))
    workspace.write(home / ".codex/config.toml", f'[hooks.state."{path}:session_start:0:0"]\n')
    assert runs_our_hook(client_named(CODEX.name), workspace.project.store, "SessionStart")


def test_a_command_that_a_script_gave_to_codex_is_not_the_users(workspace):
    CodexSession(workspace.path, trigger="exec").say("/learn use yarn")
    workspace.cli("learn", "--candidates", "-", stdin=json.dumps([{"action": "Use yarn.", "quote": "use yarn"}]))
    assert [page.confidence for page in workspace.pages().values()] == [0.3]


@pytest.mark.parametrize(("name", "file"), [("codex", "PreToolUse.Bash"), ("gemini", "BeforeTool.shell")])
def test_replay_says_when_a_payload_is_another_agents(workspace, name, file):
    (path,) = (DATA / name).rglob(f"{file}.json")
    assert "add --agent" in workspace.cli("replay", path).stderr
    assert workspace.cli("replay", "--agent", name, path).stderr == ""


def test_doctor_looks_for_the_program_of_each_wired_agent_and_no_other(workspace, monkeypatch):
    monkeypatch.setenv("SUPERLEARN_EXTRACTOR", "auto")
    for name in ("codex", "gemini"):
        workspace.cli("install", "--agent", name)
    said = workspace.cli("doctor", exit_code=(0, 1)).stdout
    assert [name for name in CLIENTS if f"{name}_program" in said] == ["codex", "gemini"]


def test_forget_names_each_agents_own_file_that_still_teaches_the_rule(workspace, home):
    rule, names = "Never use yarn.", (".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md")
    paths = [str(workspace.write(home / name, f"- {rule}\n")) for name in names]
    workspace.cli("learn", rule)
    (result,) = workspace.json("forget", *workspace.pages())
    assert [place["path"] for place in result["still_taught"]] == paths


@pytest.mark.parametrize(
    ("name", "readers"),
    [("CLAUDE.md", ["claude"]), ("web/CLAUDE.md", ["claude"]), ("AGENTS.md", ["codex"]), ("style.md", ["gemini"])],
)
def test_each_agent_says_which_files_it_reads_by_itself(workspace, name, readers):
    for each in ("CLAUDE.md", "web/CLAUDE.md", "AGENTS.md", "style.md"):
        workspace.write(each, "- Use tabs.\n")
    workspace.write("GEMINI.md", "@style.md\n")
    assert loaded_by(workspace.project, str(workspace.path / name)) == readers
