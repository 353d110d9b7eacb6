"""A proposal, and the lead that it is drafted from."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from superlearn.proposals.edit import Edit

Item = dict[str, Any]  # one piece of evidence: a `message`, and a `file` or a `topic`


@dataclass(frozen=True)
class Wording:
    """The one sentence of a draft that a model may improve, and the edit that another sentence would give."""

    purpose: str
    text: str
    edit: Callable[[str], Edit]


@dataclass(frozen=True)
class Proposal:
    cluster_id: str
    class_: str
    kind: str  # of change, such as rule, check or skill
    pattern: str
    evidence: list[Item]
    rationale: str
    edits: list[Edit]
    expected_effect: str
    weight: int = 1  # the amount of evidence, which a rejection records
    wording: Wording | None = None
    findings: list[str] = field(default_factory=list)  # keys of the rows that a decision archives
    promotes: str = ""  # the topic whose `promoted_to` a yes sets
    pending_line: str = ""  # the line of pending-doc-updates.md that a decision removes

    @property
    def target_file(self) -> str:
        return self.edits[0].file.name

    @property
    def proposed_diff(self) -> str:
        return "".join(edit.patch() for edit in self.edits)

    @property
    def preview(self) -> str:
        """The same change for a person to read."""
        return "".join(edit.preview() for edit in self.edits)

    def as_json(self) -> dict[str, Any]:
        names = ("kind", "pattern", "evidence", "rationale", "target_file", "proposed_diff", "expected_effect")
        return {"cluster_id": self.cluster_id, "class": self.class_, **{name: getattr(self, name) for name in names}}


@dataclass(frozen=True)
class Lead:
    """Enough to tell whether a matter is decided, without the cost of drafting. A draft may find nothing to change."""

    cluster_id: str
    class_: str
    draft: Callable[[], Proposal | None]
    weight: int = 1
    dates: Sequence[datetime.date] = ()  # of its evidence
    may_return: bool = False  # after a yes
