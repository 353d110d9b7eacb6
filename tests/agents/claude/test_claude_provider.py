"""A login goes to no endpoint that came with another credential."""

import pytest

from superlearn.clients.claude.model import Claude


@pytest.mark.parametrize("name", ["{home}/.claude/settings.json", ".claude/settings.local.json"])
@pytest.mark.parametrize(("text", "is_held"), [('{"apiKeyHelper": "work-key",}', True), ("\r\n", False), ("{}", False)])
def test_nothing_is_sent_once_the_settings_of_an_open_session_are_broken(
    workspace, home, monkeypatch, name, text, is_held
):
    monkeypatch.setenv("CLAUDECODE", "1")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "https://gateway.example")
    file = workspace.write(name.format(home=home), text)
    assert Claude(workspace.project).obstacle.startswith(f"{file} is not valid JSON") == is_held
