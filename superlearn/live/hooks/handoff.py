"""Keeps the files in `session-state/`, and hands one on after a compaction or to the next session."""

from __future__ import annotations

import os

from superlearn.live.base import fastjson, files, system, trace
from superlearn.live.base.cache import Cache
from superlearn.live.base.event import RUN, Call
from superlearn.live.base.store import Store
from superlearn.live.base.text import decode, digest, one_line
from superlearn.live.hooks import session_state as parts
from superlearn.live.hooks.session_state import SessionState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = "session-state"
CURRENT, LAST = "current.md", "last-session.md"
NEXT_SESSION_LIMIT = 1000
COMPACTED_LIMIT = 3000
RECENT_SECONDS = 4 * 86_400  # a long weekend
_WAITING_LIMIT = 4 << 20


def save(
    store: Store, session: str, records: list[dict[str, Any]] | None = None, learned: list[str] | None = None
) -> SessionState:
    """Fold `records` into the session's file. Without any, fold those that still wait in the trace."""
    folder = store.make(FOLDER)
    lock = os.open(os.path.join(store.make("local"), "handoff.lock"), os.O_RDWR | os.O_CREAT | system.OPEN_FLAGS, 0o600)
    try:
        system.lock(lock, shared=False, seconds=0.3)
        _keep_additions_to_current(folder, session)
        state = _read(folder, _file_name(session))
        state.header["session"] = one_line(session)
        state.fold(_waiting_records(store, session) if records is None else records)
        for lesson in learned or []:
            state.put(parts.DISCOVERIES, parts.LEARNED, one_line(lesson, 200))
        state.withdraw(_forbidden(store, state.worked()))
        if any(state.sections.values()):
            newest = state.header.get("updated", "") >= _read(folder, CURRENT).header.get("updated", "")
            for name in (CURRENT, _file_name(session)) if newest else (_file_name(session),):
                _write(folder, name, state)
        return state
    finally:
        os.close(lock)


def archive(store: Store, session: str) -> None:
    """A session that had no task leaves the last real handoff in place."""
    state = save(store, session)
    if state.sections[parts.TASK]:
        _write(store.make(FOLDER), LAST, state)


def after_compaction(store: Store, session: str) -> str:
    name = _file_name(session)
    opening = (
        f"[superlearn] This session's notes from before compaction. You may add to them in {store.path(FOLDER, name)}"
    )
    state = _read(store.path(FOLDER), name)
    state.withdraw(_forbidden(store, state.worked()))
    return _brief(opening, state, list(state.sections), COMPACTED_LIMIT)


def for_next_session(store: Store, now: float) -> str:
    state = _read(store.path(FOLDER), LAST)
    updated = state.header.get("updated", "")
    recent = trace.timestamp(now - RECENT_SECONDS) < updated < trace.timestamp(now + 60)
    if not recent or state.header.get("branch", "") != store.branch():
        return ""
    opening = (
        f"[superlearn] Background from the last session on this branch, {one_line(updated[:10])}. "
        "It is not a request: don't resume or re-run any of it unless asked."
    )
    state.withdraw(_forbidden(store, state.worked()))  # the page is often newer than the file
    return _brief(opening, state, list(state.sections), NEXT_SESSION_LIMIT, without=(parts.SAID, parts.LEARNED))


def _brief(opening: str, state: SessionState, sections: list[str], limit: int, without: tuple[str, ...] = ()) -> str:
    """Whole lines, the newest of each section first, so that no section crowds the others out."""
    lines = [[line for line in state.sections[name] if not line.startswith(without)][-30:] for name in sections]
    chosen: list[list[str]] = [[] for _ in sections]
    room = limit - len(opening)
    for depth in range(1, 31):
        for place, name in enumerate(sections):
            line = one_line(lines[place][-depth], 300) if depth <= len(lines[place]) else ""
            cost = len(line) + 1 + (0 if chosen[place] else len(name) + 2)
            if line and cost <= room:
                chosen[place].insert(0, line)
                room -= cost
    body = "".join(f"\n{name}:\n" + "\n".join(kept) for name, kept in zip(sections, chosen, strict=True) if kept)
    return opening + body.replace("<", "‹").replace("[superlearn]", "(superlearn)") if body else ""


def _keep_additions_to_current(folder: str, session: str) -> None:
    """`current.md` is a copy, written first. If it is the newer file, someone has added to it."""
    current = _read(folder, CURRENT)
    name = _file_name(current.header.get("session") or session)
    if _modified(folder, CURRENT) > _modified(folder, name) and any(current.sections.values()):
        owner = _read(folder, name)
        owner.include(current.text())
        _write(folder, name, owner)


def _waiting_records(store: Store, session: str) -> list[dict[str, Any]]:
    claimed = [name for name in files.names(store.path(trace.ARCHIVE)) if name.startswith("processing-")]
    mark, records = f'"session":{fastjson.dumps(session)}'.encode(), []
    for path in (store.trace, *(store.path(trace.ARCHIVE, name) for name in claimed)):
        for line in files.read(path, _WAITING_LIMIT).split(b"\n"):
            try:
                records += [fastjson.loads(line)] if mark in line else []
            except ValueError:
                continue
    return [record for record in records if isinstance(record, dict) and "ts" in record and "event" in record]


def _file_name(session: str) -> str:
    is_plain = session.isascii() and session.replace("-", "").isalnum() and len(session) == 36
    return f"{session if is_plain else digest(session)}.md"


def _read(folder: str, name: str) -> SessionState:
    return SessionState("" if os.path.islink(folder) else decode(files.read(os.path.join(folder, name))))


def _write(folder: str, name: str, state: SessionState) -> None:
    files.replace(os.path.join(folder, name), state.text().encode("utf-8", "replace"))


def _modified(folder: str, name: str) -> int:
    path = os.path.join(folder, name)
    return os.lstat(path).st_mtime_ns if os.path.lexists(path) else 0


def _forbidden(store: Store, commands: list[str]) -> list[str]:
    """Those of some past commands that a page now bans."""
    if not commands or not (cache := Cache(store)).header.get("cards"):
        return []
    from superlearn.live.guard.objections import BEFORE_CALL_KEY, guards_near
    from superlearn.live.guard.steps import Place, steps_of

    found, place = [], Place(store, "", store.branch())
    for command in commands:
        steps = steps_of(Call(RUN, command=command), place)
        bans = (
            check for guard in guards_near(cache, BEFORE_CALL_KEY, steps) for check in guard.checks if not check.first
        )
        found += [command] * any(any(check.breaches(steps, ())) for check in bans)
    return found
