"""Shows proposals, and takes a person's or a script's decision on each."""

from dataclasses import dataclass, field

import click

from superlearn.cli.output import say, say_diff, warn
from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project
from superlearn.proposals import deciding
from superlearn.proposals.drafting import Request, Survey
from superlearn.proposals.findings.ledgers import APPLIED, REJECTED
from superlearn.proposals.proposal import Item, Proposal

_ANSWERS = {form: word for word in ("yes", "no", "skip", "details", "quit") for form in (word, word[0])}
_MOST_PROBLEMS = 20


@dataclass
class Outcome:
    applied: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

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
    say_diff(proposal.preview)


def warn_of(problems: list[str]) -> None:
    problems = list(dict.fromkeys(problems))
    for problem in problems[:_MOST_PROBLEMS]:
        warn(problem)
    if rest := problems[_MOST_PROBLEMS:]:
        warn(f"{len(rest):,} more like these.")


def decide_named(
    project: Project, request: Request, accept: tuple[str, ...], reject: tuple[str, ...], reason: str, *, quiet: bool
) -> Outcome:
    """One unknown id stops them all. Repeating a decision changes nothing."""
    verdicts = {given.strip("[] ").lower(): given in accept for given in (*accept, *reject)}
    outcome, survey = Outcome(), Survey(project, request)
    for name in [name for name, is_yes in verdicts.items() if _is_undecided(survey, name, is_yes)]:
        if not (proposal := survey.named(name)):
            say(f"{name} has nothing left to change.", error=True)
            continue
        if not verdicts[name]:
            outcome.reject(project, proposal, reason)
        else:
            if not quiet:
                show(proposal)
            outcome.accept(project, proposal)
        survey = Survey(project, request)
    return outcome


def _is_undecided(survey: Survey, name: str, is_yes: bool) -> bool:
    decisions = survey.analysis.decisions
    if survey.named(name):
        return True
    if name in (decisions.applied if is_yes else decisions.rejected):
        say(f"{name} was already {'applied' if is_yes else 'rejected'}.", error=True)
        return False
    if decisions.rejection(name):
        raise SuperlearnError(f"{name} was rejected; to see it again, delete its entry in {REJECTED}")
    if name in decisions.applied:
        raise SuperlearnError(f"{name} was applied; to undo it, edit the file that {APPLIED} names")
    raise SuperlearnError(f"no open proposal has the id {name[:40]!r}; give it with the options that listed it")


def ask_each(project: Project, request: Request) -> Outcome:
    """A decision can change what comes next, so each proposal is drafted when its turn comes."""
    from superlearn.proposals.rewording import reworded

    outcome, survey = Outcome(), Survey(project, request)
    while proposal := next(survey.proposals(without=outcome.seen), None):
        proposal = reworded(project, proposal)
        show(proposal)
        answer, reason = _ask(proposal)
        if answer in ("skip", "quit"):
            outcome.skipped.append(proposal.cluster_id)
            if answer == "quit":
                break
            continue
        try:
            if answer == "yes":
                outcome.accept(project, proposal)
            else:
                outcome.reject(project, proposal, reason)
        except deciding.StaleDraftError as error:
            warn(f"{error}, so it is drafted again.")
        survey = Survey(project, request)
    if outcome.seen:
        warn_of([*survey.analysis.history.problems, *survey.problems])
    return outcome


def _ask(proposal: Proposal) -> tuple[str, str]:
    """The answer, and the reason for a no. Ctrl-C and Ctrl-D quit, so that what was decided is still summed up."""
    try:
        while True:
            answer = _ANSWERS.get(click.prompt("Apply this? [y/n/skip/details]", prompt_suffix=" ").strip().lower())
            if answer == "no":
                return answer, click.prompt("Why not?", default="", show_default=False, prompt_suffix=" ")
            if answer == "details":
                say("\n".join(map(_detail, proposal.evidence)))
            elif answer:
                return answer, ""
            else:
                say("y applies it, n turns it down, skip leaves it for later, details shows the evidence, q stops.")
    except click.Abort:
        return "quit", ""
    finally:
        say()


def _detail(item: Item) -> str:
    place = item.get("topic") or ":".join(str(item[key]) for key in ("file", "line") if item.get(key))
    return "  " + "  ".join(
        one_line(part) for part in (item.get("date"), item.get("severity"), place, item["message"]) if part
    )
