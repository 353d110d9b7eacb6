"""The ledger of model calls: one file a month under the user's home, shared by all projects."""

import datetime
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from superlearn.live.base import files
from superlearn.live.base.text import printable
from superlearn.model.interface import HeldBackError, Usage
from superlearn.pages.config import Config
from superlearn.pages.files import locked
from superlearn.pages.project import Project

FOLDER = "spend"
_FILE_LIMIT = 64 << 20


class LedgerEntry(Usage):
    """A call is entered at its expected cost before it starts. A later line with the same `id` takes its place."""

    v: int = 1
    id: str = Field(default_factory=lambda: os.urandom(8).hex())
    ts: datetime.datetime
    project: str = ""
    extractor: str = ""
    outcome: Literal["started", "answered", "failed", "dropped"]
    dropped: int = 0  # prompts that no model will read


class Totals(BaseModel):
    calls: int
    failed: int
    tokens: int
    dollars: float
    dropped: int

    def share_of_cap(self, config: Config) -> float:
        tokens = self.tokens / config.daily_tokens if config.daily_tokens else 1
        return max(tokens, self.dollars / config.daily_dollars if config.daily_dollars else 0)


class Spending(BaseModel):
    today: Totals
    month: Totals


def spending(project: Project) -> Spending:
    """Over all of the user's projects. Writes nothing."""
    month = entries(project)
    return Spending(today=_total(entry for entry in month if entry.ts.date() == project.today()), month=_total(month))


def entries(project: Project) -> list[LedgerEntry]:
    """This month's, oldest first."""
    by_id = {}
    for line in files.read(str(_file(project, project.now())), _FILE_LIMIT, follow=True).splitlines():
        try:
            entry = LedgerEntry.model_validate_json(line.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError:
            continue
        by_id[entry.id] = entry
    return list(by_id.values())


def cap_reached(project: Project, expected: Usage) -> str:
    """The daily cap that a call would pass, if any."""
    config, today = project.config, spending(project).today
    if today.tokens + expected.input_tokens + expected.output_tokens > config.daily_tokens:
        return f"{config.daily_tokens:,} tokens"
    return (
        f"${config.daily_dollars:.2f}"
        if expected.dollars and today.dollars + expected.dollars > config.daily_dollars
        else ""
    )


def reserve(project: Project, extractor: str, expected: Usage) -> LedgerEntry:
    """Checks the caps and enters the call in one step, so that projects running at once can't both take the rest."""
    with locked(project.make_home(FOLDER) / "spend.lock", 30):
        if cap := cap_reached(project, expected):
            raise HeldBackError(f"today's cap of {cap} is reached")
        entry = LedgerEntry(
            ts=project.now(), project=printable(str(project.root)), extractor=extractor, outcome="started"
        )
        return _append(project, entry.model_copy(update=expected.model_dump()))


def settle(project: Project, entry: LedgerEntry, outcome: str, usage: Usage | None) -> None:
    """A call of unknown cost keeps its expected one."""
    _append(project, entry.model_copy(update={"outcome": outcome, **(usage.model_dump() if usage else {})}))


def count_dropped(project: Project, prompts: int) -> None:
    if prompts > 0:
        _append(
            project,
            LedgerEntry(ts=project.now(), project=printable(str(project.root)), outcome="dropped", dropped=prompts),
        )


def _append(project: Project, entry: LedgerEntry) -> LedgerEntry:
    project.make_home(FOLDER)
    files.append_lines(str(_file(project, entry.ts)), entry.model_dump_json().encode() + b"\n")
    return entry


def _file(project: Project, time: datetime.datetime) -> Path:
    return project.home / FOLDER / f"{time:%Y-%m}.jsonl"


def _total(some: Iterable[LedgerEntry]) -> Totals:
    rows = list(some)
    return Totals(
        calls=sum(row.outcome != "dropped" for row in rows),
        failed=sum(row.outcome == "failed" for row in rows),
        tokens=sum(row.input_tokens + row.output_tokens for row in rows),
        dollars=round(sum(row.dollars for row in rows), 6),
        dropped=sum(row.dropped for row in rows),
    )
