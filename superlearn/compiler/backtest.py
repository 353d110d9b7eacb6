"""Runs a check over examples and over the project's history, with the hooks' own matcher."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from superlearn.compiler.cards import injectable
from superlearn.live.base.event import EDIT, READ, RUN, TOOL, Call, FileUse
from superlearn.live.base.store import Store
from superlearn.live.guard import checks as live
from superlearn.live.guard.done import past_steps, succeeded
from superlearn.live.guard.steps import Place, Step, steps_of
from superlearn.pages.checks import Check, in_words
from superlearn.pages.compiled import Example
from superlearn.pages.page import Lesson
from superlearn.pages.records import Record

_EXAMPLE_BRANCH = "some-feature"


class PastCall(NamedTuple):
    record: Record
    steps: list[Step]
    succeeded: bool


def for_hooks(check: Check, lesson: Lesson) -> list[dict[str, Any]]:
    """The fields of a `live.Check`; of two, for a check with both `first` and `then`."""
    folders = [folder for folder in lesson.only.dir if folder.strip("./*")]
    fields = check.model_dump(exclude_defaults=True, exclude={"first", "then"}, serialize_as_any=True)
    scope = {"dirs": folders if folders == lesson.only.dir else [], "branches": lesson.only.branch}
    fields |= {key: value for key, value in scope.items() if value}
    return [
        fields
        | check.model_dump(exclude_defaults=True, include={key})
        | {"wants": injectable(in_words(wanted, most=3), 200)}
        for key in ("first", "then")
        if (wanted := getattr(check, key))
    ] or [fields]


def matcher_of(check: Check, lesson: Lesson) -> live.Check:
    return live.Check(for_hooks(check, lesson)[0])


def fires_on(check: Check, lesson: Lesson, store: Store, example: Example) -> bool:
    """Whether a call of this turn is stopped, or its end is held. Nothing is run, and no file is read."""
    branch = "".join(lesson.only.branch[:1]).replace("*", "x") or _EXAMPLE_BRANCH
    calls = []
    for step in example:
        branch, path = step.branch or branch, step.edit or step.create or step.read
        kind = RUN if step.run else READ if step.read else EDIT if path else TOOL
        call = Call(kind, step.tool, command=step.run, files=[FileUse(path, step.text)] if path else [])
        call.text = step.text if kind == TOOL else ""

        def is_new(name: str, said: bool = bool(step.create), by_shell: bool = kind == RUN) -> bool:
            return said or (by_shell and not os.path.lexists(os.path.join(store.worktree, name)))

        steps = steps_of(call, Place(store, "", branch, is_new))
        calls.append(PastCall(Record(ts="2000-01-01", event="tool:result"), steps, succeeded=True))
    return any(True for _ in breaches_in(check, lesson, calls))


def past_calls(store: Store, records: list[Record]) -> list[PastCall]:
    """`records` are those of `History.calls`. One that isn't a call stands between two turns."""
    fields = (record.model_dump(exclude_defaults=True) for record in records)
    return [
        PastCall(record, past_steps(store, each) if record.kind else [], succeeded(each))
        for record, each in zip(records, fields, strict=True)
    ]


def breaches_in(check: Check, lesson: Lesson, calls: list[PastCall]) -> Iterator[Record]:
    """Each call that it would have stopped, and for each turn that it would have held, the call that left the debt."""
    sessions: dict[str, list[PastCall]] = {}
    for call in calls:
        sessions.setdefault(call.record.session, []).append(call)
    for matcher in map(live.Check, for_hooks(check, lesson)):
        for session in sessions.values():
            yield from (_held if matcher.then else _stopped)(matcher, session)


def _stopped(matcher: live.Check, calls: list[PastCall]) -> Iterator[Record]:
    done: list[Step] = []
    for call in calls:
        if any(matcher.breaches(call.steps, reversed(done))):
            yield call.record
        done += call.steps if call.succeeded else []


def _held(matcher: live.Check, calls: list[PastCall]) -> Iterator[Record]:
    turn: dict[Step, Record] = {}
    for call in [*calls, None]:
        if call and call.steps:
            turn |= dict.fromkeys(call.steps if call.succeeded else [], call.record)
            continue
        if owed := matcher.owing(list(turn)):
            yield turn[owed]
        turn = {}
