"""A scratch home and project for the benchmarks, with generated pages and trace records."""

import datetime
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.live.base.trace import timestamp

VERBS = ("Validate", "Log", "Cache", "Retry", "Document", "Test", "Wrap", "Rename", "Escape", "Batch", "Pin", "Sort")
NOUNS = (
    *("upload", "invoice", "session", "parser", "router", "migration", "fixture", "token", "queue", "schema", "client"),
    *("worker", "webhook", "template", "report", "release", "lockfile", "timeout", "request", "query", "snapshot"),
)
RUNS = 41


class Scratch:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.home = Path(self._folder.name).resolve()
        self.path = self.home / "app"
        self.store = self.path / ".superharness"
        self.environment = {"HOME": str(self.home), "PATH": os.defpath, "SUPERLEARN_EXTRACTOR": "offline"}
        self.dice = random.Random(1)
        subprocess.run(["git", "init", "-q", "-b", "main", str(self.path)], env=self.environment, check=True)

    def write_pages(self, count: int) -> None:
        """Each has its own folder, command and guard, and shares its everyday words with many others."""
        shelf = self.store / "spec/learnings"
        shelf.mkdir(parents=True)
        for number in range(count):
            (self.path / f"packages/p{number}").mkdir(parents=True)
            first, second, third = self.dice.sample(NOUNS, 3)
            (shelf / f"rule-{number}.md").write_text(
                f"---\nconfidence: 0.7\nevidence: 2\nlast_seen: {datetime.date.today()}\ntags: [{first}]\n"
                f"files: [packages/p{number}/**]\ncommands: [tool{number} build]\n"
                f"avoid:\n  commands: [old{number}]\n---\n"
                f"## Trigger\nChanging the {first} {second} in p{number}.\n\n"
                f"## Action\n{self.dice.choice(VERBS)} each {first} {third} with tool{number}, never old{number}.\n"
            )
        (shelf / "pnpm.md").write_text("---\ncommands: [npm]\n---\n## Action\nUse pnpm, not npm.\n")

    def write_trace(self, count: int, at: float) -> None:
        """Sessions of 200 records: a prompt in every 10, a rule in every 500, a failure in every 25."""
        self.store.mkdir(exist_ok=True)
        with (self.store / "trace.jsonl").open("a") as trace:
            for number in range(count):
                first, second = self.dice.sample(NOUNS, 2)
                record = {
                    "event": "tool:result",
                    "tool": "Bash",
                    "target": f"pnpm test {first}/{number}",
                    "outcome": "ok",
                }
                if number % 500 == 0:
                    record = {
                        "event": "user:prompt",
                        "text": f"Always {self.dice.choice(VERBS).lower()} each {first} {second}.",
                    }
                elif number % 10 == 0:
                    record = {
                        "event": "user:prompt",
                        "text": f"Add paging to the {first} list, and update the {second} tests.",
                    }
                elif number % 10 == 1:
                    record = {"event": "recall:shown", "topics": ["pnpm"], "characters": 90}  # type: ignore[dict-item]
                elif number % 25 == 3:
                    record |= {"outcome": "failed", "error": f"AssertionError: {first} is not {second}"}
                ids = {"ref": f"{self.dice.getrandbits(64):016x}", "session": f"{at}-{number // 200}"}
                trace.write(json.dumps({"v": 1, "ts": timestamp(at + number / 10), **record, **ids}) + "\n")

    def run(self, *arguments: str) -> tuple[float, float]:
        """A command's seconds and peak megabytes."""
        started = time.perf_counter()
        command = [sys.executable, "-I", "-m", "superlearn", *arguments]
        process = subprocess.Popen(command, cwd=self.path, env=self.environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"superlearn {arguments[0]} failed")
        return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)

    def fire(self, event: str, **fields: object) -> tuple[float, str]:
        """A hook's seconds and output, in a session that has seen nothing yet."""
        payload = json.dumps({"session_id": str(uuid.uuid4()), "cwd": str(self.path), **fields}).encode()
        return self._timed(["/bin/sh", "-c", CLAUDE.hook_command(event)], payload)

    def times_a_bare_start(self, event: str, **fields: object) -> float:
        """The median of ratios taken turn about, which a busy machine disturbs least."""
        bare = [sys.executable, "-I", "-S", "-c", "pass"]
        return statistics.median(self.fire(event, **fields)[0] / self._timed(bare, b"")[0] for _ in range(RUNS))

    def _timed(self, command: list[str], stdin: bytes) -> tuple[float, str]:
        started = time.perf_counter()
        run = subprocess.run(command, input=stdin, env=self.environment, capture_output=True, check=True)
        return time.perf_counter() - started, run.stdout.decode()
