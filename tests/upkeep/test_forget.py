import re
import shutil

import pytest
from support.workspace import Workspace, candidate

from superlearn.live.base import notices, trace
from superlearn.live.base.text import digest
from superlearn.pages.state import open_state
from superlearn.summarizer.news import announce_new_pages
from superlearn.summarizer.run import summarize

RULE = "Always deploy through the zanzibar gateway."


def files_holding(folder, word):
    return [str(path) for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes().lower()]


def typed(workspace, text):
    record = {"v": 1, "ts": workspace.project.timestamp(), "event": "user:prompt", "session": "s", "ref": digest(text)}
    trace.append(workspace.project.store, [{**record, "text": text}])


def topic_of(workspace, word):
    return next(topic for topic, page in workspace.pages().items() if word in page.action)


def test_nothing_of_a_forgotten_lesson_is_left_and_it_stays_gone(workspace, home, tmp_path):
    session = workspace.session()
    session.say(f"{RULE} Never push to main.")
    session.stop("Understood, I will deploy through the zanzibar gateway. The build is green.")
    workspace.learned()
    later = workspace.session()
    assert "zanzibar" in later.start().context
    for each in (session, later):
        each.fire("PreCompact")
        each.end()
    workspace.learned()
    shutil.copytree(workspace.store / "trace.archive", tmp_path / "old")

    workspace.cli("forget", topic_of(workspace, "zanzibar"))
    assert files_holding(home, "zanzibar") == []
    assert any("The build is green." in record.get("text", "") for record in workspace.trace())

    (workspace.store / "trace.jsonl").write_bytes(b"".join(path.read_bytes() for path in (tmp_path / "old").iterdir()))
    with open_state(workspace.project) as state:
        state.rows("DELETE FROM verdicts")
    assert [page.action for page in workspace.learned()] == ["Never push to main."]

    typed(workspace, RULE)
    assert RULE in [page.action for page in workspace.learned()]


def test_an_open_session_is_told_to_drop_the_rule(workspace):
    workspace.cli("learn", RULE)
    topic, session = topic_of(workspace, "zanzibar"), workspace.session()
    session.start()
    workspace.cli("forget", topic)
    assert f"disregard them: {topic}" in session.say("go on").context


def test_every_table_and_unread_prompt_is_scrubbed_and_the_rest_stays(workspace, home):
    workspace.cli("learn", RULE)
    typed(workspace, "deploy through the zanzibar gateway! Never push to main.")
    with open_state(workspace.project) as state:
        state.rows("CREATE TABLE later (id TEXT PRIMARY KEY, data BLOB) WITHOUT ROWID")
        state.rows("INSERT INTO later VALUES ('a', ?)", f'{{"notes": ["{RULE}", "Keep me."]}}'.encode())
    workspace.cli("forget", topic_of(workspace, "zanzibar"))
    assert files_holding(home, "zanzibar") == []
    with open_state(workspace.project) as state:
        assert state.rows("SELECT data FROM later") == [(b'{"notes":["Keep me."]}',)]
    assert [page.action for page in workspace.learned()] == ["Never push to main."]


def test_forgetting_a_rule_spares_its_opposite(workspace):
    workspace.cli("learn", "Use yarn.")
    typed(workspace, "Never use yarn.")
    workspace.cli("forget", "use-yarn")
    assert [record["text"] for record in workspace.trace()] == ["Never use yarn."]
    assert [page.action for page in workspace.learned()] == ["Never use yarn."]


def test_other_pages_stop_pointing_at_it(workspace, home):
    workspace.cli("learn", "Use zanzibar for logging.")
    workspace.cli("learn", "Use loguru for logging.", "--on-conflict", "supersede")
    workspace.cli("forget", "use-zanzibar-logging")
    assert files_holding(home, "zanzibar") == [] and len(workspace.pages()) == 1


