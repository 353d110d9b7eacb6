"""What happened in a session, in our own terms. Hook payloads and transcripts both become these."""

from __future__ import annotations

SHELL_TOOLS = ("Bash",)
EDIT_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
AGENT_TOOLS = ("Agent", "Task")


class Call:
    """One tool call, and its outcome once it has one."""

    def __init__(self, tool: str, id: str, *, command: str = "", path: str = "", text: str = "", old_text: str = ""):
        self.tool = tool
        self.id = id
        self.command = command
        self.path = path
        self.text = text  # what an edit writes, or a subagent's task
        self.old_text = old_text  # what an edit replaces
        self.agent_type = ""
        self.failed = False
        self.unfinished = False  # interrupted, or still running in the background
        self.exit = 0
        self.output = ""
        self.refusal = ""  # the words that the user typed when refusing it


class Event:
    """`name` is a Claude Code hook event name, and `at` is in seconds since the epoch."""

    def __init__(self, name: str, session: str, cwd: str, at: float) -> None:
        self.name = name
        self.session = session
        self.cwd = cwd
        self.at = at
        self.turn = ""  # the id that ties one turn's events together
        self.agent = ""  # a subagent's id; empty for the main agent
        self.agent_type = ""
        self.attended = True
        self.source = ""  # why a session started, ended or was compacted
        self.text = ""  # the prompt, or the agent's answer
        self.calls: list[Call] = []
