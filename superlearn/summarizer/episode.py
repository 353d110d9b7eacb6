"""The small pieces of a session that an extractor reads."""

from pydantic import BaseModel

from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Evidence, Kind
from superlearn.summarizer.records import Record

CALLS_KEPT = 8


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

    def attributed(self, candidate: Candidate) -> Candidate:
        """The candidate with when and where it was said, and the call that it answers."""
        prompt = self.prompt
        call = prompt if prompt.tool or not self.calls else self.calls[-1]
        origin = {"session": prompt.session, "branch": prompt.branch, "ts": prompt.ts}
        corrected = {} if candidate.corrected_target else {"corrected_tool": call.tool, "corrected_target": call.target}
        return candidate.model_copy(update=origin | corrected)


def prompt_episodes(records: list[Record]) -> list[PromptEpisode]:
    """One for each prompt among a single session's records."""
    strengths = {record.ref: record.strength for record in records if record.event == "learn:signal"}
    episodes: list[PromptEpisode] = []
    before, calls, answered = "", list[Record](), 0
    for record in records:
        if record.event == "user:prompt":
            strength = strengths.get(record.ref, "")
            episodes.append(PromptEpisode(prompt=record, strength=strength, before=before, calls=calls[-CALLS_KEPT:]))
            before, calls = "", []
        elif record.event == "tool:result" and not record.agent:
            calls.append(record)
        elif record.event == "agent:stop":
            before = record.text
            for episode in episodes[answered:]:
                episode.reply = record.text
            answered = len(episodes)
    return episodes
