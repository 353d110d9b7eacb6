"""The real Claude Code client, with a scratch home, a dummy key and a mock API. It is never looked up on PATH."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.mock_api import MockAPI
from support.workspace import Workspace

DUMMY_KEY = "dummy-key-for-the-mock-api"


@dataclass
class RealClient:
    binary: str
    home: Path
    workspace: Workspace
    api: MockAPI

    @property
    def environment(self):
        """All that the client and its hooks inherit. Programs in `home/bin` come first on PATH."""
        scratch = self.home / "tmp"
        scratch.mkdir(exist_ok=True)
        return {
            "HOME": str(self.home),
            "PATH": f"{self.home / 'bin'}:/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            **dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(scratch)),
            "ANTHROPIC_API_KEY": DUMMY_KEY,
            "ANTHROPIC_BASE_URL": self.api.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "SUPERLEARN_EXTRACTOR": "offline",
        }

    def run(self, *arguments, replies=(), environment=None, cwd=None, check=True):
        """Run the client to its end. `api.requests` and `api.turns` then hold what this run sent."""
        self.api.replies, self.api.requests = list(replies), []
        run = subprocess.run(
            [self.binary, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            cwd=cwd or self.workspace.path,
            env=self.environment | (environment or {}),
            timeout=120,
        )
        assert not check or run.returncode == 0, run.stdout + run.stderr
        return run

    def transcripts(self):
        return sorted((self.home / ".claude" / "projects").rglob("*.jsonl"))


@pytest.fixture
def mock_api():
    with MockAPI() as api:
        yield api


@pytest.fixture
def real_client(home, workspace, mock_api):
    binary = os.environ.get("CLAUDE_TEST_BINARY")
    if not binary:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CLAUDE_TEST_BINARY doesn't name a Claude Code client")
    return RealClient(binary, home, workspace, mock_api)