def test_a_dry_run_or_an_unknown_topic_changes_nothing(workspace):
    workspace.cli("learn", "Use tabs. Sign commits.")
    before = {path: path.read_bytes() for path in workspace.store.rglob("*") if path.is_file()}
    assert workspace.cli("forget", "use-tabs", "--dry-run").stdout == "Would forget use-tabs: Use tabs.\n"
    assert "use-tabs?" in workspace.cli("forget", "sign-commits", "use-tab", exit_code=1).stderr
    assert {path: path.read_bytes() for path in workspace.store.rglob("*") if path.is_file()} == before
    assert len(workspace.json("forget", "use-tabs", "sign-commits", "use-tabs")) == 2 and not workspace.pages()


def test_a_team_page_is_forgotten_for_this_user_only(workspace):
    file = workspace.write_page("gateway", RULE, folder=workspace.store / "team")
    assert f"`git rm` and commit {file}" in workspace.cli("forget", "gateway").stdout
    assert RULE in file.read_text() and not workspace.pages()


def test_a_personal_page_leaves_every_project(workspace, home):
    other = Workspace.create(home / "code" / "other")
    workspace.cli("learn", "--personal", RULE)
    other.cli("learn", "Use tabs.")
    third = Workspace.create(home / "code" / "third")
    third.cli("forget", topic_of(other, "zanzibar"))
    assert files_holding(home, "zanzibar") == []


def test_it_says_where_the_rule_is_still_taught(workspace, home):
    workspace.cli("learn", RULE)
    workspace.write("CLAUDE.md", f"- {RULE}\n- Use tabs.\n")
    memory = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(workspace.path)) / "memory/MEMORY.md"
    workspace.write(memory, "- [Gateway](gateway.md) — deploy through the zanzibar gateway\n")
    (result,) = workspace.json("forget", topic_of(workspace, "zanzibar"))
    assert [place["path"] for place in result["still_taught"]] == ["CLAUDE.md", str(memory)]
    assert RULE in (workspace.path / "CLAUDE.md").read_text()


@pytest.mark.parametrize(
    ("forgotten", "older", "barred"),
    [
        ("Use yarn.", "Never use yarn.", False),
        ("Never push to main.", "Always push to main.", False),
        ("Use pnpm, not npm.", "Use npm, not pnpm.", False),
        ("Never use yarn.", "Don't use yarn here.", True),
        ("Use pnpm, not npm.", "Never use npm, use pnpm.", True),
    ],
)
def test_older_evidence_is_barred_only_if_it_takes_the_same_side(workspace, forgotten, older, barred):
    workspace.admit(candidate(forgotten, "rule", topic="gone"))
    workspace.cli("forget", "gone")
    (verdict,) = workspace.admit(candidate(older, "rule", ts="2020-01-01T00:00:00Z"))
    assert (verdict.reason == "the user forgot this") == barred


def test_forgetting_twice_is_no_error_and_the_same_words_teach_it_anew(workspace):
    workspace.cli("learn", RULE)
    topic = topic_of(workspace, "zanzibar")
    workspace.cli("forget", topic)
    assert workspace.cli("forget", topic).stdout == f"{topic} is already forgotten.\n"
    assert workspace.cli("learn", RULE).stdout.startswith("Learned")


def test_a_forget_that_stopped_before_other_projects_were_rebuilt_can_be_finished(workspace, home, monkeypatch):
    other = Workspace.create(home / "other")
    other.cli("learn", "--personal", RULE)
    topic = topic_of(workspace, "zanzibar")
    with monkeypatch.context() as patch:
        patch.setattr("superlearn.upkeep.forget.refresh", lambda project: None)
        workspace.cli("forget", topic)
    assert files_holding(home, "zanzibar")
    workspace.cli("forget", topic)
    assert files_holding(home, "zanzibar") == []


