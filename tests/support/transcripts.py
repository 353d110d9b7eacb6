"""Writes transcripts as the client does."""

import datetime
import json
import uuid

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.live.clients.claude_files import slug_of


class PastSession:
    def __init__(self, folder, start="2026-03-02T10:00:00", prompt_ids=True, session=None):
        self.folder, self.id, self.rows = folder, session or str(uuid.uuid4()), []
        self._at, self._prompt_ids = datetime.datetime.fromisoformat(start), prompt_ids

    def row(self, kind, content=None, **fields):
        self._at += datetime.timedelta(seconds=20)
        where = {"cwd": str(self.folder), "sessionId": self.id, "gitBranch": "main"}
        when = {"uuid": str(uuid.uuid4()), "timestamp": f"{self._at.isoformat()}Z"}
        message = {"message": {"role": kind, "content": content}} if kind in ("user", "assistant") else {}
        self.rows.append({"type": kind, **(message or {"content": content}), **where, **when, **fields})
        return self

    def say(self, text, **fields):
        return self.row("user", text, **({"promptId": str(uuid.uuid4())} if self._prompt_ids else {}) | fields)

    def answer(self, text="Done."):
        return self.row("assistant", [{"type": "text", "text": text}])

    def call(self, tool, arguments, output, is_error=False):
        name = f"toolu_{uuid.uuid4().hex}"
        self.row("assistant", [{"type": "tool_use", "id": name, "name": tool, "input": arguments}])
        return self.row("user", [{"type": "tool_result", "tool_use_id": name, "content": output, "is_error": is_error}])

    def ran(self, command, error=None, output=""):
        return self.call("Bash", {"command": command}, f"Exit code 1\n{error}" if error else output, bool(error))

    def forked(self):
        fork = PastSession(self.folder, self._at.isoformat(), self._prompt_ids)
        fork.rows = [row | {"sessionId": fork.id} for row in self.rows]
        return fork

    def save(self, encoding="utf-8", newline="\n"):
        path = CLAUDE.transcript_folder() / slug_of(self.folder) / f"{self.id}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in self.rows), encoding=encoding, newline=newline)
        return path
