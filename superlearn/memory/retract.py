"""Takes back what one event taught, so that a better reading of it can stand in its place."""

from superlearn.memory.editing import Memory
from superlearn.pages.candidate import Verdict
from superlearn.pages.confidence import accounted_evidence, with_evidence
from superlearn.pages.page import Page


def retract(memory: Memory, refs: set[str], author: str) -> None:
    """Undo `author`'s verdicts on these events. A page that a person has touched, or an event they forgot, is left."""
    refs = refs - {ref for stone in memory.tombstones for ref in stone.refs}
    verdicts = [verdict for ref in sorted(refs) for verdict in memory.verdicts("ref", ref) if verdict.author == author]
    verdicts = sorted((verdict for verdict in verdicts if verdict.outcome != "drop"), key=lambda verdict: verdict.ts)
    for verdict in reversed(verdicts):
        if _undo(memory, verdict):
            memory.record(
                verdict.model_copy(update={"outcome": "drop", "reason": "a model read it again", "topic": ""})
            )
    undone = {verdict.ref for verdict in verdicts}
    for topic in list(memory.shelves.on["project"]):
        for item in memory.pages[topic].evidence:
            if item.kind == "contradiction" and item.ref in undone:
                memory.save(with_evidence(memory.pages[topic], without_ref=item.ref))


def _undo(memory: Memory, verdict: Verdict) -> bool:
    page = memory.shelves.on["project"].get(verdict.topic)
    if page is None:
        return not verdict.topic
    remaining = with_evidence(page, without_ref=verdict.ref)
    if remaining.evidence:
        memory.save(remaining)
    elif was_edited(page, verdict):
        return False
    else:
        memory.delete(page)
        for topic in verdict.superseded:
            if (old := memory.pages.get(topic)) and old.superseded_by == page.topic:
                memory.save(old.with_(status="active", superseded_by=""))
    return True


def was_edited(page: Page, verdict: Verdict) -> bool:
    """Whether a person has changed the page that this verdict made."""
    additions = (
        page.guard or page.checks or page.extra_keys or page.extra_sections or accounted_evidence(page) != page.evidence
    )
    return bool(additions) or verdict.wrote not in ("", page.wording_digest())
