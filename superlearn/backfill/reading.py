"""Reads transcripts into the timeline, and counts what they hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.backfill.checkouts import Checkouts
from superlearn.backfill.known_prompts import KnownPrompts
from superlearn.backfill.timeline import Timeline
from superlearn.clients.known import open_transcript
from superlearn.clients.transcripts import PastEvent
from superlearn.live.base.event import AFTER_CALL, PROMPT, RUN
from superlearn.live.capture.observe import records_for
from superlearn.pages.project import Project

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done


@dataclass
class Tally:
    sessions: set[str] = field(default_factory=set)
    prompts: int = 0
    failures: int = 0
    skipped_lines: int = 0
    unread: dict[Path, str] = field(default_factory=dict)  # files, each with the reason


def read_all(project: Project, root: str, paths: list[Path], timeline: Timeline, progress: Progress) -> Tally:
    """`root` is the real checkout, also when `project` is a copy."""
    tally, known, worktrees = Tally(), KnownPrompts(project), dict[str, str]()
    total, done = sum(path.stat().st_size for path in paths) or 1, 0
    for path in paths:
        checkouts, before = Checkouts(root, worktrees), timeline.size
        try:
            transcript = open_transcript(path)
            for number, event in enumerate(transcript):
                if timeline.is_new(_identity(event)):
                    _count(tally, event)
                    records = records_for(event, checkouts.of(event))
                    if records and event.identity:
                        ref = known.ref_for(event, str(records[0]["text"]), str(records[0]["ref"]))
                        records = [record | {"ref": ref} for record in records]
                    timeline.add(records)
                if number % 500 == 0:
                    progress("Reading", (done + transcript.rows.bytes_read) / total)
        except OSError as error:
            tally.unread[path] = str(error.strerror)
            continue
        done += transcript.rows.bytes_read
        if transcript.recognised:
            tally.skipped_lines += transcript.rows.skipped
            tally.sessions.update([transcript.session] if timeline.size > before else [])
        elif transcript.rows.bytes_read > 4:
            tally.unread.setdefault(path, "is not a coding agent's transcript, which has one JSON object on each line")
    if timeline.size:
        known.save()
    return tally


def _identity(event: PastEvent) -> str:
    if event.calls:
        return event.calls[0].id
    return event.identity or f"{event.at} {hash(event.text)}"


def _count(tally: Tally, event: PastEvent) -> None:
    tally.prompts += event.kind == PROMPT
    tally.failures += event.kind == AFTER_CALL and event.calls[0].kind == RUN and event.calls[0].failed
