"""What the agent and its subagents have done in one session and worktree, for the checks that look back.

The file holds the trace's records of finished calls, and marks between them. They are read as steps only when a
check asks, so a rule that is learned later still sees the work before it.
"""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files
from superlearn.live.base.context import FOLDER
from superlearn.live.base.event import RUN, TOOL, Call, FileUse
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from superlearn.live.base.cache import Cache
    from superlearn.live.guard.steps import Step

# Under this, with `first`, `then`, `create` or `text`, the cache lists the pages with such an obligation. The last two
# must be noted when the call is made, since a record can't tell later.
WATCH_KEY = "watch:"
_MOST_BYTES = 4 << 20
_MOST_CALLS = 3000


class Done:
    def __init__(self, store: Store, session: str) -> None:
        self._store = store
        self._name = f"{digest(session, store.worktree)}.jsonl"
        self._lines: list[bytes] | None = None
        self._steps: dict[int, list[Step]] = {}

    @property
    def size(self) -> int:
        return files.size(self._store.path(*FOLDER, self._name))

    def add(self, entries: Sequence[Mapping[str, object]]) -> None:
        lines = "".join(fastjson.dumps(entry) + "\n" for entry in entries).encode()
        try:
            files.append_lines(os.path.join(self._store.make(*FOLDER), self._name), lines)
        except OSError:
            return

    def mark(self, name: str, value: object = "") -> None:
        self.add([{"mark": name, "value": value}])

    def last_mark(self, *names: str) -> tuple[int, Any]:
        """Its place and its value; -1 and None without one."""
        openings = tuple(f'{{"mark":"{name}"'.encode() for name in names)
        at = next((at for at in reversed(range(len(self.lines))) if self.lines[at].startswith(openings)), -1)
        return at, self._entry(at).get("value") if at >= 0 else None

    def is_in_turn(self, turn: str) -> bool:
        """Whether its latest calls were made in this turn."""
        tail = files.read(self._store.path(*FOLDER, self._name), 1 << 14, from_end=True)
        return bool(turn) and f'"turn":{fastjson.dumps(turn)}'.encode() in tail

    def has_result(self, ref: str) -> bool:
        return any(f'"ref":"{ref}"'.encode() in line for line in self.lines)

    def __iter__(self) -> Iterator[Step]:
        """The steps that succeeded, newest first."""
        return self.since(-1)

    def since(self, mark: int, *, running_too: bool = False) -> Iterator[Step]:
        for at in range(len(self.lines) - 1, mark, -1):
            entry = self._entry(at)
            if succeeded(entry) or (running_too and entry.get("outcome") == "unfinished"):
                if at not in self._steps:
                    self._steps[at] = past_steps(self._store, entry, self._new_before(at))
                yield from reversed(self._steps[at])

    @property
    def lines(self) -> list[bytes]:
        if self._lines is None:
            data = files.read(self._store.path(*FOLDER, self._name), _MOST_BYTES, from_end=True)
            self._lines = data.split(b"\n")[-_MOST_CALLS:]
        return self._lines

    def _new_before(self, at: int) -> list[str]:
        """Calls that run side by side finish in any order, so its mark may be a few lines up."""
        marks = (place for place in range(max(at - 12, 0), at) if self.lines[place].startswith(b'{"mark":"new"'))
        return [path for place in marks for path in self._entry(place).get("value", ())]

    def _entry(self, at: int) -> dict[str, Any]:
        try:
            entry = fastjson.loads(self.lines[at])
        except ValueError:
            return {}
        return entry if isinstance(entry, dict) else {}


def has_obligations(cache: Cache) -> bool:
    return bool(cache.get(f"{WATCH_KEY}first") or cache.get(f"{WATCH_KEY}then"))


def succeeded(record: Mapping[str, Any]) -> bool:
    return record.get("outcome") == "ok" and not record.get("error")


def past_steps(store: Store, record: Mapping[str, Any], new: Sequence[str] = ()) -> list[Step]:
    """The steps of a `tool:result` record."""
    from superlearn.live.guard.steps import Place, steps_of

    kind, target = record.get("kind", TOOL), record.get("target", "")
    call = Call(kind, record.get("tool", ""), command=target if kind == RUN else "")
    call.names = record.get("names", [])
    if kind not in (RUN, TOOL):
        call.files = [FileUse(os.path.join(store.worktree, target))]
        call.files[0].created = record.get("created", False)
    steps = steps_of(call, Place(store, record.get("dir", ""), record.get("branch", ""), new.__contains__))
    for step in steps:
        step.known_texts = record.get("texts", [])
    return steps
