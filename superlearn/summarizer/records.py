"""Trace records as the library reads them. `superlearn.live.capture.observe` writes them."""

import datetime
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError, field_validator

LINE_LIMIT = 1 << 20


class Record(BaseModel):
    """`event` is one of:

    - `user:prompt`: `text`; a refusal with typed words also has the refused call's `tool` and `target`
    - `learn:signal`: `strength`, with the prompt's `ref`
    - `tool:result`: `tool`, `target` (a command or a path), `outcome` (ok, failed, unfinished), `exit`, `error`
    - `agent:stop`: `text`, the end of the answer
    - `recall:shown`: `topics`, and the `characters` injected; `standing` when they came as the index
    - `guard:denied`, `guard:asked`: `topics`, `tool`, `target`, with the `ref` that the call's result would have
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
    tool: str = ""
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
