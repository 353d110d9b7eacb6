"""One run of a hook: what came in, and the reply being put together."""

from __future__ import annotations

from superlearn.live.base import notices, trace
from superlearn.live.base.event import Event, Reply
from superlearn.live.base.settings import Settings
from superlearn.live.base.store import Store
from superlearn.live.base.text import printable
from superlearn.live.base.trace import Record, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from superlearn.live.clients import Client


class Hook:
    def __init__(self, client: Client, event: Event, store: Store) -> None:
        self.client = client
        self.event = event
        self.store = store
        self.settings = Settings(store)
        self.learning = self.settings.mode == "on" and not notices.is_posted(store, notices.TRACKED)
        self.reply = Reply()

    def observe(self) -> None:
        """Record the event itself."""
        if self.learning:
            from superlearn.live.capture.observe import records_for

            self.append(records_for(self.event, self.store))

    def trace(self, name: str, ref: str = "", **fields: object) -> None:
        """Record something that superlearn did."""
        self.append([record(self.event, name, ref, **fields)])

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
        fits = self.event.is_heard and self.client.fits("\n\n".join([*self.reply.context, text]))
        if text and fits:
            self.reply.context.append(text)
        return fits

    def tell_user(self, text: str, *, even_if_quiet: bool = False) -> None:
        if even_if_quiet or not self.settings.quiet:
            self.reply.notices.append(f"superlearn: {text}")

    def tell_news(self) -> None:
        """What background work has left for the user, if anyone is there to read it."""
        for text in notices.take_news(self.store) if self.event.attended else ():
            self.tell_user(text, even_if_quiet=True)

    def decide(self, decision: str, reason: str) -> None:
        self.reply.decision, self.reply.reason = decision, reason
