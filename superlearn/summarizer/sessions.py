"""What a batch says about the sessions themselves: their state files, and the days on which there was work."""

from superlearn.live.hooks import handoff
from superlearn.memory.ageing import note_recalls, note_work
from superlearn.pages.candidate import Verdict
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import open_state


def note_sessions(project: Project, records: list[Record], verdicts: list[Verdict]) -> None:
    by_session: dict[str, list[dict[str, object]]] = {}
    for record in records:
        by_session.setdefault(record.session, []).append(record.model_dump(exclude_defaults=True))
    for session, own_records in by_session.items():
        fixes = [item.action for item in verdicts if item.session == session and item.kind == "fix" and item.topic]
        handoff.save(project.store, session, own_records, fixes)
    work = {(record.date, record.session) for record in records if record.event in ("user:prompt", "tool:result")}
    with open_state(project) as state:
        note_work(state, work)
        note_recalls(state, {(item.date, topic) for item in records if not item.standing for topic in item.topics})
