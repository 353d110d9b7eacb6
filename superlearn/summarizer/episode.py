"""The small pieces of a session that an extractor reads."""

from pydantic import BaseModel

from superlearn.model import origins
from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Evidence, Kind
from superlearn.pages.records import Record

CALLS_KEPT = 8
PREVIOUS_KEPT = 400
OBJECTIONS = ("guard:denied", "guard:asked", "hold:asked")


class PromptEpisode(BaseModel):
    """Something that the user typed, with what surrounded it."""

    prompt: Record
    strength: str = ""  # the hook's signal: strong, weak or none
    at_stake: bool = False  # it may change a rule that exists
    previous: str = ""  # the start of the prompt before it
    stopped_by: list[str] = []  # the pages that objected to the agent since then
    before: str = ""  # the end of the agent's previous answer
    calls: list[Record] = []  # the agent's last tool calls before the prompt, oldest first
    reply: str = ""  # the end of the agent's answer to it, once there is one

    @property
    def origin(self) -> str:
        return origins.of_prompt(self.prompt)

    def evidence(self, kind: Kind, quote: str) -> Evidence:
        """Whatever a script says stays tentative."""
        kind = "signal" if self.prompt.unattended else kind
        return Evidence(date=self.prompt.date, kind=kind, ref=self.prompt.ref, quote=quote)

    def attributed(self, candidate: Candidate) -> Candidate:
        """The candidate with when and where it was said, and the call that it answers."""
        prompt = self.prompt
        call = prompt if prompt.tool or not self.calls else self.calls[-1]
        origin = {"session": prompt.session, "branch": prompt.branch, "ts": prompt.ts}
        corrected = {} if candidate.corrected_target else {"corrected_target": call.target}
        return candidate.model_copy(update=origin | corrected)


def prompt_episodes(records: list[Record]) -> list[PromptEpisode]:
    """One for each prompt among a single session's records."""
    signals = {record.ref: record for record in records if record.event == "learn:signal"}
    episodes: list[PromptEpisode] = []
    before, calls, objected, answered = "", list[Record](), set[str](), 0
    for record in records:
        if record.event == "user:prompt":
            episode = PromptEpisode(
                prompt=record, before=before, calls=calls[-CALLS_KEPT:], stopped_by=sorted(objected)
            )
            if signal := signals.get(record.ref):
                episode.strength, episode.at_stake = signal.strength, signal.stake or bool(objected)
                episode.previous = episodes[-1].prompt.text[:PREVIOUS_KEPT] if episodes and episode.at_stake else ""
            episodes.append(episode)
            before, calls, objected = "", [], set()
        elif record.event in OBJECTIONS:
            objected.update(record.topics)
        elif record.event == "tool:result" and not record.agent:
            calls.append(record)
        elif record.event == "agent:stop":
            before = record.text
            for episode in episodes[answered:]:
                episode.reply = record.text
            answered = len(episodes)
    return episodes
