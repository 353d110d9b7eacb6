"""A dry run of one prompt through the hook's, the offline extractor's and the gate's own code."""

import time

from pydantic import BaseModel, Field

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, whole_characters
from superlearn.live.base.trace import timestamp
from superlearn.live.capture.observe import ANSWER_LIMIT, typed_words
from superlearn.live.capture.signals import detect
from superlearn.memory.describe import objection
from superlearn.memory.editing import Memory
from superlearn.memory.gate import admit, prepare
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import confidence
from superlearn.pages.records import Record
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode


class Learning(BaseModel):
    trigger: str
    action: str
    why: str
    confidence: float
    candidate: Candidate = Field(exclude=True)  # as it would reach a project's gate


class Judged(BaseModel):
    text: str
    taken: bool
    reason: str


class Explanation(BaseModel):
    signal: str = ""
    learnings: list[Learning] = []
    sentences: list[Judged] = []


def explain(prompt: str, before: str = "") -> Explanation:
    """What `prompt` would teach a project that has no pages or documents yet."""
    words = typed_words(whole_characters(prompt))
    explanation = Explanation(signal=detect(words))
    episode = PromptEpisode(
        prompt=Record(ts=timestamp(time.time()), event="user:prompt", ref=digest(words), text=words),
        strength=explanation.signal,
        before=redact(whole_characters(before), 4 * ANSWER_LIMIT)[-ANSWER_LIMIT:].strip(),
    )
    for reading in offline.read(episode):
        candidate = prepare(reading.candidate) if reading.candidate else None
        dropped = objection(candidate) if candidate else ""
        reason = f"{reading.reason}, but the gate drops it: {dropped}" if dropped else reading.reason
        explanation.sentences.append(
            Judged(text=reading.sentence, taken=bool(candidate and not dropped), reason=reason)
        )
        if reading.candidate and candidate and not dropped:
            texts = candidate.model_dump(include={"trigger", "action", "why"})
            level, said = confidence([candidate.evidence]), episode.attributed(reading.candidate)
            explanation.learnings.append(Learning(**texts, confidence=level, candidate=said))
    return explanation


def what_differs(memory: Memory, learning: Learning) -> str:
    """How a project's pages, documents and settings change the outcome, if they do. Give it a scratch copy."""
    verdict = admit(memory, offline.weighed(memory, learning.candidate))
    if not verdict:
        return ""
    if not verdict.topic:
        return f"it gets no page, because {verdict.reason}"
    page = memory.pages[verdict.topic]
    effects = {
        f"it counts as evidence for {page.topic}, which is then at {page.confidence:g}": verdict.outcome == "absorb",
        f"it replaces {', '.join(verdict.superseded)}": bool(verdict.superseded),
        f"{page.promoted_to} says so too": bool(page.promoted_to),
        "it waits for `superlearn review`": page.status == "needs-review",
    }
    return "; ".join(effect for effect, applies in effects.items() if applies)
