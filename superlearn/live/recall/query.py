"""What recall is asked, and what it answers."""

from __future__ import annotations

from superlearn.live.base.cache import Card


class Query:
    """One moment in a session.

    `kind` is "prompt", "command", "file" (`text` is the path, `written` the new text) or "error" (`text` is the output
    of `command`). `dir` is the working directory. Paths go from the worktree's top.
    """

    def __init__(
        self,
        kind: str,
        text: str,
        *,
        tool: str = "",
        command: str = "",
        written: str = "",
        dir: str = "",
        branch: str = "",
        agent: str = "",
    ) -> None:
        self.kind, self.text = kind, text
        self.tool, self.command, self.written = tool, command, written
        self.dir, self.branch, self.agent = dir, branch, agent


class Match:
    """A page that fits. Its score is 1 or more."""

    def __init__(self, card: Card, score: float, reason: str) -> None:
        self.card, self.score, self.reason = card, score, reason
