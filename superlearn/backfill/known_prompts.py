"""Gives a prompt the ref that it already has, where a transcript's own ids would give it another.

That happens when the transcript has no prompt id: a hook may have been sent one, and a fork has a new session id.
It also happens to a queued message, which a hook sees in one turn and the transcript in the next.
"""

import datetime
from pathlib import Path

from superlearn.clients.transcripts import PastEvent
from superlearn.live.base import trace
from superlearn.live.capture.observe import prompt_ref
from superlearn.pages.project import Project
from superlearn.pages.records import read_records
from superlearn.pages.state import open_state
from superlearn.pages.verdicts import find_verdicts

ROW_LIMIT = 50_000
_SAME_MOMENT_SECONDS = 2


class KnownPrompts:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._traced: dict[str, list[str]] = {}  # refs by session and words
        self._decided: dict[str, list[tuple[float, str]]] = {}  # times and refs by session; these outlive the trace
        with open_state(project, create=False) as state:
            self._backfilled: dict[str, str] = dict(state.rows("SELECT * FROM backfilled_prompts"))
            own = set(self._backfilled.values())
            for verdict in find_verdicts(state):
                if verdict.session and verdict.kind != "fix" and verdict.ref not in own:
                    at = datetime.datetime.fromisoformat(verdict.ts).timestamp()
                    self._decided.setdefault(verdict.session, []).append((at, verdict.ref))
        self._new: dict[str, str] = {}
        for path in (*project.folder.glob(f"{trace.ARCHIVE}/*.jsonl"), Path(project.store.trace)):
            for record in read_records(path) if path.is_file() else ():
                if record.event == "user:prompt":
                    self._traced.setdefault(prompt_ref(record.session, record.text), []).append(record.ref)

    def ref_for(self, event: PastEvent, words: str, ref: str) -> str:
        if event.identity in self._backfilled:
            return self._backfilled[event.identity]
        if traced := self._traced.get(prompt_ref(event.session, words)):
            known = ref if ref in traced else traced[0]
        else:
            known = ref if event.turn else self._decided_at(event) or ref
        if (known != ref or not event.turn) and len(self._new) < ROW_LIMIT:
            self._new[event.identity] = known
        return known

    def save(self) -> None:
        with open_state(self._project) as state, state.transaction():
            state.db.executemany("INSERT OR IGNORE INTO backfilled_prompts VALUES (?, ?)", self._new.items())
            newest = "SELECT max(rowid) FROM backfilled_prompts"
            state.rows(f"DELETE FROM backfilled_prompts WHERE rowid <= ({newest}) - ?", ROW_LIMIT)

    def _decided_at(self, event: PastEvent) -> str:
        gap, ref = min(((abs(at - event.at), ref) for at, ref in self._decided.get(event.session, ())), default=(0, ""))
        return ref if gap <= _SAME_MOMENT_SECONDS else ""
