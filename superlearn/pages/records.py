"""Trace records as the library reads them. `superlearn.live.capture.observe` writes them."""

import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator

from superlearn.live.base.event import EDIT, RUN

LINE_LIMIT = 1 << 20


class Record(BaseModel):
    """`event` is one of:

    - `user:prompt`: `text` and `origin`; words typed to refuse a call also have its `kind`, `tool`, `target`
    - `learn:signal`: `strength`, with the prompt's `ref`; `stake` when it may change a rule that exists
    - `tool:result`: `kind`, `tool`, `target` (a command or a path), `outcome` (ok, failed, unfinished), `exit`, `error`
    - `agent:stop`: `text`, the end of the answer
    - `recall:shown`: `topics`, and the `characters` injected; `standing` when they came as the index
    - `guard:denied`, `guard:asked`, `guard:passed`: `topics`, `tool`, `target`, with the `ref` of the call's result;
      `doubt` when the user was asked because their own wish was unclear
    - `hold:asked`, `hold:paid`: `topics`
    - `session:compact`, `session:end`
    """

    v: int = 1
    ts: str
    event: str
    session: str = ""
    ref: str = ""
    text: str = ""
    unattended: bool = False
    strength: str = ""
    stake: bool = False
    origin: str = ""
    kind: str = ""
    tool: str = ""
    names: list[str] = Field(default_factory=list)
    created: bool = False
    doubt: bool = False
    target: str = ""
    outcome: str = ""
    exit: int = 0
    error: str = ""  # the telling lines of a failure, also of one that a pipe hid
    dir: str = ""  # the working directory, from the worktree's top
    branch: str = ""
    agent: str = ""
    topics: list[str] = Field(default_factory=list)  # a default of [] would be copied deeply for each record
    characters: int = 0
    standing: bool = False

    @field_validator("ts")
    @classmethod
    def _is_time(cls, value: str) -> str:
        datetime.datetime.fromisoformat(value)
        return value

    @model_validator(mode="after")
    def _has_kind(self) -> Self:
        """0.1.0 wrote none, and recorded only shell commands and edits."""
        if self.tool and not self.kind:
            self.kind = RUN if self.tool == "Bash" else EDIT
        return self

    @property
    def date(self) -> datetime.date:
        return datetime.datetime.fromisoformat(self.ts).astimezone().date()


def read_records(path: Path) -> Iterator[Record]:
    """Every whole record of a trace file. A torn or foreign line is passed over, and stays in the file."""
    with path.open("rb") as file:
        while line := file.readline(LINE_LIMIT):
            try:
                yield Record.model_validate_json(line)
            except ValidationError:
                continue
