"""The user takes a rule back, or makes an exception to it. Neither leaves a page of its own."""

from superlearn.compiler.guards import Guards
from superlearn.compiler.team import announce_override
from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest
from superlearn.memory.editing import Memory
from superlearn.pages.candidate import Candidate, Verdict
from superlearn.pages.checks import Check, Pattern
from superlearn.pages.compiled import Compiled, wording_key
from superlearn.pages.confidence import with_evidence
from superlearn.pages.page import Avoid, Page


def change_mind(memory: Memory, candidate: Candidate) -> Verdict | None:
    """For a candidate that withdraws or narrows its `target`. None if that is done, or the page is gone."""
    page, ref = memory.pages.get(candidate.target), candidate.evidence.ref
    if not page or page.status == "deprecated" or any(item.ref == ref for item in page.evidence):
        return None
    withdraws = candidate.relation == "withdraws"
    noted = with_evidence(page, candidate.evidence.model_copy(update={"kind": "exception"}))
    changed = memory.save(noted.with_(status="deprecated") if withdraws else _narrowed(memory, noted, candidate))
    if page.topic in memory.shelves.on["team"]:
        announce_override(memory.project, page)
    facts = candidate.model_dump(include={"session", "branch", "ts"})
    return memory.record(
        Verdict(
            key=digest(ref, page.topic, memory.author),
            outcome="withdraw" if withdraws else "narrow",
            reason="you took it back" if withdraws else "you made an exception",
            ref=ref,
            action=changed.action,
            topic=page.topic,
            superseded=[page.topic] * withdraws,
            kind="exception",
            author=memory.author,
            **facts,
        )
    )


def _narrowed(memory: Memory, page: Page, candidate: Candidate) -> Page:
    """Until the new wording is compiled, the old checks ask the user: they can't tell the exception from the rule."""
    before = Guards(memory.project, memory.state).of(page).checks
    only = page.only.model_copy(update={key: value for key, value in candidate.only if value})
    narrowed = page.with_(action=redact(candidate.action), only=only, avoid=Avoid(), checks=[])
    waiting = Compiled(stage="narrowed", provisional=list(map(_as_stored, before)))
    memory.journal.compiled[wording_key(narrowed)] = page.topic, waiting
    return narrowed


def _as_stored(check: Check) -> Check:
    """A check that was made from `avoid`, in the keys that a page has."""
    patterns = [pattern.model_dump(exclude_defaults=True, exclude={"bare"}) for pattern in check.when]
    when = [Pattern(**{"text" if key == "code" else key: value for key, value in each.items()}) for each in patterns]
    return check.model_copy(update={"when": when})
