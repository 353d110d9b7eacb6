"""A project's stricter choices outlive its store."""

import pytest

FILE = ".superharness/config.toml"
STRICT = {"mode": "recall-only", "extractor": "offline", "daily_tokens": 1000, "daily_dollars": 0.01}


@pytest.fixture(autouse=True)
def _no_override(monkeypatch):
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")


def is_recorded(workspace):
    before = len(workspace.trace())
    workspace.session().ran("make")
    return len(workspace.trace()) > before


@pytest.fixture
def cleaned(workspace):
    for key, value in STRICT.items():
        workspace.cli("config", "set", key, value)
    workspace.git("clean", "-fdxq")
    return workspace


def test_they_hold_for_hooks_and_commands_after_each_clean(cleaned):
    for _ in range(2):
        assert not is_recorded(cleaned)
        cleaned.cli("config", "set", "quiet", "true")
        assert cleaned.json("config").items() >= STRICT.items()
        cleaned.git("clean", "-fdxq")
    assert "mode is still recall-only" in cleaned.cli("doctor", exit_code=(0, 1)).stdout


def test_a_file_written_by_hand_is_kept_by_the_first_hook_that_obeys_it(workspace):
    text = "\ufeffMode = 'OFF'  # client work\r\nDaily-Tokens = 1_000\r\nreview_first = true\r\n"
    workspace.write(FILE, text.encode("utf-16-le"))
    assert not is_recorded(workspace)
    workspace.git("clean", "-fdxq")
    assert not is_recorded(workspace)
    assert not workspace.store.exists()
    assert workspace.json("config").items() >= {"mode": "off", "daily_tokens": 1000, "review_first": True}.items()


@pytest.mark.parametrize("words", [("unset", "mode"), ("set", "mode", "on"), ()])
def test_one_can_be_loosened_for_good_while_the_others_stay(cleaned, words):
    cleaned.cli("config", *words) if words else cleaned.write(FILE, 'mode = "on"\n')
    assert is_recorded(cleaned)
    cleaned.git("clean", "-fdxq")
    assert cleaned.json("config").items() >= (STRICT | {"mode": "on"}).items()


@pytest.mark.parametrize("whole_file", [True, False])
def test_deleting_the_line_by_hand_loosens_it(workspace, whole_file):
    workspace.cli("config", "set", "mode", "off")
    (workspace.path / FILE).unlink() if whole_file else workspace.write(FILE, "quiet = true\n")
    assert is_recorded(workspace)
    workspace.git("clean", "-fdxq")
    assert is_recorded(workspace)
