"""The decisions that wait for a person, each with the commands that make it."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from superlearn.compiler.outcomes import Outcome
from superlearn.memory.ageing import stale_pages
from superlearn.pages.confidence import waits
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import Shelves
from superlearn.proposals import open_proposals
from superlearn.upkeep.cross_project import shared_rules
from superlearn.upkeep.share import worth_sharing


@dataclass
class Need:
    subject: str  # a topic, or a proposal's id
    text: str
    why: str
    commands: list[str]
    diff: str = ""


class Scene(NamedTuple):
    project: Project
    shelves: Shelves
    pages: list[Page]
    outcomes: dict[str, Outcome]


class Kind(NamedTuple):
    one: str
    many: str
    command: str  # the one that lists them all, if any does
    find: Callable[[Scene], Iterator[Need]]
    optional: bool = False  # a suggestion: nothing is lost by ignoring it

    def label(self, count: int) -> str:
        return f"{count:,} {self.one if count == 1 else self.many}"


def command(words: str, subject: str = "") -> str:
    """A line that is safe to paste, whatever a page is called."""
    ends_options = " --" if subject.startswith("-") else ""
    return f"superlearn {words}{ends_options} {shlex.quote(subject)}" if subject else f"superlearn {words}"


def _about(page: Page, why: str, *verbs: str) -> Need:
    return Need(page.topic, page.action, why, [command(verb, page.topic) for verb in verbs])


def _not_working(scene: Scene) -> Iterator[Need]:
    for page in scene.pages:
        if page.status == "active" and (outcome := scene.outcomes[page.topic]).not_working:
            why = f"You said it again {outcome.corrected_again:,} times after it was shown. Reword it, or guard it."
            yield _about(page, why, "guard")


def _guards_off(scene: Scene) -> Iterator[Need]:
    for page in scene.pages:
        if scene.outcomes[page.topic].guard_turned_off:
            yield _about(page, "Its guard got in the way of calls that you wanted.", "guard")


def _to_review(scene: Scene) -> Iterator[Need]:
    for page in sorted(filter(waits, scene.pages), key=lambda page: page.last_seen, reverse=True):
        why = "Tentative" if page.status == "active" else "Held for review"
        yield _about(page, f"{why}, so the agent isn't told.", "review --accept", "review --forget")


def _proposals(scene: Scene) -> Iterator[Need]:
    for proposal in open_proposals(scene.project):
        name = shlex.quote(proposal.cluster_id)
        commands = [command(f"propose --{verb}={name}") for verb in ("accept", "reject")]
        why = f"{proposal.rationale} Changes `{proposal.target_file}`."
        text = proposal.pattern.removeprefix(f"{proposal.promotes}: ")
        yield Need(proposal.cluster_id, text, why, commands, proposal.proposed_diff)


def _stale(scene: Scene) -> Iterator[Need]:
    for page, reason in stale_pages(scene.project, scene.shelves):
        yield Need(page.topic, page.action, f"{reason.capitalize()}.", [command("prune")])


def _to_share(scene: Scene) -> Iterator[Need]:
    for page in worth_sharing(scene.shelves):
        yield _about(page, "", "share")


def _in_other_projects(scene: Scene) -> Iterator[Need]:
    for rule in shared_rules(scene.project):
        why = f"Learned in {len(rule.projects)} projects. A personal page holds in all of them."
        yield Need(rule.page.topic, rule.page.action, why, [command("learn --personal", rule.page.action)])


KINDS = {
    "not_working": Kind("rule that isn't working", "rules that aren't working", "", _not_working),
    "guard_off": Kind("guard turned off", "guards turned off", "", _guards_off),
    "review": Kind("page to review", "pages to review", command("review"), _to_review),
    "proposal": Kind("open proposal", "open proposals", command("propose"), _proposals),
    "stale": Kind("stale page", "stale pages", command("prune"), _stale, optional=True),
    "share": Kind("page worth sharing", "pages worth sharing", command("share"), _to_share, optional=True),
    "personal": Kind("rule in other projects too", "rules in other projects too", "", _in_other_projects, True),
}
