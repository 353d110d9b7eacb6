"""A dry run of one prompt through the hook's, the offline extractor's and the gate's own code."""

from pydantic import BaseModel

from superlearn.knowledge.confidence import confidence
from superlearn.knowledge.gate import prepare
from superlearn.knowledge.wording.describe import objection
from superlearn.live.observe import ANSWER_LIMIT, typed_words
from superlearn.live.redact import redact
from superlearn.live.signals import detect
from superlearn.live.text import digest, whole_characters
from superlearn.summarizer import offline
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.records import Record


class Learning(BaseModel):
    trigger: str
    action: str
    why: str
    confidence: float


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
        prompt=Record(ts="1970-01-01", event="user:prompt", ref=digest(words), text=words),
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
        if candidate and not dropped:
            texts = candidate.model_dump(include={"trigger", "action", "why"})
            explanation.learnings.append(Learning(**texts, confidence=confidence([candidate.evidence])))
    return explanation
