"""Fires real hook processes, with the commands that `install` writes."""

import json
import os
import subprocess
import uuid
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE


@dataclass
class Reply:
    output: dict

    @property
    def context(self):
        return self.output.get("hookSpecificOutput", {}).get("additionalContext", "")

    @property
    def decision(self):
        return self.output.get("hookSpecificOutput", {}).get("permissionDecision")

    @property
    def reason(self):
        return self.output.get("hookSpecificOutput", {}).get("permissionDecisionReason", "")

    @property
    def held(self):
        """Why the turn goes on."""
        return self.output.get("reason", "") if self.output.get("decision") == "block" else ""

    @property
    def message(self):
        """What the user is told."""
        return self.output.get("systemMessage", "")


@dataclass
class Session:
    path: Path
    environment: dict = field(default_factory=dict)
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    turn: str = ""

    def send(self, event, stdin):
        environment = {**os.environ, "CLAUDE_PROJECT_DIR": str(self.path), **self.environment}
        command = ["sh", "-c", CLAUDE.hook_command(event)]
        run = subprocess.run(command, input=stdin, cwd=self.path, env=environment, capture_output=True, timeout=60)
        assert (run.returncode, run.stderr) == (0, b"")
        return Reply(json.loads(run.stdout) if run.stdout else {})

    def fire(self, event, **fields):
        payload = {"session_id": self.id, "cwd": str(self.path), "hook_event_name": event, "prompt_id": self.turn}
        return self.send(event, json.dumps(payload | fields).encode())

    def tool(self, event, tool, arguments, **fields):
        fields.setdefault("tool_use_id", f"toolu_{uuid.uuid4().hex[:24]}")
        return self.fire(event, tool_name=tool, tool_input=arguments, **fields)

    def start(self, source="startup"):
        return self.fire("SessionStart", source=source)

    def say(self, prompt):
        self.turn = str(uuid.uuid4())
        return self.fire("UserPromptSubmit", prompt=prompt)

    def about_to_run(self, command, **fields):
        return self.tool("PreToolUse", "Bash", {"command": command}, **fields)

    def about_to_edit(self, path, text="b", **fields):
        edit = {"file_path": str(self.path / path), "old_string": "a", "new_string": text}
        return self.tool("PreToolUse", "Edit", edit, **fields)

    def ran(self, command, status=0, output="", **fields):
        if status:
            error = f"Exit code {status}\n{output}"
            return self.tool("PostToolUseFailure", "Bash", {"command": command}, error=error, **fields)
        return self.tool("PostToolUse", "Bash", {"command": command}, tool_response={"stdout": output}, **fields)

    def edited(self, path):
        return self.tool("PostToolUse", "Edit", {"file_path": str(self.path / path), "new_string": "b"})

    def stop(self, answer="Done."):
        return self.fire("Stop", stop_hook_active=False, last_assistant_message=answer)

    def end(self):
        return self.fire("SessionEnd", reason="other")
