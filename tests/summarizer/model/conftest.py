import os

import pytest
from support.stub_claude import StubClaude

from superlearn.clients.choice import choose_model
from superlearn.model.consent import mark_told


@pytest.fixture
def untold_stub(home, monkeypatch):
    monkeypatch.delenv("SUPERLEARN_EXTRACTOR")
    monkeypatch.setenv("PATH", f"{home / 'my bin'}{os.pathsep}{os.defpath}")
    return StubClaude(home / "my bin")


@pytest.fixture
def stub(untold_stub, workspace):
    mark_told(workspace.project, choose_model(workspace.project))
    return untold_stub


@pytest.fixture
def configure(workspace):
    """Writes the user's own settings."""
    return lambda text: (workspace.project.make_home() / "config.toml").write_text(text)
