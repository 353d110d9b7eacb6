"""Carries out a yes or a no. It is written down first, so that the next run finishes what a killed one began."""

from dataclasses import dataclass, field
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from superlearn.live.base.text import digest
from superlearn.memory.editing import editing
from superlearn.memory.journal import Plan, WriteAhead
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.proposals import pending
from superlearn.proposals.drafting import Selection, Survey
from superlearn.proposals.findings import ledgers, log
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.markdown import code, plain
from superlearn.proposals.patterns_report import write_patterns
from superlearn.proposals.proposal import Proposal


class StaleDraftError(SuperlearnError):
    pass


class _Write(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    before: bytes | None
    after: bytes
    mode: int


class _Plan(Plan):
    writes: list[_Write] = Field(default_factory=list)
    ledger: str
    entry: str
    findings: list[str]
    promotes: str = ""
    pending_line: str


@dataclass
class Decided:
    """What one run did, by proposal."""

    applied: list[Proposal] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on those that needed no decision

    @property
    def seen(self) -> list[str]:
        return [*(proposal.cluster_id for proposal in self.applied), *self.rejected, *self.skipped]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(edit.file.name for proposal in self.applied for edit in proposal.edits))

    def decide(self, project: Project, proposal: Proposal, *, is_yes: bool, reason: str) -> None:
        if is_yes:
            accept(project, proposal)
            self.applied.append(proposal)
        else:
            reject(project, proposal, reason)
            self.rejected.append(proposal.cluster_id)


def decide_named(project: Project, selection: Selection, answers: dict[str, bool], reason: str) -> Decided:
    """One unknown id stops them all. Repeating a decision changes nothing."""
    answers = {given.strip("[] ").lower(): is_yes for given, is_yes in answers.items()}
    decided, survey = Decided(), Survey(project, selection)
    settled = {name: _settled(survey, name, is_yes) for name, is_yes in answers.items() if not survey.named(name)}
    decided.notes += settled.values()
    for name in [name for name in answers if name not in settled]:
        if proposal := survey.named(name):
            decided.decide(project, proposal, is_yes=answers[name], reason=reason)
            survey = Survey(project, selection)
        else:
            decided.notes.append(f"{name} has nothing left to change.")
    return decided


def wrap_up(project: Project, selection: Selection, *, archive: bool) -> int | None:
    """Writes the report of patterns, and returns how many settled rows were archived. None with no review history."""
    analysis = Survey(project, selection).analysis
    if not analysis.history.rows:
        return None
    with log.write_lock(project):
        write_patterns(project, analysis)
        return log.archive(project, analysis.settled()) if archive else 0


def accept(project: Project, proposal: Proposal) -> None:
    """Raises StaleDraftError, having changed nothing, if a target is not as it was when drafted."""
    facts = {
        "Source": f"{proposal.class_}. {plain(proposal.rationale, 600)}",
        "Applied via": f"superlearn propose ({proposal.kind})",
        "Files modified": ", ".join(code(edit.file.name) for edit in proposal.edits),
        "Expected effect": plain(proposal.expected_effect),
    }
    plan = _plan(project, proposal, ledgers.APPLIED, proposal.pattern, facts)
    plan.promotes = proposal.promotes
    for edit in proposal.edits:
        mode = 0o755 if edit.executable else 0o644
        plan.writes.append(_Write(name=edit.file.name, before=edit.file.data, after=edit.data, mode=mode))
    _begin(project, plan)


def reject(project: Project, proposal: Proposal, reason: str) -> None:
    facts = {
        "Evidence at rejection": str(proposal.weight),
        "Reason": plain(reason, 1000) or "no reason given",
        "Re-proposal threshold": f"more than {2 * proposal.weight}",
    }
    # The ledger is tracked by git, and a page that was refused stays private.
    heading = proposal.pattern if proposal.findings else f"{proposal.class_} for {proposal.target_file}"
    _begin(project, _plan(project, proposal, ledgers.REJECTED, heading, facts))


def finish_interrupted(project: Project) -> None:
    if _written_ahead(project).path.exists():
        with log.write_lock(project):
            _written_ahead(project).recover()


def _settled(survey: Survey, name: str, is_yes: bool) -> str:
    decisions = survey.analysis.decisions
    if name in (decisions.applied if is_yes else decisions.rejected):
        return f"{name} was already {'applied' if is_yes else 'rejected'}."
    if decisions.rejection(name):
        raise SuperlearnError(f"{name} was rejected; to see it again, delete its entry in {ledgers.REJECTED}")
    if name in decisions.applied:
        raise SuperlearnError(f"{name} was applied; to undo it, edit the file that {ledgers.APPLIED} names")
    raise SuperlearnError(f"no open proposal has the id {name[:40]!r}; give it with the options that listed it")


def _plan(project: Project, proposal: Proposal, ledger: str, heading: str, facts: dict[str, str]) -> _Plan:
    entry = ledgers.entry(project.today(), proposal.cluster_id, plain(heading, 120), facts)
    return _Plan(ledger=ledger, entry=entry, findings=proposal.findings, pending_line=proposal.pending_line)


def _begin(project: Project, plan: _Plan) -> None:
    with log.write_lock(project):
        _written_ahead(project).recover()
        for write in plan.writes:
            if ProjectFile.read(project, write.name).data != write.before:
                raise StaleDraftError(f"{write.name}: has changed since the draft")
        _written_ahead(project).run(plan)


def _carry_out(project: Project, plan: _Plan) -> None:
    """Every step can be repeated."""
    try:
        for write in plan.writes:
            file = ProjectFile.read(project, write.name)
            if file.data not in (write.before, write.after):
                return  # edited since the kill: it is drafted again
            file.write(write.after, write.mode)
    except (SuperlearnError, OSError):
        _written_ahead(project).abandon()  # or a read-only target would block every later decision
        raise
    if plan.promotes or plan.pending_line:
        _update_store(project, plan)
    ledgers.record(project, plan.ledger, plan.entry)
    log.archive(project, set(plan.findings))


def _update_store(project: Project, plan: _Plan) -> None:
    with editing(project, "propose") as memory:
        if page := memory.pages.get(plan.promotes):
            memory.save(page.with_(promoted_to=plan.writes[0].name))
        if plan.pending_line:
            pending.remove(project, plan.pending_line)


def _written_ahead(project: Project) -> WriteAhead[_Plan]:
    return WriteAhead(project, f"decision-{digest(project.store.worktree)}.json", _Plan, partial(_carry_out, project))
