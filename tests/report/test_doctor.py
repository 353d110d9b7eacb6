import json
import os
import shutil
import sys

import pytest
from support.plugin import CHECKOUT, put_script

from superlearn.clients.client import interpreter
from superlearn.live.base import notices
from superlearn.live.base.log import log_error
from superlearn.report.checks import quick_checks
from superlearn.summarizer.claim import single_flight

LOCAL = ".claude/settings.local.json"
STORE = ".superharness"


@pytest.fixture
def installed(workspace):
    workspace.cli("install")
    workspace.write_page("tabs", "Indent with tabs.")
    workspace.index()
    return workspace


def replacing(old, new):
    return lambda w: w.write(LOCAL, (w.path / LOCAL).read_text().replace(old, new, 1))


def writing(name, text):
    return lambda w: w.write(name, text)


def second_install(w):
    other = w.path.parent / "python"
    other.symlink_to(sys.executable)
    w.write(
        w.path.parents[1] / ".claude/settings.json", (w.path / LOCAL).read_text().replace(interpreter(), str(other))
    )


def linked_store(w):
    w.store.rename(w.path / "moved")
    w.store.symlink_to("moved")


# What is done to a healthy install: (how, words of the finding, whether `--fix` repairs it)
DAMAGE = {
    "not wired": (lambda w: w.cli("uninstall"), "no hooks are wired", False),
    "trailing comma": (replacing("]\n  }", "],\n  }"), "not valid JSON", False),
    "interpreter gone": (replacing(interpreter(), "/gone/python"), "/gone/python is gone", True),
    "script gone": (replacing("stop.py", "gone.py"), "gone.py is gone", True),
    "event missing": (replacing('"Stop"', '"Stopp"'), "no hook for Stop", True),
    "matcher edited": (replacing('"hooks": [', '"matcher": "Bash", "hooks": ['), "hook was edited", True),
    "hooks disabled": (replacing("{", '{"disableAllHooks": true,'), "disableAllHooks", False),
    "we are disabled": (replacing("{", '{"env": {"SUPERLEARN_DISABLE": "1"},'), "SUPERLEARN_DISABLE", False),
    "bad neighbour": (replacing('"PreToolUse": [', '"PreToolUse": [{"command": "x"},'), "malformed", False),
    "two installs": (second_install, "runs twice", False),
    "bad config": (writing(f"{STORE}/config.toml", "mode = on"), "not valid TOML", False),
    "unknown key": (writing(f"{STORE}/config.toml", "quite = true"), "did you mean 'quiet'", False),
    "forbidden key": (writing(f"{STORE}/config.toml", 'api_url = "x"'), "can't set api_url", False),
    "turned off": (writing(f"{STORE}/config.toml", 'mode = "off"'), "mode is off", False),
    "tracking by hand": (writing(f"{STORE}/config.toml", "track_pages = true"), ".gitignore", True),
    "nothing ignored": (writing(f"{STORE}/.gitignore", ""), ".gitignore", True),
    "read-only store": (lambda w: (w.store / "local").chmod(0o500), "can't be written", False),
    "linked store": (linked_store, "symbolic link", False),
    "open trace": (lambda w: w.write(f"{STORE}/trace.jsonl", "").chmod(0o644), "other users can read", True),
    "stale lock": (lambda w: (w.store / "learn-summarizer.lock").mkdir(), "stale lock", True),
    "stuck batch": (writing(f"{STORE}/trace.archive/processing-1.jsonl", "\n"), "never finished", True),
    "stale cache": (lambda w: w.write_page("quotes", "Use double quotes."), "cache is stale", True),
    "damaged cache": (lambda w: w.write(w.project.store.cache, "junk"), "stale or damaged", True),
    "logged error": (lambda w: log_error(w.project.store, "Stop", KeyError("k")), "KeyError: 'k'", False),
    "notice": (lambda w: notices.post(w.project.store, "model.problem", "no login"), "no login", False),
}


def findings(workspace):
    return [finding for found in quick_checks(workspace.project).values() for finding in found]


@pytest.mark.parametrize("name", DAMAGE)
def test_each_kind_of_damage_is_named_with_its_fix(installed, name):
    damage, words, repairable = DAMAGE[name]
    damage(installed)
    finding = next(finding for finding in findings(installed) if words in finding.problem)
    assert finding.fix
    assert bool(finding.repair) == repairable
    if finding.repair:
        finding.repair()
        assert findings(installed) == []


def test_doctor_exits_1_until_fix_has_mended_it(installed):
    DAMAGE["interpreter gone"][0](installed)
    shown = installed.cli("doctor", exit_code=1).stdout
    assert "Fix: run `superlearn install`" in shown
    assert "SessionStart failed" in shown
    report = installed.json("doctor", "--fix")
    untimed = [finding for finding in report["findings"] if " hook took " not in finding["problem"]]
    assert (report["ok"], untimed, len(report["fixed"])) == (True, [], 1)
    assert installed.trace() == []


def test_a_bad_or_misnamed_page_is_named_and_the_rest_load(installed):
    installed.write(installed.shelf / "torn.md", "---\nconfidence: [\n---\n")
    installed.write(installed.shelf / "quotes.txt", "Use double quotes.")
    problems = " ".join(finding.problem for finding in findings(installed))
    assert "torn.md" in problems
    assert "quotes.txt" in problems
    assert list(installed.pages()) == ["tabs"]


def test_a_hook_that_fails_only_when_run_is_found(installed, home):
    for name in ("hooks", "superlearn/live"):
        shutil.copytree(CHECKOUT / name, home / "copy" / name)
    (home / "copy/superlearn/__init__.py").touch()
    (home / "copy/superlearn/live/hooks/turn_end.py").unlink()
    installed.write(LOCAL, (installed.path / LOCAL).read_text().replace(f"{CHECKOUT}/hooks", f"{home}/copy/hooks"))
    assert "Stop failed: FileNotFoundError" in installed.cli("doctor", exit_code=1).stdout


def test_a_program_named_by_a_cloned_settings_file_is_not_run(workspace, home):
    program = put_script(workspace.path / "tool", f"touch {home}/ran")
    hook = {"type": "command", "command": f"{program} -I -S {program} # superlearn"}
    workspace.write(LOCAL, json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}}))
    workspace.cli("doctor", exit_code=1)
    assert not (home / "ran").exists()


def test_a_summarizer_at_work_is_no_problem_until_it_hangs(installed):
    installed.write(f"{STORE}/trace.archive/processing-1.jsonl", "\n")
    with single_flight(installed.project, 0):
        assert findings(installed) == []
        os.utime(installed.store / "learn-summarizer.lock", (0, 0))
        assert "half an hour" in findings(installed)[0].problem


def test_a_missing_login_is_named(workspace, home, monkeypatch):
    monkeypatch.setenv("SUPERLEARN_EXTRACTOR", "claude")
    workspace.cli("config", "set", "--user", "claude_program", put_script(home / "stub", "exit 1"))
    assert "claude auth login" in workspace.cli("doctor", exit_code=1).stdout
