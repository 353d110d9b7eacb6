"""The small pieces of a session that an extractor reads."""

from pydantic import BaseModel

from superlearn.knowledge.evidence import Evidence, Kind
from superlearn.summarizer.records import Record


class PromptEpisode(BaseModel):
    """Something that the user typed, with what surrounded it."""

    prompt: Record
    strength: str = ""  # the hook's signal: strong, weak or none
    before: str = ""  # the end of the agent's previous answer
    calls: list[Record] = []  # the agent's last tool calls before the prompt, oldest first
    reply: str = ""  # the end of the agent's answer to it, once there is one

    def evidence(self, kind: Kind, quote: str) -> Evidence:
        """Whatever a script says stays tentative."""
        kind = "signal" if self.prompt.unattended else kind
        return Evidence(date=self.prompt.date, kind=kind, ref=self.prompt.ref, quote=quote)
