import pytest
from support.workspace import Workspace

from superlearn.live.base.settings import Settings

FILE = ".superharness/config.toml"


def test_set_get_and_unset_keep_comments_and_spelling(workspace):
    path = workspace.write(FILE, "# ours\r\nReview-First = false  # for now\r\n\r\n[later]\r\nx = 1\r\n")
    workspace.cli("config", "set", "review_first", "yes")
    workspace.cli("config", "set", "MODE", "Recall_Only")
    assert b"# ours\r\nReview-First = true  # for now\r\n" in path.read_bytes()
    assert Settings(workspace.project.store).mode == "recall-only"
    assert workspace.cli("config", "get", "review-first").stdout == "true\n"
    assert "mode\trecall-only\tproject" in workspace.cli("config").stdout
    workspace.cli("config", "unset", "mode")
    assert workspace.json("config")["mode"] == "on"


@pytest.mark.parametrize(("key", "value"), [("api_url", "x"), ("extractor", "api"), ("daily_dollars", "9")])
def test_a_project_cannot_set_what_only_the_user_may(workspace, home, key, value):
    assert "--user" in workspace.cli("config", "set", key, value, exit_code=1).stderr
    Workspace(home).cli("config", "--user", "set", key, value)
    assert value in (home / ".superlearn" / "config.toml").read_text()
    assert not (workspace.path / FILE).exists()


@pytest.mark.parametrize(
    ("key", "value", "status", "cause"),
    [
        ("queit", "true", 2, "did you mean 'quiet'"),
        ("mode", "maybe", 1, "'recall-only'"),
        ("daily_tokens", "-1", 1, "greater than"),
        ("daily_dollars", "inf", 1, "finite"),
    ],
)
def test_a_wrong_setting_is_refused(workspace, key, value, status, cause):
    assert cause in workspace.cli("config", "set", "--user", key, value, exit_code=status).stderr


def test_a_wrong_value_can_be_mended_but_wrong_toml_is_left_alone(workspace):
    path = workspace.write(FILE, 'mode = "of"\n')
    workspace.cli("config", "set", "mode", "on")
    assert path.read_text() == 'mode = "on"\n'
    path.write_text("mode = on\n")
    assert str(path) in workspace.cli("config", "set", "quiet", "true", exit_code=1).stderr
    assert path.read_text() == "mode = on\n"


def test_a_value_that_the_user_overrules_is_pointed_out(workspace):
    workspace.cli("config", "set", "--user", "mode", "off")
    assert "still off" in workspace.cli("config", "set", "mode", "on").stderr


@pytest.mark.parametrize("for_user", [False, True])
def test_track_pages_shows_git_the_pages_and_nothing_else(workspace, home, for_user):
    workspace.write_page("tabs", "Indent with tabs.")
    workspace.index()
    where, flags = (Workspace(home), ["--user"]) if for_user else (workspace, [])
    where.cli("config", "set", *flags, "track_pages", "true")
    assert workspace.git("status", "--porcelain", "-uall") == "?? .superharness/spec/learnings/tabs.md\n"
    where.cli("config", "unset", *flags, "track_pages")
    assert workspace.git("status", "--porcelain") == ""
