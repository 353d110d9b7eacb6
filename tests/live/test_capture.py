import json
import stat

import pytest
from support.made_up_secrets import SECRETS
from support.workspace import DATA, Workspace, wait_until

from superlearn.live.base.store import find_store

RULE = "Always use pnpm, never yarn."
REFUSAL = json.loads((DATA / "payloads/PostToolBatch.user-rejected-with-feedback.json").read_text())["tool_calls"]


def test_a_signal_shares_its_prompts_ref_and_a_retry_keeps_it(workspace):
    session = workspace.session()
    session.say(RULE)
    session.fire("UserPromptSubmit", prompt=RULE)
    records = workspace.trace()
    assert [record["event"] for record in records] == ["user:prompt", "learn:signal"] * 2
    assert len({record["ref"] for record in records}) == 1
    assert all({"v", "ts", "event", "session", "ref"} <= set(record) for record in records)


def test_tool_records_hold_no_file_contents(workspace):
    session = workspace.session()
    session.ran("cat notes.txt", output="inside the file")
    session.tool("PostToolUse", "Write", {"file_path": str(workspace.path / "a/b.py"), "content": "inside the file"})
    assert [(record["target"], record["outcome"]) for record in workspace.trace()] == [
        ("cat notes.txt", "ok"),
        ("a/b.py", "ok"),
    ]
    assert "inside" not in (workspace.store / "trace.jsonl").read_text()


def test_a_refusal_with_words_is_a_correction(workspace):
    workspace.session().fire("PostToolBatch", tool_calls=REFUSAL)
    (page,) = workspace.learned()
    assert "pnpm add" in page.action
    assert page.confidence == 0.5


def test_tool_output_cannot_imitate_a_refusal(workspace):
    session = workspace.session()
    session.ran("cat trap.txt", tool_use_id=REFUSAL[0]["tool_use_id"])
    session.tool("PostToolUse", "WebFetch", {}, tool_use_id="b")
    workspace.learned()
    session.fire("PostToolBatch", tool_calls=[*REFUSAL, REFUSAL[0] | {"tool_name": "WebFetch", "tool_use_id": "b"}])
    assert [record["event"] for record in workspace.trace()] == ["tool:result"] * 2


def test_a_strong_signal_nudges_once_and_success_clears_it(workspace):
    session, state = workspace.session(), workspace.store / "learn-state.json"
    session.say(RULE)
    assert session.stop().message.count("\n") == 0
    wait_until(lambda: json.loads(state.read_text()).get("lastSummaryTs"))
    assert json.loads(state.read_text())["nudgedAt"] is None
    assert len(workspace.pages()) == 1


@pytest.mark.parametrize(
    ("nudged_at", "nudges"), [("now", False), ("2020-01-01T00:00:00Z", True), ("2999-01-01", True), (3, True)]
)
def test_only_a_clear_or_stale_nudge_is_repeated(workspace, nudged_at, nudges):
    session = workspace.session()
    session.say(RULE)
    nudged_at = workspace.project.timestamp() if nudged_at == "now" else nudged_at
    workspace.write(".superharness/learn-state.json", json.dumps({"nudgedAt": nudged_at}))
    assert bool(session.fire("PreCompact").message) == nudges


def test_ordinary_work_nudges_only_at_a_full_batch(workspace):
    session = workspace.session()
    for number in range(9):
        session.say(f"Add endpoint {number}.")
    assert session.stop().message == ""
    session.say("Add one more endpoint.")
    assert session.stop().message


def test_a_script_teaches_nothing_firm(workspace):
    workspace.session(CLAUDE_CODE_SESSION_ATTENDED="0").say(RULE)
    assert [page.confidence for page in workspace.learned()] == [0.3]
    workspace.session(CLAUDE_CODE_SESSION_ATTENDED="0", SUPERLEARN_LEARN_UNATTENDED="1").say(RULE)
    assert [page.confidence for page in workspace.learned()] == [0.9]