@pytest.mark.parametrize("in_background", [True, False])
def test_a_reversal_in_a_session_names_what_still_teaches_the_old_rule(workspace, in_background):
    workspace.write("CLAUDE.md", "- Use npm.\n")
    workspace.cli("import", "CLAUDE.md")
    typed(workspace, "From now on use pnpm, not npm.")
    if in_background:
        announce_new_pages(workspace.project, summarize(workspace.project))
        told = "\n".join(notices.take_news(workspace.project.store))
    else:
        told = workspace.cli("summarize").stdout
    assert 'CLAUDE.md still teaches the old rule: "Use npm."' in told


def test_forgetting_a_rule_does_not_let_old_evidence_revive_the_one_it_replaced(workspace):
    old = candidate("Use pnpm, not npm.", ts="2020-01-01T00:00:00Z")
    workspace.admit(old, candidate("Use npm, not pnpm.", "rule", topic="npm"))
    workspace.cli("forget", "npm")
    workspace.admit(old.model_copy(update={"action": "Always use pnpm, not npm."}))
    assert workspace.learned() == []


def test_copies_that_wait_for_restore_lose_it_under_any_name_and_keep_the_rest(workspace, home):
    typed(workspace, f"{RULE} Never push to main.")
    workspace.learned()
    shutil.rmtree(workspace.store)
    workspace.admit(candidate(RULE, "rule", topic="gateway"))
    workspace.write(".superharness/spec/learnings/.superlearn-0.tmp", RULE)
    workspace.cli("forget", "gateway")
    assert files_holding(home, "zanzibar") == []
    workspace.cli("restore")
    assert [page.action for page in workspace.pages().values()] == ["Never push to main."]


def test_a_personal_page_leaves_a_project_that_only_used_it(workspace, home):
    Workspace(home).cli("learn", "--personal", RULE)
    workspace.index()
    Workspace.create(home / "other").cli("forget", topic_of(workspace, "zanzibar"))
    assert files_holding(home, "zanzibar") == []


def test_it_leaves_the_logs_of_calls_and_the_wishes(workspace, home):
    check = {"when": {"edit": ["*.py"], "text": ["zanzibar"]}, "then": {"run": ["make audit"]}}
    workspace.write_page("quokka", RULE, checks=[check], source="user-stated", confidence=0.9)
    workspace.index()
    session = workspace.session()
    session.say("Fix the build.")
    session.tool("PostToolUse", "Edit", {"file_path": "a.py", "old_string": "a", "new_string": "zanzibar"})
    session.ran(f"git commit -m '{RULE}'")
    assert session.stop().held
    session.end()
    workspace.learned()
    with open_state(workspace.project) as state:
        for ref, action in enumerate((RULE, "Ship by way of Zanzibar.")):
            state.rows("INSERT INTO wishes VALUES ('wish-1', ?, '', ?)", ref, candidate(action).model_dump_json())
    workspace.cli("forget", "quokka")
    assert files_holding(home, "zanzibar") == files_holding(home, "quokka") == []


@pytest.mark.parametrize("way", ["undone", "deleted", "personal"])
def test_the_words_of_a_page_that_is_already_gone_can_be_forgotten(workspace, home, way):
    if way == "personal":
        workspace.cli("learn", "--personal", RULE)
    else:
        typed(workspace, RULE)
    [page] = workspace.learned()
    page.path.unlink() if way == "deleted" else workspace.cli("undo")
    assert files_holding(home, "zanzibar")
    assert workspace.cli("forget", page.topic).stdout.startswith(f"Forgot {page.topic}")
    assert (files_holding(home, "zanzibar"), workspace.learned()) == ([], [])


def test_a_broken_page_is_named_and_not_called_forgotten(workspace):
    workspace.cli("learn", RULE)
    [page] = workspace.learned()
    page.path.write_text(f"---\nconfidence: [\n---\n## Action\n{RULE}\n")
    assert "not valid YAML" in workspace.cli("forget", page.topic, exit_code=1).stderr
