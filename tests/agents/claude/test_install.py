import json
import stat

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.workspace import Workspace

from superlearn.clients.claude.adapter import CLAUDE, HOOKS
from superlearn.clients.client import Place
from superlearn.clients.settings import HookFile

LOCAL = ".claude/settings.local.json"
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint --quick # not superlearn's"}]}
BUSY = {"autoMemoryEnabled": True, "hooks": {event: [THEIRS] for event in (*HOOKS, "Setup")}, "env": {"É": "名"}}
ORIGINALS = {
    "tabs": json.dumps(BUSY, indent="\t", ensure_ascii=False).encode(),
    "one line": json.dumps(BUSY, separators=(",", ":")).encode(),
    "notepad": json.dumps(BUSY, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": json.dumps(BUSY, indent=2, ensure_ascii=False).encode("utf-16"),
    "windows-1252": '{"note": "café"}'.encode("cp1252"),
    "by hand": b'{ "permissions" : { "allow": ["a","b"] },\n\n   "n": 1.50, "u": "\\u00e9" }\n\n',
    "empty containers": b'{\n  "hooks": {\n    "Stop": [ ]\n  }\n}',
    "empty hooks": b'{"hooks": {\n}}',
    "repeated key": b'{"hooks": 1, "hooks": {}}',
    "empty object": b"{ }",
    "blank": b"\n",
}


def commands(path):
    hooks = json.loads(path.read_text())["hooks"]
    return {event: [hook["command"] for group in groups for hook in group["hooks"]] for event, groups in hooks.items()}


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ORIGINALS)
def test_installing_twice_and_uninstalling_once_gives_the_same_bytes(workspace, name):
    path = workspace.write(LOCAL, ORIGINALS[name])
    assert workspace.json("install")["changed"]
    assert {entry.event for entry in HookFile(Place(CLAUDE, path)).entries() if entry.is_current} == set(HOOKS)
    assert not workspace.json("install")["changed"]
    assert workspace.json("uninstall")["changed"]
    assert path.read_bytes() == ORIGINALS[name]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    other=st.dictionaries(st.text(max_size=4), st.recursive(st.text() | st.integers(), st.lists, max_leaves=4)),
    hooks=st.none() | st.dictionaries(st.sampled_from(list(HOOKS)), st.lists(st.just(THEIRS), max_size=2)),
    indent=st.sampled_from([None, 0, 2, "\t"]),
)
def test_unwiring_undoes_wiring(home, other, hooks, indent):
    file = HookFile(Place(CLAUDE, home / "absent.json"))
    file.text = original = json.dumps(({} if hooks is None else {"hooks": hooks}) | other, indent=indent)
    were_empty = file.empty_containers()
    file.wire()
    assert len(file.entries()) == len(HOOKS)
    file.unwire(were_empty)
    assert file.text == original


def test_other_hooks_keep_their_place_and_layout(workspace):
    path = workspace.write(LOCAL, ORIGINALS["tabs"])
    workspace.cli("install")
    theirs = THEIRS["hooks"][0]["command"]
    assert commands(path) == {event: [theirs, CLAUDE.hook_command(event)] for event in HOOKS} | {"Setup": [theirs]}
    assert path.read_text() == json.dumps(json.loads(path.read_text()), indent="\t", ensure_ascii=False)


