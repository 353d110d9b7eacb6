"""A lesson, and the page that holds one."""

import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from superlearn.live.base.text import digest
from superlearn.pages.checks import Check
from superlearn.pages.evidence import Evidence

Shelf = Literal["project", "team", "personal"]
Status = Literal["active", "needs-review", "deprecated"]
GuardMode = Literal["off", "remind", "block"]
Source = Literal["user-stated", "observed", "inferred"]

TYPES = ("pattern", "pitfall", "preference", "quirk", "operational", "context", "decision", "reference", "workflow")
DOMAINS = (
    *("code-style", "testing", "git", "debugging", "workflow"),
    *("tooling", "architecture", "performance", "security", "domain"),
)


def _as_list(value: object) -> object:
    """People write one item, or `a, b`, where a list belongs. A comma inside braces is part of a glob."""
    if isinstance(value, str):
        value = [value] if "{" in value else value.split(",")
    if isinstance(value, list | tuple) and not any(isinstance(item, list | dict) for item in value):
        return list(dict.fromkeys(filter(None, (str(item).strip() for item in value if item is not None))))
    return value or []


Words = Annotated[list[str], BeforeValidator(_as_list)]
Phrases = Annotated[list[str], BeforeValidator(lambda value: _as_list([value] if isinstance(value, str) else value))]


class Only(BaseModel):
    """Where a lesson holds at all."""

    dir: Words = []
    branch: Words = []
    agent: Literal["", "main"] = ""


class Avoid(BaseModel):
    """The calls that break a lesson."""

    commands: Words = []
    tools: Words = []
    files: Words = []
    read: Words = []
    text: Phrases = []

    def __bool__(self) -> bool:
        return any((self.commands, self.tools, self.files, self.read, self.text))


class Lesson(BaseModel):
    """What to do and when: the part of a page that an extractor or a person proposes."""

    action: str
    trigger: str = ""
    why: str = ""
    tags: Words = []
    type: str = ""  # one of TYPES, or a person's own word
    domain: str = ""
    source: str = ""
    files: Words = []
    commands: Words = []
    errors: Phrases = []
    cues: Words = []
    only: Only = Field(default_factory=Only)
    avoid: Avoid = Field(default_factory=Avoid)

    def only_for_ban_of(self, other: "Lesson") -> Only:
        """Where this holds once it takes `other`'s ban, which may be for some branches alone."""
        return self.only.model_copy(update={"branch": other.only.branch or self.only.branch})

    def wording_digest(self) -> str:
        return digest(self.model_dump_json(include=set(Lesson.model_fields)))


class Page(Lesson):
    """A page as it was read. To change one, pass a changed copy to `Memory.save`."""

    model_config = ConfigDict(frozen=True)

    topic: str
    shelf: Shelf
    path: Path
    confidence: float
    evidence_count: int
    last_seen: datetime.date
    evidence: list[Evidence] = []
    status: Status = "active"
    supersedes: str = ""
    superseded_by: str = ""
    checks: list[Check] = []
    flaws: list[str] = []  # what is wrong with the entries of `checks` that are left out
    guard: GuardMode | None = None
    promoted_to: str = ""
    follows: Words = []  # the keys of the parts of that file which state it; it holds only while one of them is there
    extra_keys: dict[str, Any] = {}
    extra_sections: dict[str, str] = {}  # by heading, such as Anti-patterns

    def with_(self, **changes: object) -> "Page":
        return self.model_copy(update=changes)

    @property
    def reinforcements(self) -> int:
        return sum(item.count for item in self.evidence if item.kind == "reinforced")

    def header(self) -> dict[str, Any]:
        """The page's header: four keys always, and the others where they say something."""
        always = {"confidence": self.confidence, "evidence": self.evidence_count, "last_seen": self.last_seen}
        optional = self.model_dump(include=set(OPTIONAL_KEYS), exclude_defaults=True)
        optional["checks"] = [check.as_written() for check in self.checks]
        ours = {key: optional[key] for key in OPTIONAL_KEYS if optional.get(key)}
        return {**always, "tags": self.tags, **ours, **self.extra_keys}


OPTIONAL_KEYS = (
    *("type", "domain", "source", "status", "supersedes", "superseded_by"),
    *("files", "commands", "errors", "cues", "only", "avoid", "checks", "guard", "promoted_to", "follows"),
)
