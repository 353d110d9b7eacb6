import os

import pytest
from hypothesis import settings
from support.codex import real_codex  # noqa: F401
from support.gemini import real_gemini  # noqa: F401  (fixtures)
from support.real_client import mock_api, real_client  # noqa: F401  (fixtures)
from support.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

KEPT_FROM_OUTSIDE = ("CI", "TMPDIR", "SYSTEMROOT")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test runs with a scratch home and almost no environment, so none can reach the real ones."""
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name not in KEPT_FROM_OUTSIDE and not name.startswith("PYTEST") and not name.endswith("_TEST_BINARY"):
            monkeypatch.delenv(name)
    scratch = {"HOME": folder, "USERPROFILE": folder, "PATH": os.defpath, "LANG": "C.UTF-8", "TZ": "UTC"}
    for name, value in {**scratch, "SUPERLEARN_EXTRACTOR": "offline"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def workspace(home):
    """An empty git repository."""
    return Workspace.create(home / "code" / "app")
