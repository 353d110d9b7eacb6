"""Gemini CLI: the real one against a mock of its API, and its hooks fired with recorded payloads."""

import contextlib
import json
import os
import select
import signal
import subprocess
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from superlearn.clients.gemini.adapter import GEMINI
from superlearn.live.base.trace import timestamp
from support.codex import NODE
from support.mock_api import Handler, MockAPI, Request
from support.real_client import DUMMY_KEY, RealClient
from support.session import Reply
from support.workspace import DATA

SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "model": {"name": "gemini-2.5-pro"},  # "auto" first asks a second model which one to use
    "tools": {"useRipgrep": False},
}


def shell(command):
    return {"tool": "run_shell_command", "input": {"command": command}}


class GeminiHandler(Handler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        if path.endswith(":countTokens"):
            return self.send(200, json.dumps({"totalTokens": len(json.dumps(body)) // 4}))
        tools = [each for tool in body.get("tools", []) for each in tool.get("functionDeclarations", [])]
        body |= {"system": body.get("systemInstruction"), "messages": body["contents"], "tools": tools}
        reply = self.server.reply_to(Request(path, {name.lower(): value for name, value in self.headers.items()}, body))
        if "status" in reply:
            return self.send(reply["status"], json.dumps({"error": {"code": reply["status"], "message": "mock"}}))
        part = (
            {"functionCall": {"name": reply["tool"], "args": reply["input"]}}
            if "tool" in reply
            else {"text": reply["text"]}
        )
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120, **reply.get("usage", {})}
        answer = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        text = json.dumps({"candidates": [answer], "usageMetadata": usage})
        return self.send(200, f"data: {text}\n\n", "text/event-stream") if "stream" in path else self.send(200, text)


class RealGemini(RealClient):
    @property
    def environment(self):
        common = {
            name: value for name, value in super().environment.items() if not name.startswith(("ANTHROPIC", "CLAUDE"))
        }
        # Without the relaunch, which only raises Node's memory limit, it starts sooner.
        return common | {
            "GEMINI_API_KEY": DUMMY_KEY,
            "GOOGLE_GEMINI_BASE_URL": self.api.url,
            "GEMINI_CLI_NO_RELAUNCH": "1",
        }

    def transcripts(self):
        return sorted(self.home.glob(".gemini/tmp/*/chats/**/*.jsonl"))

    @contextlib.contextmanager
    def terminal(self, *arguments, replies=()):
        """The client as a person meets it."""
        import pty
        import termios

        self.api.replies, self.api.requests = list(replies), []
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (50, 200))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        environment = self.environment | {"TERM": "xterm-256color", "NO_COLOR": "1"}
        command = [self.binary, *arguments]
        with subprocess.Popen(
            command, cwd=self.workspace.path, env=environment, start_new_session=True, **streams
        ) as client:
            try:
                yield Terminal(ours)
            finally:
                os.killpg(client.pid, signal.SIGKILL)
                os.close(ours)
                os.close(theirs)


@dataclass
class Terminal:
    descriptor: int
    screen: bytes = b""

    def wait_for(self, text):
        """Text shown since the last key was pressed."""
        deadline = time.monotonic() + 60
        while text.encode() not in self.screen:
            assert time.monotonic() < deadline, self.screen[-4000:].decode(errors="replace")
            self._read(0.1)

    def press(self, keys):
        while self._read(0.15):  # keys that come close together count as a paste
            pass
        self.screen = b""
        os.write(self.descriptor, keys.encode())

    def enter(self, line):
        self.press(line)
        self.wait_for(line[-12:])
        self.press("\r")

    def _read(self, seconds):
        if is_ready := bool(select.select([self.descriptor], [], [], seconds)[0]):
            self.screen += os.read(self.descriptor, 1 << 16)
        return is_ready and len(self.screen) < 1 << 16


@pytest.fixture
def real_gemini(home, workspace):
    """In a folder that the user has trusted."""
    if not (binary := os.environ.get("GEMINI_TEST_BINARY")) or not NODE:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("GEMINI_TEST_BINARY doesn't name a Gemini CLI")
    workspace.write(home / ".gemini/settings.json", json.dumps(SETTINGS))
    workspace.write(home / ".gemini/trustedFolders.json", json.dumps({str(workspace.path): "TRUST_FOLDER"}))
    (home / "bin").mkdir(exist_ok=True)
    (home / "bin/node").symlink_to(NODE)
    with MockAPI() as api:
        api.RequestHandlerClass = GeminiHandler
        yield RealGemini(binary, home, workspace, api)


class GeminiReply(Reply):
    @property
    def decision(self):
        return self.output.get("decision")

    @property
    def reason(self):
        return self.output.get("reason", "")


@dataclass
class GeminiSession:
    path: Path
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def transcript(self):
        folder = Path.home() / ".gemini/tmp/app/chats"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"session-{self.id[:8]}.jsonl"

    def write_row(self, **row):
        with self.transcript.open("a") as file:
            file.write(json.dumps(row, separators=(",", ":")) + "\n")

    def log(self, line, seconds_ago=0):
        """What the input box does with a typed line."""
        file = self.transcript.parent.parent / "logs.json"
        entry = {"sessionId": self.id, "messageId": 0, "type": "user", "message": line}
        entries = [
            *(json.loads(file.read_text()) if file.exists() else []),
            entry | {"timestamp": timestamp(time.time() - seconds_ago)},
        ]
        file.write_text(json.dumps(entries, indent=2, ensure_ascii=False))

    def fire(self, recorded, **fields):
        payload = json.loads((DATA / "gemini/payloads" / f"{recorded}.json").read_text())
        payload |= {"session_id": self.id, "cwd": str(self.path), "transcript_path": str(self.transcript), **fields}
        command, stdin = ["sh", "-c", GEMINI.hook_command(payload["hook_event_name"])], json.dumps(payload).encode()
        run = subprocess.run(
            command, input=stdin, cwd=self.path, capture_output=True, timeout=60, start_new_session=True
        )
        assert (run.returncode, run.stderr) == (0, b"")
        return GeminiReply(json.loads(run.stdout) if run.stdout else {})

    def say(self, line, sent=None):
        self.log(line)
        return self.fire("BeforeAgent", prompt=sent or line)

    def about_to_run(self, command, **arguments):
        return self.fire("BeforeTool.shell", tool_input={"command": command, **arguments})

    def ran(self, command, status=0, output="(empty)"):
        lines = [f"Output: {output}", *[f"Exit Code: {status}"] * bool(status), "Process Group PGID: 7"]
        response = {"llmContent": "\n".join(["<untrusted_context>", *lines, "</untrusted_context>"])}
        return self.fire("AfterTool.shell", tool_input={"command": command}, tool_response=response)
