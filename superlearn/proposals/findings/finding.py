"""One row of the review log, in either version."""

import datetime
import hashlib
import re
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line, whole_characters
from superlearn.pages.dates import parse_date

Severity = Literal["critical", "high", "medium", "low", "info"]
Action = Literal["fixed", "dismissed", "covered", "wont-fix"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
ACTIONS: tuple[Action, ...] = get_args(Action)
DIMENSIONS = ("security", "architecture", "quality", "performance", "other")
TEXT_LIMIT = 2000
CATEGORY_LIMIT = 120


@lru_cache(maxsize=1 << 14)
def category_hash(category: str) -> str:
    return hashlib.sha256(category.lower().encode("utf-8", "replace")).hexdigest()[:16]


@lru_cache(maxsize=1 << 12)
def _date(text: str) -> datetime.date:
    if date := parse_date(text):
        return date
    raise ValueError(f"{text!r} is not a clear date; write YYYY-MM-DD")


def _line_number(value: object) -> object:
    """A range such as `12-15` counts from its start, and `n/a` means the whole file."""
    if isinstance(value, int):
        return value
    match = re.match(r" *L?([0-9]{1,9})", str(value).replace(",", ""))
    return match[1] if match else 0


_Date = Annotated[datetime.date, BeforeValidator(lambda value: _date(str(value)[:40]))]
_WORDS = ("severity", "dimension", "type", "disposition", "action")


class Finding(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    type: Literal["finding", "resolution"] = "finding"
    date: _Date
    project: str = ""
    skill: str = ""
    run_id: str = ""
    finding_id: str = ""
    dimension: str = "other"
    severity: Severity = "medium"
    category: str = Field(min_length=1, max_length=CATEGORY_LIMIT)
    file: str = ""
    line: Annotated[int, BeforeValidator(_line_number)] = Field(0, ge=0, lt=1 << 31)
    message: str = ""
    disposition: Literal["confirmed", "dismissed"] = "confirmed"
    dismiss_reason: str = ""
    fix_proposed: str = ""
    agent: str = ""
    check_id: str = ""
    evidence: str = ""
    whitelisted: bool = False
    action: Action | None = None
    resolves: str = ""
    fix_commit: str = ""
    covered_by: str = ""
    note: str = ""
    processed_date: _Date | None = None  # stamped when the row moves to the archive

    @model_validator(mode="before")
    @classmethod
    def _as_version_2(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError("is not a JSON object")
        row = {key.strip().lower().replace("-", "_"): value for key, value in given.items() if value not in (None, "")}
        row |= {key: str(row[key]).strip().lower() for key in _WORDS if key in row}
        if str(row.get("schema", 1)) not in ("1", "2", "1.0", "2.0"):
            raise ValueError("its schema is neither 1 nor 2")
        if "category" in row:
            row["category"] = "-".join(str(row["category"]).lower().split())
        row["file"] = str(row.get("file", "")).replace("\\", "/").removeprefix("./")
        fixed = str(row.get("message")).lstrip()[:6].upper() == "FIXED:" or str(row.get("skill")).endswith("-fix")
        if "action" in row or row.get("type") == "resolution" or ("type" not in row and fixed):
            row |= {"type": "resolution", "action": row.get("action", "fixed")}
        return row

    @property
    def is_dismissal(self) -> bool:
        return self.whitelisted or self.disposition == "dismissed"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    @cached_property
    def key(self) -> str:
        """The same for a row in the log and its copy in the archive."""
        event = (str(self.date), self.run_id, self.finding_id, str(self.action), self.resolves, self.disposition)
        return digest(*event, self.category, self.place, self.message)

    def row(self) -> dict[str, Any]:
        """The version 2 row, without secrets."""
        always = ["type", "date", "project", "skill", "run_id", "dimension", "severity", "file", "line", "message"]
        always += ["disposition"] * (self.type == "finding")
        values = self.model_dump(mode="json", include=set(always)) | self.model_dump(mode="json", exclude_defaults=True)
        for key in values.keys() & {"message", "fix_proposed", "evidence", "dismiss_reason", "note"}:
            values[key] = redact(values[key], TEXT_LIMIT)
        identity = {"finding_id": self.finding_id or self.key, "category_hash": category_hash(self.category)}
        return {"schema": 2, **values, **identity}


def new_finding(**fields: object) -> Finding:
    whole = {key: whole_characters(value) if isinstance(value, str) else value for key, value in fields.items()}
    return Finding.model_validate({"type": "finding", **whole, "file": one_line(str(whole.get("file", "")), 1000)})


def first_problem(error: ValueError) -> str:
    """A validation error in one line."""
    if not isinstance(error, ValidationError):
        return str(error)
    problem = error.errors()[0]
    return ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
