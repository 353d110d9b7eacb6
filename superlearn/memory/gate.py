"""The admission gate: one recorded verdict for each candidate."""

from dataclasses import dataclass

from superlearn.compiler.avoid import with_plain_ban
from superlearn.compiler.team import announce_override
from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line, printable
from superlearn.memory import merge
from superlearn.memory.coverage import Coverage
from superlearn.memory.describe import objection, sharpen
from superlearn.memory.editing import Memory
from superlearn.memory.merge import Relatives, is_newer, relatives
from superlearn.memory.names import without_secrets
from superlearn.memory.relation import relate
from superlearn.pages.candidate import Candidate, Outcome, Verdict
from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Page, Shelf

TEXT_LIMIT = 4000
_USERS_WORD = ("correction", "confirmation", "rule")


def prepare(candidate: Candidate) -> Candidate:
    """The candidate as it would be written: without secrets, with its trigger, tags and guard."""
    topic = candidate.topic and without_secrets(candidate.topic, f"{candidate.action}\n{candidate.why}")
    candidate = sharpen(Candidate.model_validate(_clean(candidate.model_dump() | {"topic": topic})))
    is_users_word = candidate.source == "user-stated" or candidate.evidence.kind in _USERS_WORD
    return with_plain_ban(candidate) if is_users_word else candidate


def admit(memory: Memory, proposed: Candidate, *, shelf: Shelf = "project", asked: bool = False) -> Verdict | None:
    """None for a candidate that has had its verdict. What a person `asked` to save isn't judged for its worth."""
    key = digest(proposed.evidence.ref, proposed.action, memory.author, shelf)
    decided = (verdict for verdict in memory.verdicts("ref", proposed.evidence.ref) if verdict.key == key)
    if any(not asked or verdict.topic in memory.pages for verdict in decided):
        return None
    candidate = prepare(proposed)
    return memory.record(_Admission(memory, candidate, key, shelf, asked).decide(candidate.action != proposed.action))


