"""The installed product, away from the checkout. Its dependencies are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

from support.plugin import CHECKOUT, put_script, run
from support.workspace import wait_until


def install_wheel(folder):
    assert run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=CHECKOUT).returncode == 0
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    (wheel,) = folder.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(packages)
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python", packages / "superlearn"


def fire(workspace, event, **fields):
    (group,) = json.loads((workspace.path / ".claude/settings.local.json").read_text())["hooks"][event]
    payload = json.dumps({"session_id": os.urandom(4).hex(), "cwd": str(workspace.path), **fields})
    done = subprocess.run(group["hooks"][0]["command"], shell=True, input=payload, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_wheel_in_an_odd_path_runs_the_loop_and_can_be_deleted(workspace, home):
    python, package = install_wheel(home / "Jo's $HOME (é) hooks")
    assert run(python, "-I", "-m", "superlearn", "-C", workspace.path, "install").returncode == 0
    for written in ("settings.local.json", "skills/learn/SKILL.md"):
        text = (workspace.path / ".claude" / written).read_text()
        assert "$HOME" in text
        assert str(CHECKOUT) not in text

    fire(workspace, "UserPromptSubmit", prompt="No. Always use pnpm in this repo, never yarn.")
    fire(workspace, "SessionEnd")
    wait_until(lambda: list(workspace.store.glob("trace.archive/processed-*")))
    assert "pnpm" in fire(workspace, "SessionStart", source="startup")
    assert '"deny"' in fire(workspace, "PreToolUse", tool_name="Bash", tool_input={"command": "yarn add left-pad"})

    shutil.rmtree(package / "hooks")
    assert fire(workspace, "UserPromptSubmit", prompt="Hello.") == ""
    python.unlink()
    assert fire(workspace, "PreToolUse", tool_name="Bash", tool_input={"command": "ls"}) == ""


def test_install_script_refuses_wrong_usage_before_doing_anything(home):
    script = CHECKOUT / "install.sh"
    assert [run(script, *words).returncode for words in (["--help"], ["--nope"], ["--user", "x"])] == [0, 2, 2]
    assert "missing: no such directory" in run(script, "missing").stderr
    assert not list(home.iterdir())


def test_install_script_says_what_a_python_without_ensurepip_needs(home):
    """The stand-in answers the search as a whole Python would, and fails only where ensurepip is imported."""
    python = home / "bin" / "python3"
    cases = f'*find_spec*) echo "full {python}" ;; *ensurepip*) exit 1 ;; *) exec "{Path(sys.executable)}" "$@" ;;'
    put_script(python, f'case "$*" in {cases} esac')
    result = run(CHECKOUT / "install.sh", "--user", env=os.environ | {"PATH": f"{python.parent}:{os.defpath}"})
    assert result.returncode == 1
    assert f"apt install python3.{sys.version_info.minor}-venv" in result.stderr
