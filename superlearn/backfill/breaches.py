"""Which rules the agent broke in past sessions."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from pydantic import BaseModel

from superlearn.backfill.run import backfill
from superlearn.clients.known import transcripts_of
from superlearn.compiler.backtest import breaches_in, past_calls
from superlearn.compiler.guards import guards_of
from superlearn.live.base.text import one_line
from superlearn.pages.page import Page
from superlearn.pages.project import Project

_MOST_BYTES = 40 << 20  # of transcripts, since only the latest calls are tried


class BrokenRule(BaseModel):
    topic: str
    action: str
    times: int
    sessions: int
    example: str  # the latest call
    date: str


class Breaches(BaseModel):
    sessions: int = 0
    calls: int = 0
    checked: int = 0  # rules that have a check
    broken: list[BrokenRule] = []  # most often first


def past_breaches(project: Project, pages: Iterable[Page]) -> Breaches:
    """Learns and writes nothing. A call that the user asked for, or may have, breaks no rule."""
    guards = [guard for guard in guards_of(project, pages).values() if guard.mode != "off"]
    if not guards or project.config.mode != "on":
        return Breaches(checked=len(guards))
    past = backfill(project, _latest(transcripts_of(project)), lambda stage, share: None, dry_run=True)
    calls, broken = past_calls(project.store, past.calls), []
    for guard in guards:
        checks = (check for check in guard.checks if not check.asked)
        found = (hit for check in checks for hit in breaches_in(check, guard.page, calls))
        if hits := list({hit.ref: hit for hit in found if hit.ref not in past.wanted_refs}.values()):
            last = max(hits, key=lambda hit: hit.ts)
            example = last.target if last.kind == "run" else f"{last.tool} {last.target}"
            broken.append(
                BrokenRule(
                    topic=guard.page.topic,
                    action=guard.page.action,
                    times=len(hits),
                    sessions=len({hit.session for hit in hits}),
                    example=one_line(example, 160),
                    date=last.ts[:10],
                )
            )
    tried = [call.record for call in calls if call.steps]
    return Breaches(
        sessions=len({record.session for record in tried}),
        calls=len(tried),
        checked=len(guards),
        broken=sorted(broken, key=lambda rule: (-rule.times, rule.topic)),
    )


def _latest(paths: list[Path]) -> list[Path]:
    paths = sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
    before = accumulate((path.stat().st_size for path in paths), initial=0)
    return [path for path, size in zip(paths, before, strict=False) if size < _MOST_BYTES]
