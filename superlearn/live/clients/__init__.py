"""One module for each coding agent: payloads in, replies out. All else knows an agent only as a `Client`."""

from __future__ import annotations

NAMES = ("claude", "codex", "gemini")
SHELL_VARIABLES = ("CLAUDECODE", "CODEX_SESSION_ID", "GEMINI_CLI")  # one is set for any command that an agent runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from superlearn.live.base.event import Event, Reply

    class Client(Protocol):
        NAME: str
        CAN_ASK: bool  # whether it can put a call to the user

        def event_from(self, kind: str, payload: object) -> Event | None:
            """None for a payload that is not this client's, or that can't be read safely."""

        def fits(self, context: str) -> bool:
            """Whether this much text reaches the agent whole."""

        def render(self, event: Event, reply: Reply) -> str: ...

        def hears_every_result(self) -> bool:
            """False where an older install registered its hooks for shell commands and edits alone."""


def client_named(name: str) -> Client:
    """Only the one that is asked for is imported. The commands that 0.1.0 installed name none."""
    client: Client = __import__(f"{__name__}.{name if name in NAMES else NAMES[0]}", fromlist=["NAME"])
    return client


def client_for(name: str, payload: object) -> Client | None:
    """Whoever sent `payload` to a hook that was installed for `name`. None if the hook should stay out of it."""
    client = client_named(name)
    if NAMES[0] != client.NAME:
        return client
    from superlearn.live.clients.claude import sender_of

    return client_named(sender) if (sender := sender_of(payload)) else None
