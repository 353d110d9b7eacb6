"""A scratch project, driven as a person and Claude Code would drive it."""

import datetime
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from superlearn.cli.main import cli
from superlearn.memory.editing import editing, refresh
from superlearn.memory.gate import admit
from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Evidence
from superlearn.pages.project import find_project
from superlearn.pages.shelves import load_pages
from support.session import Session

DATA = Path(__file__).parent.parent / "data"
_WITHOUT_ROOTS_RIGHTS = ("--bounding-set=-dac_override", "--inh-caps=-dac_override")


def candidate(action, kind="correction", ref=None, date=None, **fields):
    ref, date = ref or uuid.uuid4().hex[:16], date or datetime.date.today()
    fields.setdefault("source", "observed" if kind == "fix" else "user-stated")
    return Candidate(action=action, evidence=Evidence(date=date, kind=kind, ref=ref, quote=action), **fields)


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


@dataclass
class Workspace:
    path: Path

    @classmethod
    def create(cls, path):
        path.mkdir(parents=True)
        workspace = cls(path)
        workspace.git("init", "-q", "-b", "main")
        workspace.git("commit", "-q", "--allow-empty", "-m", "Start")
        return workspace

    @property
    def project(self):
        return find_project(self.path)

    @property
    def store(self):
        return self.project.folder

    @property
    def shelf(self):
        return self.store / "spec" / "learnings"

    def git(self, *arguments, check=True):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.run(command, cwd=self.path, check=check, capture_output=True, text=True).stdout

    def worktree(self, name):
        self.git("worktree", "add", "-q", str(self.path.parent / name), "-b", name)
        return Workspace(self.path.parent / name)

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    def write_page(self, topic, action, trigger="", folder=None, **header):
        """A page as a person writes one. JSON values are valid YAML."""
        header = {"confidence": 0.7, "evidence": 2, "last_seen": str(datetime.date.today()), "tags": [], **header}
        lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in header.items())
        body = f"## Trigger\n{trigger}\n\n## Action\n{action}\n\n## Why\n\n## Evidence\n"
        self.project.make()
        return self.write((folder or self.shelf) / f"{topic}.md", f"---\n{lines}---\n{body}")

    def cli(self, *arguments, stdin=None, exit_code=0):
        """Run a command in this process. The result has `stdout` and `stderr`."""
        words = ["-C", str(self.path), *map(str, arguments)]
        result = CliRunner().invoke(cli, words, input=stdin, catch_exceptions=False, prog_name="superlearn")
        assert result.exit_code in (exit_code if isinstance(exit_code, tuple) else (exit_code,)), result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--json", **options).stdout)

    def command_line(self, *arguments):
        """For running a command as a process of its own."""
        return [sys.executable, "-I", "-m", "superlearn", "-C", str(self.path), *map(str, arguments)]

    def sandboxed(self, *arguments, stdin=""):
        """Run a command as a client's sandbox does, where the user's home is read-only."""
        home = Path.home()
        modes = {
            path: path.stat().st_mode for path in (home, *home.glob(".superlearn"), *home.glob(".superlearn/**/*"))
        }
        plain_user = [] if os.geteuid() else [shutil.which("setpriv") or pytest.skip("root"), *_WITHOUT_ROOTS_RIGHTS]
        try:
            for path, mode in modes.items():
                path.chmod(mode & ~0o222)
            command = [*plain_user, *self.command_line(*arguments)]
            return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)
        finally:
            for path, mode in modes.items():
                path.chmod(mode)

    def admit(self, *candidates, **options):
        with editing(self.project, "test") as memory:
            return [admit(memory, item, **options) for item in candidates]

    def index(self):
        refresh(self.project)

    def pages(self):
        return load_pages(self.project)

    def learned(self):
        """Finish summarizing, and return the active pages."""
        self.cli("summarize", "--wait")
        return [page for page in self.pages().values() if page.status == "active"]

    def trace(self):
        """Every record so far, archived or not."""
        files = [*sorted(self.store.glob("trace.archive/*.jsonl")), *self.store.glob("trace.jsonl")]
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    def session(self, **environment):
        return Session(self.path, environment)