@dataclass
class _Admission:
    memory: Memory
    candidate: Candidate
    key: str
    shelf: Shelf
    asked: bool

    def decide(self, sharpened: bool) -> Verdict:
        candidate = self.candidate
        if self._is_forgotten():
            return self._verdict("drop", "the user forgot this", action="")
        found = relatives(self.memory, candidate)
        if not candidate.action or (not self.asked and not found.same and objection(candidate)):
            return self._verdict("drop", objection(candidate) or "it says nothing")
        if outdated := self._outdated_by(found):
            return self._verdict("drop", f"{outdated.topic} says otherwise, and takes precedence")
        same = next((page for page in found.same if self.shelf != "personal" or page.shelf == "personal"), None)
        return self._absorb(same, found) if same else self._save(found, sharpened)

    def _is_forgotten(self) -> bool:
        """What a clock that ran ahead forgot would otherwise bar all that the user says until that time comes."""
        candidate, now = self.candidate, self.memory.project.timestamp()
        barring = (stone for stone in self.memory.tombstones if stone.bars(candidate))
        return any(candidate.evidence.ref in stone.refs or not "" < candidate.ts <= now < stone.ts for stone in barring)

    def _outdated_by(self, found: Relatives) -> Page | None:
        """Old evidence doesn't overturn newer, and a fix doesn't overturn the user."""
        for page in self.memory.near(self.candidate):
            is_withdrawn = page.status == "deprecated" and page.evidence and page.evidence[-1].kind == "exception"
            if is_withdrawn and is_newer(self.memory, page, self.candidate) and relate(self.candidate, page) == "same":
                return page
        for page in found.reverses:
            outranked = self.candidate.evidence.kind == "fix" and page.source != "observed"
            if outranked or (self.candidate.relation != "supersedes" and is_newer(self.memory, page, self.candidate)):
                return page
        return None

    def _absorb(self, page: Page, found: Relatives) -> Verdict:
        candidate = self.candidate
        if any(item.ref == candidate.evidence.ref and item.kind == candidate.evidence.kind for item in page.evidence):
            return self._verdict("absorb", "the page already cites this event", topic=page.topic)
        if candidate.evidence.kind == "fix" and any(
            v.kind == "fix" and v.session == candidate.session for v in self.memory.verdicts("topic", page.topic)
        ):
            return self._verdict("absorb", "the same fix again in one session counts once", topic=page.topic)
        page = merge.absorb(self.memory, page, candidate, self.shelf)
        return self._verdict(
            "absorb", "the page says the same", topic=page.topic, superseded=self._overturn(page, found)
        )

    def _save(self, found: Relatives, sharpened: bool) -> Verdict:
        coverage = (
            None
            if self.candidate.promoted_to or self.shelf != "project"
            else self.memory.documents.find(self.candidate)
        )
        stated = coverage if coverage and coverage.agrees and coverage.complete else None
        earlier = self._said_before(stated) if stated else []
        needs_page = self.asked or self.candidate.avoid or earlier or found.reverses
        if stated and (merge.is_tentative(self.candidate) or not needs_page):
            return self._verdict("absorb", f"{stated.path} already says so", covered_by=_place(stated))
        if coverage and not stated:
            self._suggest_doc_update(coverage)

        waits = self.memory.project.config.review_first and not self.asked
        in_file = stated.path if stated and not stated.path.startswith("commit ") else ""
        page = self.memory.create(
            merge.with_links(self.candidate, found.unrelated, found.conflicts),
            *earlier,
            self.candidate.evidence,
            topic=self.candidate.topic,
            shelf=self.shelf,
            status="needs-review" if waits else "active",
            promoted_to=self.candidate.promoted_to or in_file,
        )
        outcome: Outcome = "improve" if sharpened else "save"
        reason = f"{stated.path} says so, and that wasn't enough" if stated else "nothing covers it yet"
        superseded = self._overturn(page, found)
        return self._verdict(outcome, reason, topic=page.topic, wrote=page.wording_digest(), superseded=superseded)

    def _overturn(self, page: Page, found: Relatives) -> list[str]:
        """Returns the topics that `page` supersedes. A tentative signal overturns nothing."""
        if merge.is_tentative(self.candidate):
            return []
        by_user = self.candidate.evidence.kind in _USERS_WORD or self.candidate.relation == "supersedes"
        replaced = found.reverses if by_user else []
        for old in [*found.conflicts, *([] if by_user else found.reverses)]:
            if by_user or old.source in ("observed", "inferred"):
                merge.contradict(self.memory, old, self.candidate)
        for old in [*found.conflicts, *replaced] if by_user else []:
            if old.topic in self.memory.shelves.on["team"]:
                announce_override(self.memory.project, old)
        for old in replaced:
            merge.supersede(self.memory, old, page)
        if replaced:
            self.memory.save(page.with_(supersedes=replaced[0].topic), page.shelf)
        return [old.topic for old in replaced]

    def _said_before(self, stated: Coverage) -> list[Evidence]:
        verdicts = self.memory.verdicts("covered_by", _place(stated))
        return [
            Evidence.model_validate(
                {"date": verdict.ts[:10] or self.memory.project.today(), "kind": verdict.kind, "ref": verdict.ref}
            )
            for verdict in verdicts
            if verdict.outcome == "absorb" and verdict.ref != self.candidate.evidence.ref and verdict.kind != "signal"
        ]

    def _suggest_doc_update(self, coverage: Coverage) -> None:
        if not merge.is_tentative(self.candidate) and not coverage.path.startswith("commit "):
            verb = "add to" if coverage.agrees else "replace"
            line = f'- {coverage.path}: {verb} "{one_line(coverage.line, 300)}" -> "{one_line(self.candidate.action)}"'
            self.memory.journal.doc_updates.append(line)

    def _verdict(self, outcome: Outcome, reason: str, **details: object) -> Verdict:
        candidate = self.candidate
        facts = candidate.model_dump(include={"action", "session", "branch", "everywhere"}) | details
        facts["corrected"] = one_line(candidate.corrected_target, 160) if facts.get("topic") else ""
        ts, evidence = candidate.ts or self.memory.project.timestamp(), candidate.evidence
        about = {"key": self.key, "ref": evidence.ref, "kind": evidence.kind, "ts": ts, "author": self.memory.author}
        return Verdict.model_validate({**facts, **about, "outcome": outcome, "reason": reason})


def _place(coverage: Coverage) -> str:
    return f"{coverage.path}#{digest(coverage.line)[:8]}"


def _clean(value: object) -> object:
    if isinstance(value, dict):
        return {key: item if key in ("ref", "session") else _clean(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_clean(item) for item in value]
    return redact(printable(value), TEXT_LIMIT).strip() if isinstance(value, str) else value
