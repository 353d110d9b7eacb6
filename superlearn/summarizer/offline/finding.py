"""What is made of a sentence, and the setting in which it is judged."""

from dataclasses import dataclass

from superlearn.knowledge.evidence import Kind
from superlearn.summarizer.offline.grammar import Language

NO_SHAPE = "has no shape of a rule"
ONE_OFF = "meant for this once"
POINTS = "points at something in the conversation"


@dataclass(frozen=True)
class Finding:
    """A rule when `kind` is set, and in any case the reason."""

    reason: str
    kind: Kind | None = None
    action: str = ""
    trigger: str = ""
    why: str = ""


@dataclass(frozen=True)
class Setting:
    """What the rest of the prompt says about a sentence."""

    language: Language
    objecting: bool = False  # it opens with "no"
    refusing: bool = False  # it was typed to refuse a tool call
    recording: bool = False  # it asks for something to be written down for later
    assigning: bool = False  # an earlier sentence sets a task
    length: int = 0
