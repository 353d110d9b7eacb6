"""Shows proposals, and takes a person's or a script's decision on each."""

from dataclasses import dataclass, field

import click

from superlearn.cli.output import say, warn
from superlearn.knowledge.errors import SuperlearnError
from superlearn.knowledge.project import Project
from superlearn.live.text import one_line
from superlearn.upkeep.findings.ledgers import REJECTED
from superlearn.upkeep.proposals import deciding
from superlearn.upkeep.proposals.drafting import Request, Survey
from superlearn.upkeep.proposals.proposal import Item, Proposal

_ANSWERS = {
    "y": "y",
    "yes": "y",
    "n": "n",
    "no": "n",
    "s": "skip",
    "skip": "skip",
    "d": "details",
    "details": "details",
}
_COLORS = {"+": "green", "-": "red", "@": "cyan"}


@dataclass
class Outcome:
    applied: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.seen)

    @property
    def seen(self) -> list[str]:
        return [*self.applied, *self.rejected, *self.skipped]

    def accept(self, project: Project, proposal: Proposal) -> None:
        deciding.accept(project, proposal)
        self.applied.append(proposal.cluster_id)
        self.files += [edit.file.name for edit in proposal.edits]

    def reject(self, project: Project, proposal: Proposal, reason: str) -> None:
        deciding.reject(project, proposal, reason)
        self.rejected.append(proposal.cluster_id)


def show(proposal: Proposal) -> None:
    say(f"[{proposal.cluster_id}] {proposal.class_}: {proposal.pattern}", bold=True)
    say(f"{one_line(proposal.rationale)}\nEffect: {one_line(proposal.expected_effect)}\n")
    for line in "".join(edit.preview() for edit in proposal.edits).split("\n"):
        say(line, color=_COLORS.get(line[:1]))


def decide_named(
    project: Project, request: Request, accept: tuple[str, ...], reject: tuple[str, ...], reason: str, *, quiet: bool
) -> Outcome:
    """Each is drafted afresh from the files as they are now. Repeating a decision changes nothing."""
    outcome = Outcome()
    for given in dict.fromkeys((*accept, *reject)):
        survey, name = Survey(project, request), given.strip("[] ").lower()
        proposal, decisions = survey.named(name), survey.analysis.decisions
        if proposal and given in accept:
            if not quiet:
                show(proposal)
            outcome.accept(project, proposal)
        elif proposal:
            outcome.reject(project, proposal, reason)
        elif name in (decisions.applied if given in accept else decisions.rejected):
            say(f"{name} was already {'applied' if given in accept else 'rejected'}.", error=True)
        elif decisions.rejection(name):
            raise SuperlearnError(f"{name} was rejected; to see it again, delete its entry in {REJECTED}")
        else:
            raise SuperlearnError(f"no open proposal has the id {name[:40]!r}; `superlearn propose` lists them")
    return outcome


def ask_each(project: Project, request: Request) -> Outcome:
    """A decision can change what comes next, so each proposal is drafted when its turn comes."""
    from superlearn.upkeep.proposals.rewording import reworded

    outcome, survey = Outcome(), Survey(project, request)
    for problem in survey.analysis.history.problems[:5]:
        warn(problem)
    while proposal := next(survey.proposals(without=outcome.seen), None):
        proposal = reworded(project, proposal)
        show(proposal)
        answer = _ask(proposal)
        if answer == "skip":
            outcome.skipped.append(proposal.cluster_id)
            continue
        try:
            if answer == "y":
                outcome.accept(project, proposal)
            else:
                outcome.reject(
                    project, proposal, click.prompt("Why not?", default="", show_default=False, prompt_suffix=" ")
                )
        except deciding.StaleDraftError as error:
            warn(f"{error}, so it is drafted again.")
        survey = Survey(project, request)
    return outcome


def _ask(proposal: Proposal) -> str:
    while True:
        answer = _ANSWERS.get(click.prompt("Apply this? [y/n/skip/details]", prompt_suffix=" ").strip().lower())
        if answer == "details":
            say("\n".join(map(_detail, proposal.evidence)))
        elif answer:
            say()
            return answer


def _detail(item: Item) -> str:
    place = item.get("topic") or ":".join(str(item[key]) for key in ("file", "line") if item.get(key))
    return "  " + "  ".join(
        one_line(part) for part in (item.get("date"), item.get("severity"), place, item["message"]) if part
    )
