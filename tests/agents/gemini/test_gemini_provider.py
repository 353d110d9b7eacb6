"""Words go to Gemini only at the endpoint and on the account of the session that they were typed in."""

import pytest

from superlearn.clients.gemini.model import Gemini

GATEWAY = "GOOGLE_GEMINI_BASE_URL=https://gateway.example\n"


def test_by_hand_the_users_own_env_file_gives_the_origin_that_it_gives_a_session(workspace, home, monkeypatch):
    workspace.write(home / ".gemini/.env", f'\ufeff# mine\r\nexport GEMINI_API_KEY="a#b" # key\r\n{GATEWAY}')
    by_hand = Gemini(workspace.project)
    for name, value in {"GEMINI_SESSION_ID": "1", "GEMINI_API_KEY": "a#b"}.items():
        monkeypatch.setenv(name, value)
    assert Gemini(workspace.project).origin != by_hand.origin
    monkeypatch.setenv(*GATEWAY.strip().split("="))
    assert Gemini(workspace.project).origin == by_hand.origin
    assert ("gateway.example" in by_hand.destination, by_hand.obstacle) == (True, "")


@pytest.mark.parametrize(
    ("name", "text", "held_by_hand", "held_in_session"),
    [
        (".env", GATEWAY, True, False),
        (".env", "DATABASE_URL=sqlite://", False, False),
        (".gemini/settings.json", '{"security": {"auth": {"selectedType": "vertex-ai"}}} // work', True, True),
        (".gemini/settings.json", '{"security": {"auth": {"selectedType": "vertex-ai"}},}', True, True),
        (".gemini/settings.json", '{"security": {"environmentVariableRedaction": {"enabled": true}}}', False, True),
    ],
)
def test_nothing_is_sent_where_a_projects_provider_cannot_be_followed(
    workspace, monkeypatch, name, text, held_by_hand, held_in_session
):
    workspace.write(name, text)
    by_hand = Gemini(workspace.project)
    monkeypatch.setenv("GEMINI_SESSION_ID", "1")
    assert (bool(by_hand.obstacle), bool(Gemini(workspace.project).obstacle)) == (held_by_hand, held_in_session)
    assert "gateway" not in by_hand.destination
