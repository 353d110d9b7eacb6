"""One module for each coding agent: payloads in, replies out. All else knows an agent only as a `Client`."""

from __future__ import annotations

NAMES = ("claude", "codex", "gemini")
SHELL_VARIABLES = ("CLAUDECODE", "CODEX_SESSION_ID", "GEMINI_CLI")  # one is set for any command that an agent runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from superlearn.live.base.event import Event, Reply
    from superlearn.live.base.store import Store

    class Client(Protocol):
        NAME: str
        CAN_ASK: bool  # whether it can put a call to the user

        def sender_of(self, payload: object) -> str:
            """Which client sent this to a hook that was installed for this one. Empty for any other program."""

        def event_from(self, kind: str, payload: object) -> Event | None:
            """None for a payload that can't be read safely."""

        def fits(self, context: str) -> bool:
            """Whether this much text reaches the agent whole."""

        def render(self, event: Event, reply: Reply) -> str: ...

        def settings_files(self, store: Store) -> list[str]:
            """Those from which it takes hooks and plugins here."""

        def trusts(self, path: str, event: str, group: int, place: int) -> bool:
            """Whether the user has let it run this hook of a settings file."""


def client_named(name: str) -> Client:
    """Only the one that is asked for is imported. The commands that 0.1.0 installed name none."""
    client: Client = __import__(f"{__name__}.{name if name in NAMES else NAMES[0]}", fromlist=["NAME"])
    return client
