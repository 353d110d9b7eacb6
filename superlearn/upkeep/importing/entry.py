"""What a reader yields."""

import datetime
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from superlearn.live.base.text import digest
from superlearn.memory.gate import TEXT_LIMIT
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import earned
from superlearn.pages.dates import parse_date
from superlearn.pages.evidence import Evidence
from superlearn.pages.files import plain_text
from superlearn.pages.page import Page
from superlearn.pages.page_reader import parse_confidence


@dataclass
class ImportedLesson:
    candidate: Candidate
    reinforcements: int = 0
    keys: dict[str, Any] = field(default_factory=dict)  # more fields for a new page, such as `status`


@dataclass
class WholePage:
    """From superlearn's own export."""

    page: Page
    text: str


@dataclass
class Followed:
    """An instruction file of this project, or a folder of them."""

    name: str


@dataclass
class PassedOver:
    """Passages that are no rule by themselves."""

    count: int


@dataclass
class BadRow:
    path: Path
    line: int
    cause: str

    @classmethod
    def of(cls, path: Path, line: int, error: Exception) -> "BadRow":
        if isinstance(error, ValidationError):
            problem = error.errors()[0]
            return cls(path, line, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}")
        return cls(path, line, str(error).removeprefix(f"{path}: "))

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}"


Entry = ImportedLesson | WholePage | Followed | PassedOver | BadRow


def candidate_from(
    path: Path,
    action: object,
    source: str,
    *,
    claimed: object = None,
    events: object = 1,
    when: object = None,
    **fields: Any,
) -> Candidate:
    """The ref comes from the content, so that importing a store again, from anywhere, adds nothing."""
    if not isinstance(action, str) or not action.strip():
        raise ValueError("has no text to learn")
    if len(action) > TEXT_LIMIT:
        raise ValueError(f"is over {TEXT_LIMIT:,} characters, which is a document and not a lesson")
    action = plain_text(action)
    count = max(int(str(events)), 1) if str(events).isdecimal() and len(str(events)) < 9 else 1
    worth = earned(source, None if claimed in (None, "") else parse_confidence(claimed), count)
    stated_date = parse_date(when)
    date = stated_date or datetime.date.fromtimestamp(path.stat().st_mtime)
    ref = digest("import", source, " ".join(action.split()), str(stated_date), str(fields.pop("identity", "")))
    evidence = Evidence(date=date, kind="import", ref=ref, quote=f"from {path.name}", worth=worth, count=count)
    given = {name: value for name, value in fields.items() if value}
    return Candidate.model_validate(
        {**given, "action": action, "source": source, "evidence": evidence, "ts": str(date)}
    )
