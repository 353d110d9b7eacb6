"""What goes into the gate, and what comes out."""

from typing import Literal

from pydantic import BaseModel

from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Lesson

Relation = Literal["new", "supports", "contradicts", "supersedes", "narrows", "withdraws"]
Outcome = Literal["save", "improve", "absorb", "drop", "narrow", "withdraw"]
OFFLINE, UNDO = "offline", "undo"  # as the author of a verdict


class Candidate(Lesson):
    """A lesson with the one event that backs it. The gate fills in what is left empty, such as trigger and tags."""

    evidence: Evidence
    topic: str = ""  # a name to use if this becomes a new page
    relation: Relation | None = None  # the proposer's claim about `target`; without one the gate decides
    target: str = ""
    promoted_to: str = ""
    everywhere: bool = False  # it was said of all the user's projects
    session: str = ""
    branch: str = ""
    ts: str = ""  # when it happened, ISO UTC; orders the events of one day
    corrected_target: str = ""  # of the call that the user was reacting to


class Verdict(BaseModel):
    """The gate's recorded decision on one candidate."""

    key: str = ""  # the same for the same candidate from the same author
    outcome: Outcome
    reason: str
    ref: str
    action: str
    topic: str = ""  # the page that was made or changed
    wrote: str = ""  # the `wording_digest` of a new page
    superseded: list[str] = []
    covered_by: str = ""  # the document that already states the rule, as `path#line-hash`
    corrected: str = ""  # the call that the user was reacting to
    everywhere: bool = False
    kind: str = ""  # of the evidence
    session: str = ""
    branch: str = ""
    ts: str = ""
    author: str = ""  # who proposed it: offline, claude, api, learn, import…
