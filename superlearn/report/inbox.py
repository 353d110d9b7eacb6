"""All that needs the user, most useful first. `review`, `status` and the report show this one list."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from superlearn.compiler.guards import Guard, Guards
from superlearn.compiler.outcomes import Outcome, load_outcomes
from superlearn.memory.ageing import stale_pages
from superlearn.pages.confidence import is_live, waits
from superlearn.pages.dismissals import dismiss, dismissal, load_dismissals
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_named, topic_meant
from superlearn.pages.page import GuardMode, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import Shelves, load_shelves
from superlearn.pages.state import open_state
from superlearn.proposals import deciding
from superlearn.proposals.drafting import Survey
from superlearn.proposals.proposal import Proposal
from superlearn.summarizer.reading.wishes import is_wish, wished_refs
from superlearn.upkeep.acceptance import accept
from superlearn.upkeep.audit import clashes_among_live, prune, retire
from superlearn.upkeep.cross_project import make_personal, shared_rules
from superlearn.upkeep.forget import forget
from superlearn.upkeep.guarding import enforce_unproved, set_guard
from superlearn.upkeep.share import share, worth_sharing

_QUOTES_SHOWN = 3


@dataclass(frozen=True)
class Option:
    """One way to clear an item."""

    key: str  # that `review` takes for it
    name: str  # for `review --do`
    label: str
    run: Callable[[], object] | None  # None where it takes the user's own words
    done: str = ""  # what to say afterwards
    command: str = ""  # where another command than `review --do` does it


@dataclass
class Need:
    subject: str  # a topic, two joined by `+`, or a proposal's id
    text: str
    why: str
    options: list[Option]
    details: list[tuple[str, str]] = field(default_factory=list)
    diff: str = ""
    state: str = ""  # where the kind's own doesn't say enough
    kind: str = ""

    @property
    def commands(self) -> list[str]:
        return [
            option.command or command(f"review --do {option.name}", self.subject)
            for option in self.options
            if option.run or option.command
        ]


class Inbox:
    """One look at the project. After a decision, take a new one."""

    def __init__(
        self, project: Project, shelves: Shelves | None = None, outcomes: dict[str, Outcome] | None = None
    ) -> None:
        self.project = project
        self.shelves = load_shelves(project) if shelves is None else shelves
        self.pages = list(self.shelves.values())
        self.outcomes = load_outcomes(project, self.pages).by_topic if outcomes is None else outcomes
        self.problems: list[str] = []  # each left some items out
        self._found: dict[tuple[str, str], Need] = {}
        self._rest = iter(self)

    def __iter__(self) -> Iterator[Need]:
        """Each kind is worked out only when it is reached."""
        for name, kind in KINDS.items():
            try:
                for need in kind.find(self):
                    need.kind, need.state = name, need.state or kind.state
                    yield need
            except (SuperlearnError, OSError) as error:
                self.problems.append(str(error))

    def current(self, need: Need) -> Need | None:
        """An item of an earlier look, as it is now. None if it has been cleared."""
        while (need.kind, need.subject) not in self._found and (found := next(self._rest, None)):
            self._found[found.kind, found.subject] = found
        return self._found.get((need.kind, need.subject))

    def about(self, name: str) -> list[Need]:
        wanted = topic_meant(name)
        found = [need for need in self if wanted in (need.subject.lower(), *need.subject.lower().split("+"))]
        if not found:
            topic = page_named(self.shelves, name).topic
            raise SuperlearnError(f"{topic} is not waiting for review; `superlearn show {topic}` prints it")
        return found

    def option(self, name: str, choice: str) -> Option:
        options = [option for need in self.about(name) for option in need.options if option.run]
        if found := next((option for option in options if option.name == choice.lower()), None):
            return found
        names = ", ".join(dict.fromkeys(option.name for option in options))
        raise SuperlearnError(f"{choice[:40]!r} is not a choice for {name}; it has {names}")

    @cached_property
    def dismissed(self) -> set[str]:
        with open_state(self.project, create=False) as state:
            return load_dismissals(state)

    def topics(self, query: str) -> set[str]:
        with open_state(self.project, create=False) as state:
            return {topic for (topic,) in state.rows(query)}

    def guards(self, topics: set[str]) -> list[Guard]:
        """Of those that are live."""
        pages = [page for page in self.pages if page.topic in topics and is_live(page)]
        with open_state(self.project, create=False) as state:
            return list(map(Guards(self.project, state).of, pages)) if pages else []

    def dismissing(self, name: str, label: str, key: str) -> Option:
        def run() -> None:
            with open_state(self.project) as state:
                dismiss(state, key)

        return Option(name[0], name, label, run, "Left as it is.")


def command(words: str, subject: str = "") -> str:
    """A line that is safe to paste, whatever a page is called."""
    ends_options = " --" if subject.startswith("-") else ""
    return f"superlearn {words}{ends_options} {shlex.quote(subject)}" if subject else f"superlearn {words}"


def _editing(page: Page) -> Option:
    return Option("e", "edit", "edit the page", None, command=command("edit", page.topic))


def _guarding(inbox: Inbox, page: Page, mode: GuardMode, label: str) -> Option:
    run, line = partial(set_guard, inbox.project, page.topic, mode), f"{command('guard', page.topic)} {mode}"
    return Option(mode[0], mode, label, run, f"The guard of {page.topic} is set to {mode}.", line)


def _checks(guard: Guard) -> list[tuple[str, str]]:
    return [("Check", f"{guard.in_words(check)}.") for check in guard.checks]


def _not_working(inbox: Inbox) -> Iterator[Need]:
    for guard in inbox.guards({topic for topic, outcome in inbox.outcomes.items() if outcome.not_working}):
        page, repeats = guard.page, inbox.outcomes[guard.page.topic].corrected_again
        if (key := dismissal("not_working", page.topic, str(repeats))) not in inbox.dismissed:
            options = [_editing(page), inbox.dismissing("leave", "leave it", key)]
            if guard.checks and guard.mode != "block":
                options.insert(0, _guarding(inbox, page, "block", "block every call that breaks it"))
            why = f"You said it again {repeats:,} times after it was shown."
            yield Need(page.topic, page.action, why, options, _checks(guard))


def _guards_off(inbox: Inbox) -> Iterator[Need]:
    for guard in inbox.guards({topic for topic, outcome in inbox.outcomes.items() if outcome.guard_turned_off}):
        page = guard.page
        options = [_guarding(inbox, page, "remind", "remind again"), _guarding(inbox, page, "off", "off for good")]
        calls = [("Wanted", f"`{call.target or call.tool}`") for call in guard.stopped_calls[-_QUOTES_SHOWN:]]
        why = f"Its guard turned off, because {guard.reason}."
        yield Need(page.topic, page.action, why, options, _checks(guard) + calls)


def _conflicts(inbox: Inbox) -> Iterator[Need]:
    for one, other, is_duplicate in clashes_among_live(inbox.pages):
        if (key := dismissal("conflict", one.action, other.action)) not in inbox.dismissed:
            options = [
                Option(
                    digit,
                    name,
                    f"keep only the {name}",
                    partial(retire, inbox.project, lost.topic, kept.topic),
                    f"Retired {lost.topic}.",
                )
                for digit, name, kept, lost in (("1", "first", one, other), ("2", "second", other, one))
            ]
            why = "Two rules say the same." if is_duplicate else "Two rules disagree, and the agent is told both."
            options.append(inbox.dismissing("both", "both stay", key))
            text = f"1. {one.action}\n2. {other.action}"
            yield Need(f"{one.topic}+{other.topic}", text, why, options, state="duplicate" * is_duplicate)


def _unproved(inbox: Inbox) -> Iterator[Need]:
    for guard in inbox.guards(
        inbox.topics("SELECT topic FROM compiled WHERE json_extract(data, '$.stage') = 'review'")
    ):
        page, key = guard.page, dismissal("unproved", guard.page.topic, guard.page.action)
        if guard.unproved and page.guard != "off" and key not in inbox.dismissed:
            details = []
            for proof in guard.unproved:
                details += [("Check", f"{guard.in_words(proof.check)}."), ("But", proof.problem)]
                details += [("Hit", f"`{call}`") for call in proof.hit_calls[:_QUOTES_SHOWN]]
            run = partial(enforce_unproved, inbox.project, page.topic)
            enforce = Option("u", "use", "use it anyway", run, f"The check is now in {page.topic}.")
            options = [enforce, inbox.dismissing("drop", "drop the check", key)]
            yield Need(
                page.topic, page.action, "A check for it could not be proved, so it stops nothing.", options, details
            )


def _waiting(inbox: Inbox) -> Iterator[Need]:
    with open_state(inbox.project, create=False) as state:
        wished = wished_refs(state)
    for page in sorted(
        filter(waits, inbox.pages), key=lambda page: (is_wish(page, wished), page.last_seen), reverse=True
    ):
        project, topic = inbox.project, page.topic
        options = [
            Option(
                "a",
                "accept",
                "accept",
                partial(accept, project, [topic]),
                f"Accepted {topic}.",
                command("review --accept", topic),
            ),
            Option("e", "reword", "edit and accept", None),
            Option(
                "f",
                "forget",
                "forget",
                partial(forget, project, [topic]),
                f"Forgot {topic}.",
                command("review --forget", topic),
            ),
        ]
        if page.status == "needs-review":
            state_name, why = "needs review", "Held for review, so the agent isn't told."
        elif is_wish(page, wished):
            state_name, why = "wish", "You keep asking for this. Accepting makes it a rule."
        else:
            state_name, why = "tentative", "Tentative, so the agent isn't told."
        said = [
            ("Said", f'"{item.quote}"' + f" on {item.date}" * bool(item.date)) for item in page.evidence if item.quote
        ]
        details = [(label, text) for label, text in (("Trigger", page.trigger), ("Why", page.why)) if text]
        yield Need(topic, page.action, why, options, details + said[-_QUOTES_SHOWN:], state=state_name)


def _for_all_projects(inbox: Inbox) -> Iterator[Need]:
    said_so = inbox.topics("SELECT topic FROM verdicts WHERE json_extract(data, '$.everywhere')")
    reasons = {rule.page.topic: f"Learned in {len(rule.projects)} projects." for rule in shared_rules(inbox.project)}
    reasons |= dict.fromkeys(said_so, "You said it of all your projects.")
    for page in [page for page in inbox.pages if page.topic in reasons and is_live(page)]:
        key = dismissal("personal", page.topic, page.action)
        if page.topic not in inbox.shelves.on["personal"] and key not in inbox.dismissed:
            run, done = partial(make_personal, inbox.project, page.topic), f"{page.topic} now holds in every project."
            options = [
                Option("p", "personal", "make it personal", run, done),
                inbox.dismissing("here", "here only", key),
            ]
            yield Need(page.topic, page.action, f"{reasons[page.topic]} A personal page holds in all of them.", options)


def _stale(inbox: Inbox) -> Iterator[Need]:
    for stale in stale_pages(inbox.project, inbox.shelves):
        if not waits(page := stale.page):
            delete = Option("d", "delete", "delete", partial(prune, inbox.project, [stale]), f"Deleted {page.topic}.")
            options = [delete, inbox.dismissing("keep", "keep", stale.dismissal)]
            yield Need(page.topic, page.action, f"{stale.reason.capitalize()}.", options)


def _proposals(inbox: Inbox) -> Iterator[Need]:
    for proposal in Survey(inbox.project, pages=inbox.shelves).proposals(all_of_them=True):
        text = proposal.pattern.removeprefix(f"{proposal.promotes}: ")
        why = f"{proposal.rationale} Changes `{proposal.target_file}`."
        yield Need(proposal.cluster_id, text, why, _decisions(inbox.project, proposal), diff=proposal.preview)


def _decisions(project: Project, proposal: Proposal) -> list[Option]:
    name, changed = shlex.quote(proposal.cluster_id), ", ".join(edit.file.name for edit in proposal.edits)
    yes, no = partial(deciding.accept, project, proposal), partial(deciding.reject, project, proposal, "")
    return [
        Option(
            "a", "apply", "apply", yes, f"Changed, and not committed: {changed}", command(f"propose --accept={name}")
        ),
        Option("r", "reject", "reject", no, "Turned down.", command(f"propose --reject={name}")),
    ]


def _to_share(inbox: Inbox) -> Iterator[Need]:
    for page in worth_sharing(inbox.shelves):
        if (key := dismissal("share", page.topic, page.action)) not in inbox.dismissed:
            run, done = partial(share, inbox.project, [page.topic]), "Shared. Commit .superharness/team to pass it on."
            copy = Option("c", "share", "copy it to the team's shelf", run, done, command("share", page.topic))
            why = "Strong enough for the team's shelf, which git tracks."
            yield Need(page.topic, page.action, why, [copy, inbox.dismissing("mine", "mine only", key)])


class NeedKind(NamedTuple):
    state: str
    one: str
    many: str
    find: Callable[[Inbox], Iterator[Need]]
    optional: bool = False  # a suggestion: nothing is lost by ignoring it

    def label(self, count: int) -> str:
        return f"{count:,} {self.one if count == 1 else self.many}"


KINDS = {
    "not_working": NeedKind("not working", "rule that isn't working", "rules that aren't working", _not_working),
    "guard_off": NeedKind("guard off", "guard turned off", "guards turned off", _guards_off),
    "conflict": NeedKind("conflict", "pair of rules that clash", "pairs of rules that clash", _conflicts),
    "unproved": NeedKind("unproved check", "rule with an unproved check", "rules with unproved checks", _unproved),
    "review": NeedKind("tentative", "page to review", "pages to review", _waiting),
    "personal": NeedKind(
        "for all projects", "rule for all projects", "rules for all projects", _for_all_projects, True
    ),
    "proposal": NeedKind("proposal", "open proposal", "open proposals", _proposals),
    "stale": NeedKind("stale", "stale page", "stale pages", _stale, optional=True),
    "share": NeedKind("worth sharing", "page worth sharing", "pages worth sharing", _to_share, optional=True),
}
