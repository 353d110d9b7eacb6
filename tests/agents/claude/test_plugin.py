import json
import os
import subprocess
import sys

import pytest
from support.plugin import CHECKOUT, put_python, put_script, run
from support.session import Reply, Session

from superlearn import __version__
from superlearn.clients.claude.adapter import HOOKS
from superlearn.clients.client import interpreter

PLUGIN_HOOKS = json.loads((CHECKOUT / "hooks" / "hooks.json").read_text())["hooks"]


class PluginSession(Session):
    def send(self, event, stdin):
        command = ["/bin/sh", "-c", PLUGIN_HOOKS[event][0]["hooks"][0]["command"]]
        environment = {**os.environ, "CLAUDE_PROJECT_DIR": str(self.path), **self.environment}
        done = subprocess.run(command, input=stdin, cwd=self.path, env=environment, capture_output=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, b"")
        return Reply(json.loads(done.stdout or "{}"))


@pytest.fixture
def data(home):
    """The plugin's data folder after a recent failure to set up, so that no test here starts a build."""
    folder = home / "plugin's data"
    folder.mkdir()
    (folder / "failure.txt").write_text("no network.")
    return folder


@pytest.fixture
def session(workspace, home, data):
    path = f"{home / 'shims'}:{put_python(home / 'bin')}:{os.defpath}"
    variables = {"CLAUDE_PLUGIN_ROOT": str(CHECKOUT), "CLAUDE_PLUGIN_DATA": str(data), "PATH": path}
    return PluginSession(workspace.path, variables)


def prompts(workspace):
    return [record["text"] for record in workspace.trace() if record["event"] == "user:prompt"]


def test_the_manifests_match_the_package():
    assert json.loads((CHECKOUT / ".claude-plugin" / "plugin.json").read_text())["version"] == __version__
    assert list(PLUGIN_HOOKS) == list(HOOKS)
    for event, (group,) in PLUGIN_HOOKS.items():
        assert group.get("matcher", "") == ""
        assert f" {HOOKS[event]} " in group["hooks"][0]["command"]


@pytest.mark.parametrize("shim", ["echo use uv >&2; exit 1", "exit 0", "echo Python 3.9"])
def test_a_python3_that_is_no_use_is_passed_over(workspace, home, data, session, shim):
    put_script(home / "shims" / "python3", shim)
    session.say("Through the plugin.")
    workspace.session(PATH=session.environment["PATH"]).say("Through the settings.")
    assert prompts(workspace) == ["Through the plugin.", "Through the settings."]
    assert (data / "python").read_text() == f"{os.path.realpath(sys.executable)}\n"


def test_an_interpreter_that_is_gone_is_replaced(workspace, data, session):
    (data / "python").write_text("/gone/python3\n")
    session.say("Still here.")
    assert prompts(workspace) == ["Still here."]


def test_a_deleted_plugin_blocks_nothing(session, home):
    session.environment["CLAUDE_PLUGIN_ROOT"] = str(home / "gone")
    assert session.say("Hello.").output == {}


def test_until_it_is_set_up_the_user_is_told_and_work_waits(workspace, data, session):
    assert "failed and will be tried again: no network." in session.start().message
    session.say("Always use pnpm, never npm.")
    session.end()
    assert [path.read_text() for path in data.glob("waiting/summarize-*")] == [str(workspace.path)]


def test_a_failed_setup_is_recorded(data, session, home):
    broken = put_script(home / "bin" / "python-without-venv", "exit 1")
    setup = "from superlearn.live.hooks.plugin_setup import main; main('cli')"
    script = f"import sys; sys.executable = {str(broken)!r}; {setup}"
    result = run(sys.executable, "-c", script, env=os.environ | {"SUPERLEARN_PLUGIN_DATA": str(data)})
    assert result.returncode == 1
    assert "-venv" in result.stderr
    assert "-venv" in session.start().message


def test_the_plugins_interpreter_is_never_pinned_in_settings(workspace, data, monkeypatch):
    monkeypatch.setenv("SUPERLEARN_PLUGIN_DATA", str(data))
    assert "its own hooks" in workspace.cli("install", exit_code=1).stderr
    assert not (workspace.path / ".claude").exists()


def test_the_plugin_stands_back_only_for_a_settings_hook_that_works(workspace, session):
    workspace.cli("install", "--user")
    assert session.start().output == {}
    session.say("Once.")
    assert prompts(workspace) == []
    settings = workspace.path.parents[1] / ".claude" / "settings.json"
    settings.write_text(settings.read_text().replace(interpreter(), "/gone/python"))
    session.say("Once.")
    assert prompts(workspace) == ["Once."]
