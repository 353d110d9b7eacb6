import pytest
from support.guards import decision, guarded, objection

from superlearn.live.base import notices


@pytest.fixture
def app(workspace):
    return guarded(workspace, "Use pnpm, not yarn.", "use-pnpm", commands=["yarn"])


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (("guard", "use-pnpm", "off"), "changed the guard of use-pnpm from remind to off"),
        (("guard", "use-pnpm", "block"), "from remind to block"),
        (("forget", "use-pnpm"), "deleted use-pnpm and its guard"),
        (("learn", "Use yarn, not pnpm.", "--on-conflict", "supersede"), "use-pnpm from remind to off"),
    ],
)
def test_the_user_hears_of_a_change_made_inside_a_session(app, monkeypatch, command, told):
    app.cli("config", "set", "quiet", "true")
    monkeypatch.setenv("CLAUDECODE", "1")
    app.cli(*command)
    session = app.session()
    assert told in session.say("Go on.").message
    assert not session.say("And on.").message


def test_looking_and_changing_from_outside_go_unremarked(app, monkeypatch):
    app.cli("guard", "use-pnpm", "block")
    monkeypatch.setenv("CLAUDECODE", "1")
    app.cli("guard", "use-pnpm")
    app.cli("forget", "use-pnpm", "--dry-run")
    assert notices.take_news(app.project.store) == []


def test_an_agent_that_was_stopped_needs_a_yes_to_take_the_rule_away(app):
    undoing = [
        "superlearn guard use-pnpm off",
        "/opt/bin/python3 -I -m superlearn forget use-pnpm",
        "sh /plugins/superlearn/hooks/cli.sh /data forget use-pnpm",
        "superlearn config set mode off",
        "superlearn uninstall --user",
        "rm .superharness/spec/learnings/use-pnpm.md",
        "rm -rf .superharness",
    ]
    looking = ["superlearn guard use-pnpm", "echo superlearn forget it", "cat .superharness/spec/learnings/use-pnpm.md"]
    assert decision(app, undoing[0], session="s") is None
    assert decision(app, "yarn", session="s") == "deny"
    assert [line for line in undoing + looking if decision(app, line, session="s") == "ask"] == undoing
    page = str(app.shelf / "use-pnpm.md")
    assert "use-pnpm" in objection(app, "Write", file_path=page, content="", session="s").reason
    assert objection(app, "Read", file_path=page, session="s") is None
    assert decision(app, undoing[1], session="s", prompt="Forget that rule.") is None
