"""Turns an event into trace records. Hooks and backfill share this, so one event always gets one ref."""

from __future__ import annotations

import os

from superlearn.live.base import event as kinds
from superlearn.live.base.event import Call, Event
from superlearn.live.base.redact import redact, without_private
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest
from superlearn.live.base.trace import Record, record

PROMPT_LIMIT = 8000
TARGET_LIMIT = 2000
ANSWER_LIMIT = 1200
_OUTPUT_LIMIT = 30_000
_MOST_FILES = 200
_TARGETS_REMEMBERED = 1000
_redacted_targets: dict[str, str] = {}  # for backfill: a session comes back to the same files and commands


def records_for(event: Event, store: Store) -> list[Record]:
    if event.kind == kinds.PROMPT:
        return _prompt(event, store, event.text, event.turn or event.session)
    if event.kind == kinds.TURN_END:
        return [record(event, "agent:stop", text=redact(event.text, 4 * ANSWER_LIMIT)[-ANSWER_LIMIT:].strip())]
    if event.kind in (kinds.COMPACTION, kinds.SESSION_END):
        name = "session:compact" if event.kind == kinds.COMPACTION else "session:end"
        return [record(event, name, branch=store.branch())]
    records = []
    for call in event.calls:
        records += result_records(event, store, call) if event.kind == kinds.AFTER_CALL else []
        if call.typed:
            refused = {"kind": call.kind, "tool": call.tool, "target": call_target(event, store, call)}
            records += _prompt(event, store, call.typed, call.id, **refused if event.kind == kinds.REFUSAL else {})
    return records


def call_ref(event: Event, call: Call) -> str:
    return digest(call.id) if call.id else digest(event.session, repr(event.at), call.command, _path(call))


def call_target(event: Event, store: Store, call: Call) -> str:
    return _redacted(call.command or (_path(call) and store.relative(_path(call), event.cwd)))


def typed_words(prompt: str) -> str:
    """The person's own words, as they may be stored."""
    from superlearn.live.capture.speech import own_words

    return redact(own_words(without_private(prompt)), PROMPT_LIMIT).strip()


def prompt_ref(turn: str, words: str) -> str:
    return digest(turn, " ".join(words.split()))


def result_records(event: Event, store: Store, call: Call) -> list[Record]:
    """One for each file of the call. Of any other tool, only the name is kept."""
    first = record(
        event,
        "tool:result",
        call_ref(event, call),
        kind=call.kind,
        tool=call.tool,
        names=call.names,
        target=call_target(event, store, call),
        outcome="unfinished" if call.unfinished else "failed" if call.failed else "ok",
        exit=call.exit,
        error=_error(call) if call.command else "",
        dir=store.relative(event.cwd),
        branch=store.branch(),
    )
    records = [first]
    for file in call.files[1:_MOST_FILES]:
        target = _redacted(store.relative(file.path, event.cwd))
        records.append(first | {"ref": digest(str(first["ref"]), target), "target": target})
    for file, each in zip(call.files, records, strict=False):
        if file.created:
            each["created"] = True
    return records


def is_scripted(event: Event) -> bool:
    return not event.attended and os.environ.get("SUPERLEARN_LEARN_UNATTENDED") != "1"


def _prompt(event: Event, store: Store, prompt: str, turn: str, **refused: object) -> list[Record]:
    from superlearn.live.capture.signals import detect

    words = typed_words(prompt)
    if not words:
        return []
    ref = prompt_ref(turn, words)
    unattended = is_scripted(event)
    where = {"dir": store.relative(event.cwd), "branch": store.branch(), "origin": event.origin}
    records = [record(event, "user:prompt", ref, text=words, unattended=unattended, **where, **refused)]
    if strength := "strong" if refused else detect(words):
        records.append(record(event, "learn:signal", ref, strength="weak" if unattended else strength))
    return records


def _error(call: Call) -> str:
    from superlearn.live.capture.failures import error_excerpt

    # The whole output is redacted before lines are picked from it, since a secret can span lines.
    if (error := error_excerpt(call)) and (output := redact(call.output, _OUTPUT_LIMIT)) != call.output:
        call.output = output
        return error_excerpt(call)
    return error


def _path(call: Call) -> str:
    return call.files[0].path if call.files else ""


def _redacted(target: str) -> str:
    if len(target) > TARGET_LIMIT:
        return redact(target, TARGET_LIMIT)
    if target not in _redacted_targets:
        if len(_redacted_targets) == _TARGETS_REMEMBERED:
            _redacted_targets.clear()
        _redacted_targets[target] = redact(target)
    return _redacted_targets[target]
