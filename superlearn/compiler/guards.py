"""Gathers each page's checks from wherever they are, and decides whether its guard is on."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from superlearn.compiler.avoid import avoid_checks, stopped_fixes, with_plain_ban
from superlearn.compiler.backtest import matcher_of
from superlearn.compiler.history import STATED, History, WantedCall
from superlearn.live.guard.done import past_steps
from superlearn.live.guard.requests import ORDERED, stance
from superlearn.live.guard.steps import Step
from superlearn.pages.checks import Check
from superlearn.pages.compiled import Compilations, Compiled, Proof
from superlearn.pages.confidence import is_live
from superlearn.pages.page import GuardMode, Page
from superlearn.pages.project import Project
from superlearn.pages.state import State, open_state
from superlearn.wording.bans import plain_ban

OVERRIDE_LIMIT = 3
_BY_A_MACHINE = ("fix", "observed", "signal")


@dataclass
class Guard:
    page: Page  # with its plain ban, if that is all that it has
    compiled: Compiled | None = None
    checks: list[Check] = field(default_factory=list)
    mode: GuardMode = "off"
    reason: str = "the page has no check"
    is_provisional: bool = False  # its checks are from before the rule was narrowed, so the user is asked
    asks_for_review: bool = False  # no check can express it and it had to be repeated, so it holds a turn
    stopped_fixes: list[str] = field(default_factory=list)  # commands that the page recommends and would stop
    stopped_calls: list[WantedCall] = field(default_factory=list)  # calls that the user wanted, and it would stop
    calls_tried: int = 0
    turned_off: bool = False  # by what the user did, so the page needs review

    @property
    def unproved(self) -> list[Proof]:
        proofs = self.compiled.proofs if self.compiled else []
        return [proof for proof in proofs if proof.problem and (self.is_provisional or proof.check not in self.checks)]

    def in_words(self, check: Check) -> str:
        only = self.page.only
        limits = (("in", only.dir), ("on", only.branch), ("for the", ["main agent"] * bool(only.agent)))
        scope = " ".join(f"{word} {', '.join(names)}" for word, names in limits if names)
        return check.in_words() + (f" (only {scope})" if scope else "")


class Guards:
    def __init__(self, project: Project, state: State) -> None:
        self._store, self._history, self.compilations = project.store, History(state), Compilations(state)
        self._steps: dict[str, list[Step]] = {}
        self._repeated = {topic for (topic,) in state.rows("SELECT topic FROM outcomes WHERE kind = 'corrected_again'")}

    def of(self, page: Page) -> Guard:
        guard = self._with_checks(page)
        if not guard.checks:
            guard.asks_for_review = is_live(page) and page.topic in self._repeated and page.guard != "off"
            return guard
        self._backtest(guard)
        if not is_live(page):
            guard.reason = f"the page is {'tentative' if page.status == 'active' else page.status}"
        elif page.guard:
            guard.mode, guard.reason = page.guard, "set on the page"
        elif not is_users_own(page):
            guard.reason = "the page is not in your own words"
        elif guard.stopped_fixes:
            guard.reason = "it would stop what the page recommends"
        elif guard.stopped_calls and guard.stopped_calls[0].ts < self._history.on_since(page.topic):
            guard.reason, guard.turned_off = "it would have stopped a call that you wanted", True
        elif (occasions := len({call.occasion for call in guard.stopped_calls})) >= OVERRIDE_LIMIT:
            guard.reason, guard.turned_off = f"you set it aside {occasions} times", True
        else:
            guard.mode, guard.reason = "remind", "it is in your own words and passes the backtest"
        return guard

    def _with_checks(self, page: Page) -> Guard:
        compiled, checks = self.compilations.of(page), page.checks
        is_stored_here = compiled and compiled.in_header and compiled.checks == checks
        if checks and not is_stored_here and self.compilations.wrote_checks_of(page):
            checks = []  # they were written for another wording
        if compiled and not checks and not compiled.in_header:
            checks = compiled.checks
        if not checks and compiled and compiled.provisional:
            return Guard(page, compiled, compiled.provisional, is_provisional=True)
        if not checks and (page.guard or is_written_by_hand(page) or _was_accepted(page)):
            page = with_plain_ban(page)
        fixes = stopped_fixes(page)
        if fixes and checks:
            return Guard(page, compiled, checks)
        said = [(check.in_words(), check.as_written()) for check in checks]  # a model often repeats `avoid`
        bans = (
            [ban for ban in avoid_checks(page) if (ban.in_words(), ban.as_written()) not in said] if page.avoid else []
        )
        return Guard(page, compiled, [*checks, *bans], stopped_fixes=fixes)

    def _backtest(self, guard: Guard) -> None:
        calls = self._history.calls_since_stated(guard.page)
        guard.calls_tried = len(calls)
        guard.stopped_calls = [
            call for call in calls if guard.page.topic in call.overrode or self._was_ordered(guard, call)
        ]

    def _was_ordered(self, guard: Guard, wanted: WantedCall) -> bool:
        """An order counts against a plain ban alone. Any other rule may well allow for it."""
        bans = [check for check in guard.checks if check.is_ban]
        if not (wanted.request and bans) or any(check.asked for check in bans):
            return False
        if wanted.ref not in self._steps:
            self._steps[wanted.ref] = past_steps(self._store, wanted.as_record())
        found = (each for check in bans for each in matcher_of(check, guard.page).breaches(self._steps[wanted.ref], ()))
        is_ordered = any(stance(wanted.request, matched, step, []) == ORDERED for step, matched in found)
        return is_ordered and bool(guard.compiled or plain_ban(guard.page.action))


def guards_of(project: Project, pages: Iterable[Page]) -> dict[str, Guard]:
    """The guard of each page that has one, on or off, by topic."""
    with open_state(project, create=False) as state:
        found = list(map(Guards(project, state).of, pages))
    return {guard.page.topic: guard for guard in found if guard.checks or guard.page.guard or guard.asks_for_review}


def is_users_own(page: Page) -> bool:
    """True too of a team page, and of one that a person wrote or imported."""
    kinds = {item.kind for item in page.evidence}
    if page.shelf == "team" or page.source == "user-stated" or kinds & {*STATED, "manual"}:
        return True
    return not kinds.intersection(_BY_A_MACHINE) and not ("import" in kinds and page.source in ("observed", "inferred"))


def is_written_by_hand(page: Page) -> bool:
    return not page.evidence or page.evidence[0].kind in ("note", "manual", "reinforced")


def _was_accepted(page: Page) -> bool:
    """It was tentative, and so got no ban, until the user stood behind it."""
    return page.evidence[0].kind == "signal" and any(item.kind in STATED for item in page.evidence)
