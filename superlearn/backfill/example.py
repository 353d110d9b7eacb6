"""The example sessions of `superlearn demo`. The words are scripted; all that superlearn does with them is real."""

import subprocess
import sys
import uuid
from dataclasses import dataclass

from superlearn.backfill.firing import Fired, fire
from superlearn.backfill.scratch import scratch_environment
from superlearn.clients.claude.adapter import CLAUDE
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project

PROJECT_FILES = {
    "package.json": '{"name": "shop"}\n',
    "pnpm-lock.yaml": "",
    "pyproject.toml": '[project]\nname = "shop"\n',
    "src/generated/client.ts": "",
    "tests/test_orders.py": "",
}


@dataclass
class Move:
    who: str  # "you" or "agent"
    text: str  # a prompt or a command
    error: str = ""
    interrupted: bool = False


FIRST_SESSION = [
    Move("you", "Add a date picker to the checkout form."),
    Move("agent", "npm install react-day-picker", interrupted=True),
    Move("you", "No, always use pnpm in this repo, never npm. Then run the API tests."),
    Move("agent", "pnpm add react-day-picker"),
    Move("agent", "pytest tests", error="ModuleNotFoundError: No module named 'shop'"),
    Move("agent", "uv run pytest tests"),
]
NEXT_SESSION = [
    Move("you", "Add zod and validate the form."),
    Move("agent", "npm install zod"),
    Move("agent", "pnpm add zod"),
    Move("agent", "pytest tests/test_orders.py"),
]
# With a model, a page like this is compiled from one sentence. The demo has none, so it brings the page along.
EXAMPLE_TOPIC = "example-tests-before-commit"
EXAMPLE_PAGE = """---
checks:
  - when: {run: [git commit]}
    first: {run: [pytest]}
    fresh: true
---
## Action
Run the tests before you commit.
"""
LAST_SESSION = [
    Move("you", "Commit it."),
    Move("agent", 'git commit -am "Validate the form"'),
    Move("agent", "uv run pytest"),
    Move("agent", 'git commit -am "Validate the form"'),
]


class ExampleSession:
    """Sends the payloads that Claude Code would. No command is run."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._id = str(uuid.uuid4())
        self._turn = ""

    def start(self) -> Fired:
        return self._fire("SessionStart", source="startup")

    def play(self, step: Move) -> Fired:
        """Returns what the hook ahead of the step did."""
        if step.who == "you":
            self._turn = str(uuid.uuid4())
            return self._fire("UserPromptSubmit", prompt=step.text)
        call = {"tool_name": "Bash", "tool_input": {"command": step.text}, "tool_use_id": str(uuid.uuid4())}
        before = self._fire("PreToolUse", **call)
        if step.error:
            self._fire("PostToolUseFailure", **call, error=f"Exit code 1\n{step.error}")
        elif before.decision != "deny" and not step.interrupted:
            self._fire("PostToolUse", **call, tool_response={"stdout": ""})
        return before

    def end(self) -> None:
        """The hook starts the summarizer; this waits until it is through."""
        self._fire("SessionEnd", reason="prompt_input_exit")
        wait = [sys.executable, "-I", "-m", "superlearn", "-C", str(self._project.root), "summarize", "--wait"]
        run = subprocess.run(wait, env=scratch_environment(self._project), capture_output=True, errors="replace")
        if run.returncode:
            raise SuperlearnError(f"the summarizer failed: {run.stderr.strip()}")

    def _fire(self, event: str, **fields: object) -> Fired:
        payload = {"hook_event_name": event, "session_id": self._id, "prompt_id": self._turn, **fields}
        fired = fire(
            self._project, CLAUDE, payload | {"cwd": str(self._project.root)}, scratch_environment(self._project)
        )
        if fired.error:
            raise SuperlearnError(f"the {event} hook failed: {fired.error}")
        return fired


def add_project_files(project: Project) -> None:
    for name, text in PROJECT_FILES.items():
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / name).write_text(text, encoding="utf-8")
