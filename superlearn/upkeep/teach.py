"""Saves what a person teaches at once, and lets them settle any conflict."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest
from superlearn.memory import merge
from superlearn.memory.coverage import Coverage
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import TEXT_LIMIT, admit, prepare
from superlearn.memory.merge import relatives
from superlearn.memory.relation import relate
from superlearn.memory.still_taught import still_taught
from superlearn.pages.candidate import Candidate, Verdict
from superlearn.pages.confidence import RECALLED, with_evidence
from superlearn.pages.dismissals import dismiss, dismissal
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Avoid, Page, Shelf
from superlearn.pages.project import Project
from superlearn.upkeep.concepts import concepts
from superlearn.upkeep.cross_project import join_twins, move_to_personal
from superlearn.wording.claims import claims
from superlearn.wording.lexicon import VERBS
from superlearn.wording.prose import instruction, whole_sentences
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

Choice = Literal["update", "supersede", "separate"]
_NEXT_INSTRUCTION = re.compile(rf",? and (?=(?:{'|'.join(sorted(VERBS))}|always|never|don't) )")


@dataclass(frozen=True)
class Conflict:
    new: str
    page: Page


@dataclass
class Taught:
    outcome: Literal["created", "confirmed", "updated", "dropped"]
    action: str
    page: Page | None = None
    reason: str = ""  # why it has no page
    replaced: list[Page] = field(default_factory=list)  # as they were before being superseded or updated
    still_taught: list[Coverage] = field(default_factory=list)  # where the user's files keep what it replaced


class _Typed(Candidate):
    """Typed at `learn`, so its ref is ours to choose."""


class _Undecided(Exception):
    def __init__(self, conflict: Conflict) -> None:
        self.conflict = conflict


def stated_rules(project: Project, text: str) -> list[Candidate]:
    """One candidate for each concept in what the user typed."""
    if len(text) > TEXT_LIMIT:
        raise SuperlearnError(
            f"the text is over {TEXT_LIMIT:,} characters; for a file of rules, use `superlearn import`"
        )
    text, ts = redact(text), project.timestamp()
    if not any(letter.isalnum() for letter in text):
        raise SuperlearnError("there is nothing to learn in that text")
    # One event a day for each person and project, so that running it again after a kill adds nothing.
    ref = digest("learn", project.token(), str(project.root), str(project.today()), text)
    return [
        _Typed(
            action=concept.action,
            why=concept.why,
            source="user-stated",
            evidence=Evidence(date=project.today(), kind="rule", ref=ref, quote=concept.said),
            ts=ts,
            branch=project.store.branch(),
        )
        for concept in concepts(text)
    ]


def teach(
    project: Project, candidates: list[Candidate], choose: Callable[[Conflict], Choice], shelf: Shelf = "project"
) -> list[Taught]:
    """All or nothing. `choose` is called with no lock held, and may raise to leave everything as it was."""
    if shelf == "personal":
        project.require_home()
        project.make_shelf(shelf)  # a project that sees this shelf becomes known, so that `forget` finds its logs
    choices: dict[tuple[str, str], Choice] = {}
    while True:
        try:
            with editing(project, "learn") as memory:
                taught = [_teach(memory, candidate, shelf, choices) for candidate in candidates]
                memory.journal.log_lines = list(dict.fromkeys(memory.journal.log_lines))  # an update saves twice
            break
        except _Undecided as undecided:
            conflict = undecided.conflict
            choices[conflict.new, conflict.page.topic] = choose(conflict)
    for page in [item.page for item in taught if item.page and shelf == "personal"]:
        join_twins(project, page)
    stating = still_taught(project, [old for item in taught for old in item.replaced])
    for item in taught:
        places = (place for old in item.replaced for place in stating[old.topic])
        is_update = item.outcome == "updated"
        item.still_taught = [at for at in places if not is_update or relate_texts(at.line, item.action) != "same"]
    return taught


def _teach(memory: Memory, proposed: Candidate, shelf: Shelf, choices: dict[tuple[str, str], Choice]) -> Taught:
    if merge.is_tentative(proposed):
        return _result(memory, proposed, admit(memory, proposed, shelf=shelf))
    while isinstance(proposed, _Typed) and _was_overturned(memory, prepare(proposed)):
        evidence = proposed.evidence.model_copy(update={"ref": digest("again", proposed.evidence.ref)})
        proposed = proposed.model_copy(update={"evidence": evidence})
    candidate = prepare(proposed)
    found = relatives(memory, candidate)
    # A project's page wins over a personal one, so it is no obstacle to that; nor is a guess to anything.
    opposed = [page for page in (*found.reverses, *found.conflicts) if shelf != "personal" or page.shelf == "personal"]
    chosen: dict[Choice, list[Page]] = {"update": [], "supersede": [], "separate": []}
    for page in opposed:
        if page.confidence >= RECALLED and (candidate.action, page.topic) not in choices:
            raise _Undecided(Conflict(candidate.action, page))
        chosen[choices.get((candidate.action, page.topic), "separate")].append(page)
        if isinstance(proposed, _Typed) and choices.get((candidate.action, page.topic)) == "separate":
            dismiss(memory.state, dismissal("conflict", candidate.action, page.action))
    if shelf == "personal" and found.same and not any(page.topic in memory.shelves.on[shelf] for page in found.same):
        found.same[0] = move_to_personal(memory, found.same[0])
    for page in found.same:
        _raise_to_rule(memory, page, candidate, shelf)
    if chosen["update"] and not found.same:
        target, *others = chosen["update"]
        memory.save(reworded(target, candidate), shelf)
        proposed = proposed.model_copy(update={"relation": "supports", "target": target.topic})
        return _admit(memory, proposed, shelf, [*others, *chosen["supersede"]], updated=target)
    proposed = proposed.model_copy(update={"relation": proposed.relation or "new"})
    return _admit(memory, proposed, shelf, [*chosen["update"], *chosen["supersede"]])


def _was_overturned(memory: Memory, candidate: Candidate) -> bool:
    """Whether the page that this taught earlier today says something else by now. Then saying it is a new event."""
    earlier = (item for item in memory.verdicts("ref", candidate.evidence.ref) if item.action == candidate.action)
    return any(
        page.status == "deprecated" or (candidate.action not in page.action and relate(candidate, page) != "same")
        for verdict in earlier
        if (page := memory.pages.get(verdict.topic))
    )


def _raise_to_rule(memory: Memory, page: Page, candidate: Candidate, shelf: Shelf) -> None:
    """The user's word ends a page's wait for review, and replaces a weaker reading of the same prompt."""
    evidence = candidate.evidence
    if any(item.ref == evidence.ref and item.kind != evidence.kind for item in page.evidence):
        page = with_evidence(page, evidence, without_ref=evidence.ref).with_(source="user-stated")
    for verdict in memory.verdicts("ref", evidence.ref):
        if verdict.topic == page.topic:  # no longer the extractor's to take back when a model reads the prompt
            memory.record(verdict.model_copy(update={"author": memory.author}))
    if page.shelf == shelf:
        memory.save(page.with_(status="active"), shelf)


def _admit(
    memory: Memory, candidate: Candidate, shelf: Shelf, retired: list[Page], updated: Page | None = None
) -> Taught:
    verdict = admit(memory, candidate, shelf=shelf, asked=True)
    taught = _result(memory, candidate, verdict)
    if verdict and taught.page and retired:
        for old in retired:
            merge.supersede(memory, old, taught.page)
        taught.page = memory.save(taught.page.with_(supersedes=retired[0].topic), shelf)
        memory.record(verdict.model_copy(update={"superseded": [old.topic for old in retired]}))
        taught.replaced += retired
    if updated:
        taught.outcome, taught.replaced = "updated", [updated, *taught.replaced]
    return taught


def _result(memory: Memory, candidate: Candidate, verdict: Verdict | None) -> Taught:
    if verdict is None:  # handed in before
        earlier = (found for found in memory.verdicts("ref", candidate.evidence.ref) if found.author == memory.author)
        page = next(
            (memory.pages.get(found.topic) for found in earlier if found.action == prepare(candidate).action), None
        )
        return Taught("confirmed", page.action, page) if page else Taught("dropped", "", reason="it was judged before")
    if page := memory.pages.get(verdict.topic):
        return Taught("confirmed" if verdict.outcome == "absorb" else "created", page.action, page)
    return Taught("dropped", verdict.action, reason=verdict.reason)


def reworded(page: Page, candidate: Candidate) -> Page:
    """What still holds of the page, then the new fact. The old guard goes, since it may forbid what is now wanted."""
    kept = [part for sentence in whole_sentences(page.action) for part in _still_true(sentence, candidate.action)]
    if not kept or relate_texts(candidate.action, page.action) == "reverses":
        fresh = {name: getattr(candidate, name) for name in ("action", "why", "avoid")}
        dropped = terms(page.action) - terms(candidate.action)
        tags = dict.fromkeys([*(tag for tag in page.tags if not terms(tag) & dropped), *candidate.tags])
        return page.with_(
            **fresh, only=page.only_for_ban_of(candidate), tags=list(tags), source="user-stated", status="active"
        )
    action = " ".join([*kept, candidate.action])
    has_exception = relate_texts(candidate.action, " ".join(kept)) != "unrelated"
    whole = prepare(candidate.model_copy(update={"action": action, "avoid": Avoid()}))
    avoid = Avoid() if has_exception or whole.only != page.only else whole.avoid
    why = f"{page.why} {candidate.why}".strip()
    return page.with_(action=action, why=why, avoid=avoid, source="user-stated", status="active")


def _still_true(sentence: str, new: str) -> list[str]:
    relationship = relate_texts(new, sentence)
    if relationship == "unrelated":
        return [sentence]
    if len(parts := _NEXT_INSTRUCTION.split(sentence)) > 1:
        return [instruction(kept) for part in parts for kept in _still_true(part, new)]
    is_exception = _has_setting(new) != _has_setting(sentence)
    return [sentence] if relationship == "conflicts" and is_exception else []


def _has_setting(text: str) -> bool:
    return any(claim.setting for claim in claims(text))
