"""One run of a hook: what came in, and the reply being put together."""

from __future__ import annotations

from superlearn.live.base import fastjson, notices, trace
from superlearn.live.base.event import Event
from superlearn.live.base.settings import Settings
from superlearn.live.base.store import Store
from superlearn.live.base.text import printable
from superlearn.live.base.trace import Record
from superlearn.live.capture.observe import record, records_for

# The client swaps more than 10,000 UTF-16 units for a preview.
CONTEXT_LIMIT = 9500


class Hook:
    def __init__(self, event: Event, store: Store) -> None:
        self.event = event
        self.store = store
        self.settings = Settings(store)
        self.learning = self.settings.mode == "on" and not notices.is_posted(store, notices.TRACKED)
        self._for_agent: list[str] = []
        self._for_user: list[str] = []
        self._decision: dict[str, str] = {}

    def observe(self) -> None:
        """Record the event itself."""
        if self.learning:
            self.append(records_for(self.event, self.store))

    def trace(self, kind: str, ref: str = "", **fields: object) -> None:
        """Record something that superlearn did."""
        self.append([record(self.event, kind, ref, **fields)])

    def append(self, records: list[Record]) -> None:
        try:
            if self.learning:
                trace.append(self.store, records)
        except OSError as error:  # recall and guards go on without the trace
            from superlearn.live.base.log import log_error

            log_error(self.store, self.event.name, error)
            if any(record.get("strength") == "strong" for record in records):
                cause = f"{error.filename or self.store.trace}: {error.strerror}"
                self.tell_user(f"what you just said could not be recorded: {printable(cause)}", even_if_quiet=True)

    def tell_agent(self, text: str) -> bool:
        """False when it doesn't fit, since half a rule is worse than none."""
        fits = len("\n\n".join([*self._for_agent, text]).encode("utf-16", "replace")) // 2 <= CONTEXT_LIMIT
        if text and fits:
            self._for_agent.append(text)
        return fits

    def tell_user(self, text: str, *, even_if_quiet: bool = False) -> None:
        if even_if_quiet or not self.settings.quiet:
            self._for_user.append(f"superlearn: {text}")

    def object_to_call(self, decision: str, reason: str) -> None:
        self._decision = {"permissionDecision": decision, "permissionDecisionReason": reason}

    def reply(self) -> str:
        output: dict[str, object] = {}
        specific = self._decision | ({"additionalContext": "\n\n".join(self._for_agent)} if self._for_agent else {})
        if specific:
            output["hookSpecificOutput"] = {"hookEventName": self.event.name, **specific}
        if self._for_user:
            output["systemMessage"] = "\n".join(self._for_user)
        return fastjson.dumps(output) if output else ""
