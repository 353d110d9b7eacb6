"""Codex: sessions made of hook processes and a transcript, and the real client against a mock Responses API."""

import json
import os
import shutil
import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest

from superlearn.clients.codex.adapter import CODEX
from support import mock_api
from support.real_client import DUMMY_KEY, RealClient
from support.session import Reply, Session

NODE = shutil.which("node")  # npm's launcher needs it, and tests run without the user's PATH
CONFIG = """\
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.daemon_updates = false
features.remote_plugin = false

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_API_KEY"
"""


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


@dataclass
class CodexSession(Session):
    """`trigger` is what the transcript says began each turn."""

    trigger: str = "user"
    has_transcript: bool = True
    provider: str = "openai"

    @property
    def transcript(self):
        return Path.home() / ".codex/sessions/2026/12/25" / f"rollout-2026-12-25T16-11-00-{self.id}.jsonl"

    def write(self, row_type, /, **payload):
        if not self.transcript.exists():
            self.transcript.parent.mkdir(parents=True, exist_ok=True)
            self.transcript.touch()
            opening = {"source": "cli", "thread_source": "user", "model_provider": self.provider}
            self.write("session_meta", id=self.id, cwd=str(self.path), **opening)
        row = {"timestamp": "2026-12-25T16:11:02.378Z", "type": row_type, "payload": payload}
        with self.transcript.open("a") as file:
            print(json.dumps(row, separators=(",", ":")), file=file)

    def completed(self, **item):
        self.write("event_msg", type="item_completed", turn_id=self.turn, item=item)

    def command(self, event):
        return CODEX.hook_command(event)

    def send(self, event, stdin):
        command, environment = ["sh", "-c", self.command(event)], os.environ | self.environment
        run = subprocess.run(command, input=stdin, cwd=self.path, env=environment, capture_output=True, timeout=60)
        assert (run.returncode, run.stderr) == (0, b"")
        return Reply(json.loads(run.stdout or "{}"))

    def fire(self, event, **fields):
        payload = {"session_id": self.id, "cwd": str(self.path), "hook_event_name": event}
        payload["transcript_path"] = str(self.transcript) if self.has_transcript else None
        payload |= {} if event.startswith("Session") else {"turn_id": self.turn}
        return self.send(event, json.dumps(payload | fields).encode())

    def say(self, prompt):
        self.turn = str(uuid.uuid4())
        self.write("event_msg", type="task_started", turn_attribution={"turn_trigger": self.trigger}, turn_id=self.turn)
        reply = self.fire("UserPromptSubmit", prompt=prompt)
        self.completed(type="UserMessage", id=uuid.uuid4().hex, content=[{"type": "text", "text": prompt}])
        return reply

    def about_to_patch(self, *lines):
        return self.tool("PreToolUse", "apply_patch", {"command": patch(*lines)})

    def patched(self, *lines):
        return self.tool("PostToolUse", "apply_patch", {"command": patch(*lines)}, tool_response="Exit code: 0\n")

    def record_command(self, command, status=0, output=""):
        item = {"type": "CommandExecution", "id": f"exec-{uuid.uuid4()}", "command": ["/bin/bash", "-lc", command]}
        item |= {"cwd": self.path.as_uri(), "status": "failed" if status else "completed"}
        self.completed(**item, aggregated_output=output, exit_code=status)
        return item["id"]

    def ran(self, command, status=0, output="", id=""):
        id = id or self.record_command(command, status, output)
        return self.tool("PostToolUse", "Bash", {"command": command}, tool_response=output, tool_use_id=id)


def shell(command):
    return {"tool": "exec_command", "input": {"cmd": command}}


def output_item(reply):
    if "text" in reply:
        content = [{"type": "output_text", "text": reply["text"]}]
        return {"type": "message", "role": "assistant", "id": f"msg_{uuid.uuid4().hex}", "content": content}
    call = {"call_id": f"call_{uuid.uuid4().hex[:24]}", "name": reply["tool"]}
    if isinstance(reply["input"], str):
        return call | {"type": "custom_tool_call", "input": reply["input"]}
    return call | {"type": "function_call", "arguments": json.dumps(reply["input"])}


class ResponsesHandler(mock_api.Handler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if self.path != "/v1/responses":
            return self.refuse(404)
        body |= {"system": body.get("instructions"), "messages": body["input"], "tools": [{"name": "exec"}]}
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.reply_to(mock_api.Request(self.path, headers, body))
        if "status" in reply:
            return self.refuse(reply["status"])
        usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
        response = {"id": f"resp_{uuid.uuid4().hex}", "usage": usage}
        events = [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": output_item(reply)},
            {"type": "response.completed", "response": response},
        ]
        text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
        return self.send(200, text, "text/event-stream")

    def do_CONNECT(self):
        self.refuse(403)


class RealCodex(RealClient):
    @property
    def environment(self):
        """The mock is also its proxy, and refuses whatever is meant for another host."""
        kept = {name: value for name, value in super().environment.items() if name.startswith(("HOME", "TMP", "XDG"))}
        return kept | {
            "PATH": f"{self.home / 'bin'}:/usr/bin:/bin:{os.path.dirname(NODE)}",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "MOCK_API_KEY": DUMMY_KEY,
            "SUPERLEARN_EXTRACTOR": "offline",
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), self.api.url),
            "NO_PROXY": "127.0.0.1",
        }

    def configure(self, *lines):
        with (self.home / ".codex/config.toml").open("a") as file:
            print("", *lines, sep="\n", file=file)

    def work(self, prompt, *replies, **options):
        """With no sandbox, since containers often can't make one. Every command is the test's own."""
        return self.run("exec", "--sandbox", "danger-full-access", prompt, replies=replies, **options)

    def hooks(self):
        calls = [
            {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "0"}}},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(self.workspace.path)]}},
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen([self.binary, "app-server"], env=self.environment, **pipes) as server:
            print(*map(json.dumps, calls), sep="\n", file=server.stdin, flush=True)
            answer = next(message for message in map(json.loads, server.stdout) if message.get("id") == 2)
        return answer["result"]["data"][0]["hooks"]

    def trust(self):
        """Records what the client does when a user trusts the folder and then every hook."""
        self.configure(f"[projects.{json.dumps(str(self.workspace.path))}]", 'trust_level = "trusted"')
        for hook in self.hooks():
            hashes = zip(("trusted_hash", "trusted_content_hash"), hook["currentHash"].split("/"), strict=False)
            self.configure(f"[hooks.state.{json.dumps(hook['key'])}]", *(f'{key} = "{text}"' for key, text in hashes))

    def transcripts(self):
        return sorted((self.home / ".codex/sessions").rglob("*.jsonl"))


@pytest.fixture
def real_codex(home, workspace):
    binary = os.environ.get("CODEX_TEST_BINARY")
    if not binary or not NODE:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CODEX_TEST_BINARY doesn't name a Codex client")
    with mock_api.MockAPI() as api:
        api.RequestHandlerClass = ResponsesHandler
        workspace.write(home / ".codex/config.toml", CONFIG.format(url=api.url))
        workspace.write(home / ".profile", 'PATH="$HOME/bin:$PATH"\n')  # commands run in a login shell
        yield RealCodex(binary, home, workspace, api)
