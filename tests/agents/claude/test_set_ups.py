"""Old clients, PowerShell, and an environment that was rebuilt."""

import json
import os
import subprocess
import sys

import pytest
from support.stub_claude import StubClaude

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.client import shipped
from superlearn.clients.hook_command import shell_line, words_of

LOCAL = ".claude/settings.local.json"


def test_install_and_doctor_refuse_a_client_that_doesnt_know_our_hooks(workspace, home, monkeypatch):
    client = StubClaude(home / "bin")
    monkeypatch.setenv("PATH", f"{client.folder}{os.pathsep}{os.defpath}")
    client.answers(version="2.1.99")
    assert "older than 2.1.118" in workspace.cli("install", exit_code=1).stderr
    assert not (workspace.path / ".claude").exists()
    client.answers(version="2.1.118")
    workspace.cli("install")
    client.answers(version="2.0.300")
    assert "update Claude Code, or run `superlearn uninstall`" in workspace.cli("doctor", exit_code=1).stdout


@pytest.fixture(params=["sh", "powershell"])
def shell(request):
    if request.param == "sh":
        return ["sh", "-c"]
    if not (program := os.environ.get("POWERSHELL_TEST_BINARY")):
        pytest.skip("POWERSHELL_TEST_BINARY doesn't name a PowerShell")
    return [program, "-NoProfile", "-NonInteractive", "-Command"]


def test_one_command_serves_both_shells_and_is_silent_once_its_files_are_gone(workspace, home, shell):
    folder = home / 'Jo\'s "$(exit 3)" `é` ’s'
    folder.mkdir()
    (python := folder / "python").symlink_to(sys.executable)
    (hooks := folder / "hooks").symlink_to(shipped("hooks"))
    (folder / "superlearn").symlink_to(shipped("hooks").parent / "superlearn")
    workspace.cli("learn", "Never run `yarn add`.")
    script = str(hooks / "pre_tool_use.py")
    call = {"cwd": str(workspace.path), "tool_name": "Bash", "tool_input": {"command": "yarn add x"}}

    def fire(line):
        payload = json.dumps(call | {"session_id": os.urandom(4).hex()})
        quiet = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        run = subprocess.run([*shell, line], input=payload, capture_output=True, text=True, env=quiet)
        assert (run.returncode, run.stderr) == (0, "")
        return run.stdout and json.loads(run.stdout)["hookSpecificOutput"]["permissionDecision"]

    line = shell_line(str(python), script, "claude", windows=True)
    assert words_of(line) == [str(python), "-I", "-S", script, "claude"]
    assert fire(line) == fire(CLAUDE.hook_command("PreToolUse")) == "deny"
    hooks.unlink()
    assert fire(line) == ""
    python.unlink()
    assert fire(line) == ""


def test_hooks_whose_scripts_have_moved_say_so_and_can_be_repaired(workspace):
    workspace.cli("install")
    settings = workspace.path / LOCAL
    settings.write_text(settings.read_text().replace(str(shipped("hooks")), "/lib/python3.9/é/hooks"))
    (group,) = json.loads(settings.read_text())["hooks"]["SessionStart"]
    started = subprocess.run(group["hooks"][0]["command"], shell=True, input="{}", capture_output=True, text=True)
    assert started.returncode == 0 and "doctor --fix" in json.loads(started.stdout)["systemMessage"]
    assert "hooks can't start (superlearn doctor)" in workspace.cli("status", "--line").stdout
    workspace.cli("doctor", "--fix")
    assert workspace.cli("status", "--line").stdout == "superlearn: no rules yet\n"