@pytest.mark.parametrize("verb", ["install", "uninstall"])
@pytest.mark.parametrize(
    "text", ['{"a": 1,}', "// note\n{}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', '{"a": NaN}', "[" * 9999]
)
def test_settings_that_cannot_be_parsed_are_refused(workspace, home, verb, text):
    path = workspace.write(LOCAL, text)
    before = everything_in(home)
    assert str(path) in workspace.cli(verb, exit_code=1).stderr
    assert everything_in(home) == before


@pytest.mark.parametrize("flags", [(), ("--user",)])
def test_git_sees_nothing_and_uninstall_leaves_nothing(workspace, home, flags):
    before = everything_in(home)
    assert workspace.json("install", *flags)["skills"] == ["learn", "learnings"]
    assert workspace.git("status", "--porcelain") == ""
    workspace.cli("uninstall", *flags)
    assert everything_in(home) == before
    assert "Not installed" in workspace.cli("uninstall", *flags).stdout


def test_what_was_added_later_outlives_uninstall(workspace):
    workspace.cli("install")
    page, path = workspace.write_page("tabs", "Indent with tabs."), workspace.path / LOCAL
    values = json.loads(path.read_text())
    values["hooks"]["Stop"][0]["hooks"].append(THEIRS["hooks"][0])
    path.write_text(json.dumps({"model": "opus", **values}))
    workspace.cli("uninstall")
    assert json.loads(path.read_text()) == {"model": "opus", "hooks": {"Stop": [{"hooks": THEIRS["hooks"]}]}}
    assert page.exists()
    assert workspace.git("status", "--porcelain") == ""


def test_entries_of_an_older_install_are_brought_up_to_date(workspace):
    old = {"hooks": [{"type": "command", "command": "/gone/python old.py # superlearn", "timeout": 9}]}
    path = workspace.write(LOCAL, json.dumps({"hooks": {"Stop": [old, old], "Setup": [old], "PreToolUse": [old]}}))
    workspace.cli("install")
    assert commands(path) == {event: [CLAUDE.hook_command(event)] for event in HOOKS}
    assert '"timeout": 9' in path.read_text()


def test_a_linked_file_in_the_config_folder_keeps_link_and_mode(workspace, home, monkeypatch):
    real, link = home / "dotfiles.json", home / "my config" / "settings.json"
    real.write_text("{}")
    real.chmod(0o600)
    link.parent.mkdir()
    link.symlink_to(real)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(link.parent))
    workspace.cli("install", "--user")
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode), set(commands(real))) == (True, 0o600, set(HOOKS))
    assert not (home / ".claude").exists()


def test_a_link_that_came_with_the_repository_is_not_followed(workspace, home):
    (home / "elsewhere").mkdir()
    (workspace.path / ".claude").symlink_to(home / "elsewhere")
    workspace.git("add", ".claude")
    assert "symbolic link" in workspace.cli("install", exit_code=1).stderr
    assert not everything_in(home / "elsewhere")


def test_a_subdirectory_and_a_worktree_wire_the_main_checkout(workspace):
    for inside in (Workspace(workspace.write("src/a.py", "").parent), workspace.worktree("side")):
        assert inside.json("install")["settings"] == str(workspace.path / LOCAL)


@pytest.mark.parametrize("own", ["code/app/.claude/skills/learn/SKILL.md", ".claude/commands/learn.md"])
def test_the_users_own_skill_is_left_alone(workspace, home, own):
    path = workspace.write(home / own, "Mine.")
    assert "/learn was not added" in workspace.cli("install").stderr
    assert "CLAUDE_PLUGIN" not in (workspace.path / ".claude/skills/learnings/SKILL.md").read_text()
    workspace.cli("uninstall")
    assert path.read_text() == "Mine."
    assert not (workspace.path / ".claude/skills/learnings").exists()


def test_install_says_what_is_sent_to_a_model(workspace, monkeypatch):
    from superlearn.clients.choice import model_for
    from superlearn.model.consent import is_told

    assert "offline" in workspace.cli("install").stdout
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    assert not is_told(workspace.project, model_for(workspace.project, "claude"))
    assert "$0.25 a day" in workspace.cli("install").stdout
    assert is_told(workspace.project, model_for(workspace.project, "claude"))


def test_backfill_is_only_mentioned_without_a_terminal(workspace, home):
    from superlearn.live.clients.claude_files import slug_of

    assert "past session" not in workspace.cli("install").stdout
    row = {"type": "user", "cwd": str(workspace.path), "message": {"content": "Always use pnpm, never npm."}}
    workspace.write(home / ".claude" / "projects" / slug_of(workspace.path) / "one.jsonl", json.dumps(row))
    assert "1 past session; `superlearn backfill`" in workspace.cli("install").stdout
    assert not workspace.pages()


def test_install_says_when_the_hooks_will_not_run(workspace):
    assert workspace.cli("install").stderr == ""
    workspace.write(LOCAL, '{"disableAllHooks": true}')
    assert "disableAllHooks is on" in workspace.cli("install").stderr


def test_install_outside_a_project_offers_the_user_settings(home):
    assert "--user" in Workspace(home).cli("install", exit_code=1).stderr


def test_uninstall_names_the_hooks_that_still_run(workspace):
    workspace.cli("install", "--user")
    assert "`superlearn uninstall --user`" in workspace.cli("uninstall").stderr
    assert workspace.cli("uninstall", "--user").stderr == ""
    assert "trial" not in workspace.cli("doctor", exit_code=1).stdout
