"""Turns an event into trace records. Hooks and backfill share this, so one event always gets one ref."""

from __future__ import annotations

import os

from superlearn.live.base.event import EDIT_TOOLS, SHELL_TOOLS, Call, Event
from superlearn.live.base.redact import redact, without_private
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest
from superlearn.live.base.trace import VERSION, Record, timestamp

PROMPT_LIMIT = 8000
TARGET_LIMIT = 2000
ANSWER_LIMIT = 1200
_OUTPUT_LIMIT = 30_000
RECORDED_TOOLS = (*SHELL_TOOLS, *EDIT_TOOLS)
_TARGETS_REMEMBERED = 1000
_redacted_targets: dict[str, str] = {}  # for backfill: a session comes back to the same files and commands


def records_for(event: Event, store: Store) -> list[Record]:
    if event.name == "UserPromptSubmit":
        return _prompt(event, store, event.text, event.turn or event.session)
    if event.name in ("PostToolUse", "PostToolUseFailure"):
        return [_result(event, store, call) for call in event.calls if call.tool in RECORDED_TOOLS]
    if event.name == "PostToolBatch":
        return [record for call in event.calls if call.refusal for record in _refusal(event, store, call)]
    if event.name == "Stop":
        return [record(event, "agent:stop", text=redact(event.text, 4 * ANSWER_LIMIT)[-ANSWER_LIMIT:].strip())]
    kind = {"PreCompact": "session:compact", "SessionEnd": "session:end"}.get(event.name)
    return [record(event, kind, branch=store.branch())] if kind else []


def record(event: Event, kind: str, ref: str = "", **fields: object) -> Record:
    """A trace record with the fields that say something."""
    ref = ref or digest(kind, event.session, repr(event.at))
    made: Record = {"v": VERSION, "ts": timestamp(event.at), "event": kind, "ref": ref, "session": event.session}
    fields["agent"] = event.agent
    for key, value in fields.items():
        if value:
            made[key] = value
    return made


def call_ref(event: Event, call: Call) -> str:
    return digest(call.id) if call.id else digest(event.session, repr(event.at), call.command, call.path)


def call_target(event: Event, store: Store, call: Call) -> str:
    target = call.command or (call.path and store.relative(call.path, event.cwd))
    if len(target) > TARGET_LIMIT:
        return redact(target, TARGET_LIMIT)
    if target not in _redacted_targets:
        if len(_redacted_targets) == _TARGETS_REMEMBERED:
            _redacted_targets.clear()
        _redacted_targets[target] = redact(target)
    return _redacted_targets[target]


def typed_words(prompt: str) -> str:
    """The person's own words, as they may be stored."""
    from superlearn.live.capture.speech import own_words

    return redact(own_words(without_private(prompt)), PROMPT_LIMIT).strip()


def prompt_ref(turn: str, words: str) -> str:
    return digest(turn, " ".join(words.split()))


def _prompt(event: Event, store: Store, prompt: str, turn: str, **fields: object) -> list[Record]:
    from superlearn.live.capture.signals import detect

    words = typed_words(prompt)
    if not words:
        return []
    ref = prompt_ref(turn, words)
    unattended = not event.attended and os.environ.get("SUPERLEARN_LEARN_UNATTENDED") != "1"
    where = {"dir": store.relative(event.cwd), "branch": store.branch()}
    records = [record(event, "user:prompt", ref, text=words, unattended=unattended, **where, **fields)]
    if strength := "strong" if fields else detect(words):
        records.append(record(event, "learn:signal", ref, strength="weak" if unattended else strength))
    return records


def _refusal(event: Event, store: Store, call: Call) -> list[Record]:
    return _prompt(event, store, call.refusal, call.id, tool=call.tool, target=call_target(event, store, call))


def _result(event: Event, store: Store, call: Call) -> Record:
    error = ""
    if call.command:
        from superlearn.live.capture.failures import error_excerpt

        # The whole output is redacted before lines are picked from it, since a secret can span lines.
        if (error := error_excerpt(call)) and (output := redact(call.output, _OUTPUT_LIMIT)) != call.output:
            call.output = output
            error = error_excerpt(call)
    return record(
        event,
        "tool:result",
        call_ref(event, call),
        tool=call.tool,
        target=call_target(event, store, call),
        outcome="unfinished" if call.unfinished else "failed" if call.failed else "ok",
        exit=call.exit,
        error=error,
        dir=store.relative(event.cwd),
        branch=store.branch(),
    )