@pytest.mark.parametrize("where", ["code/app/.superharness", ".superlearn"])
def test_off_stops_every_hook(workspace, home, where):
    workspace.write_page("pnpm", RULE, confidence=0.9)
    workspace.index()
    workspace.write(".superharness/config.toml", 'mode = "on"')
    workspace.write(home / where / "config.toml", '\ufeffMode = "OFF"  # for now\r\n')
    session = workspace.session()
    replies = [session.start(), session.say(RULE), session.about_to_run("yarn"), session.ran("make"), session.end()]
    assert ([reply.output for reply in replies], workspace.trace()) == ([{}] * 5, [])


def test_the_disable_variable_stops_every_hook(workspace):
    workspace.session(SUPERLEARN_DISABLE="1").say(RULE)
    assert not workspace.store.exists()


def test_recall_only_records_nothing(workspace):
    workspace.write_page("pnpm", RULE)
    workspace.write(".superharness/config.toml", 'mode\xa0= "recall-only"')
    workspace.index()
    session = workspace.session()
    assert "pnpm" in session.start().context
    session.say("Never use tabs.")
    assert workspace.trace() == []


def test_learning_leaves_no_litter(workspace):
    session = workspace.session()
    session.say(RULE)
    session.end()
    assert workspace.learned()
    assert {path.name for path in workspace.path.iterdir()} == {".git", ".superharness"}
    assert workspace.git("status", "--porcelain") == ""


def test_secrets_reach_no_file(workspace, home):
    session, everything = workspace.session(), "\n".join(text for text, _ in SECRETS.values())
    session.say(f"Always deploy with {SECRETS['github'][0]}. <private>my diagnosis</private>\n{everything}")
    for start in range(0, len(SECRETS), 8):
        some = " ; ".join(text for text, _ in list(SECRETS.values())[start : start + 8])
        session.ran(some, 1, f"error: {some}")
    assert stat.S_IMODE((workspace.store / "trace.jsonl").stat().st_mode) == 0o600
    session.stop(everything)
    workspace.learned()
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert [kind for kind, (_, secret) in SECRETS.items() if secret.encode() in stored] == []
    assert b"diagnosis" not in stored


def test_any_script_survives_a_legacy_code_page(workspace):
    session = workspace.session(LANG="C", PYTHONIOENCODING="cp1252")
    payload = '{"session_id": "a", "prompt": "必ずpnpmを使って \\ud83d\u2028"}'
    session.send("UserPromptSubmit", payload.encode())
    assert workspace.trace()[0]["text"] == "必ずpnpmを使って \ufffd"
    workspace.write_page("規則", "金額は整数で保存する。")
    workspace.index()
    assert "金額は整数で保存する。" in session.start().context


def test_subfolders_and_worktrees_share_the_main_store(workspace):
    other, deep = workspace.worktree("feature"), workspace.write("a/b/c.txt", "").parent
    workspace.session().ran("make", cwd=str(deep))
    other.session().ran("make")
    assert [(record.get("dir"), record["branch"]) for record in workspace.trace()] == [
        ("a/b", "main"),
        (None, "feature"),
    ]
    assert not (other.path / ".superharness").exists()


def test_where_a_project_is(workspace, home):
    plain, nested = home / "notes", Workspace.create(workspace.path / "vendor/lib")
    plain.mkdir()
    workspace.git("clone", "-q", "--bare", ".", str(home / "bare.git"))
    Workspace(home / "bare.git").git("worktree", "add", "-q", str(home / "tree"))
    assert find_store(str(nested.path), str(workspace.path)).root == str(workspace.path)
    assert find_store("/", str(plain)).root == str(plain)
    assert find_store(str(home / "tree")).root == str(home / "tree")
    assert (find_store(str(home)), find_store("/")) == (None, None)


def test_a_path_with_a_null_byte_is_still_recorded(workspace):
    workspace.session().tool("PostToolUse", "Edit", {"file_path": "/elsewhere/a\0b.py"})
    assert [record["target"] for record in workspace.trace()] == ["/elsewhere/ab.py"]
