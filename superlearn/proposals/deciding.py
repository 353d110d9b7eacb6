"""Carries out a yes or a no. It is written down first, so that the next run finishes what a killed one began."""

import contextlib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from superlearn.live.base import files
from superlearn.live.base.text import digest
from superlearn.memory.editing import editing
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.project import Project
from superlearn.proposals import pending
from superlearn.proposals.findings import ledgers, log
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.markdown import code, plain
from superlearn.proposals.proposal import Proposal


class StaleDraftError(SuperlearnError):
    pass


class _Write(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    before: bytes | None
    after: bytes
    mode: int


class _Plan(BaseModel):
    v: int = 1
    token: str = ""  # a plan that came with a clone can't carry it
    writes: list[_Write] = []
    ledger: str
    entry: str
    findings: list[str]
    promotes: str = ""
    pending_line: str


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
    if _plan_file(project).exists():
        with log.write_lock(project):
            _recover(project)


def _plan(project: Project, proposal: Proposal, ledger: str, heading: str, facts: dict[str, str]) -> _Plan:
    entry = ledgers.entry(project.today(), proposal.cluster_id, plain(heading, 120), facts)
    return _Plan(ledger=ledger, entry=entry, findings=proposal.findings, pending_line=proposal.pending_line)


def _begin(project: Project, plan: _Plan) -> None:
    with log.write_lock(project):
        _recover(project)
        for write in plan.writes:
            if ProjectFile.read(project, write.name).data != write.before:
                raise StaleDraftError(f"{write.name}: has changed since the draft")
        plan.token = project.token()
        write_file(_plan_file(project), plan.model_dump_json(), mode=0o600)
        _carry_out(project, plan)


def _recover(project: Project) -> None:
    with contextlib.suppress(ValidationError):
        plan = _Plan.model_validate_json(files.read(str(_plan_file(project)), 1 << 27))
        if plan.token == project.token():
            _carry_out(project, plan)
    _plan_file(project).unlink(missing_ok=True)


def _carry_out(project: Project, plan: _Plan) -> None:
    """Every step can be repeated."""
    try:
        for write in plan.writes:
            file = ProjectFile.read(project, write.name)
            if file.data not in (write.before, write.after):
                _plan_file(project).unlink()  # edited since the kill: it is drafted again
                return
            file.write(write.after, write.mode)
    except (SuperlearnError, OSError):
        _plan_file(project).unlink()  # or a read-only target would block every later decision
        raise
    if plan.promotes or plan.pending_line:
        _update_store(project, plan)
    ledgers.record(project, plan.ledger, plan.entry)
    log.archive(project, set(plan.findings))
    _plan_file(project).unlink()


def _update_store(project: Project, plan: _Plan) -> None:
    with editing(project, "propose") as memory:
        if page := memory.pages.get(plan.promotes):
            memory.save(page.with_(promoted_to=plan.writes[0].name))
        if plan.pending_line:
            pending.remove(project, plan.pending_line)


def _plan_file(project: Project) -> Path:
    return project.folder / "local" / f"decision-{digest(project.store.worktree)}.json"
