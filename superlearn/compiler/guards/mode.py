"""Decides whether a page's guard is on, by a backtest unless a person has set it."""

from dataclasses import dataclass, field

from superlearn.compiler.guards.clauses import read_rule
from superlearn.compiler.guards.fixes import matched_fix
from superlearn.compiler.guards.history import STATED, History, WantedCall
from superlearn.compiler.guards.rules import Rule, rules_of, with_avoid
from superlearn.live.base.event import SHELL_TOOLS, Call
from superlearn.live.base.store import Store
from superlearn.live.guard.requests import Request
from superlearn.live.guard.rules import Place, breaches
from superlearn.pages.confidence import RECALLED
from superlearn.pages.page import GuardMode, Page

OVERRIDE_LIMIT = 3
_BY_A_MACHINE = ("fix", "observed", "signal")


@dataclass
class Guard:
    page: Page
    mode: GuardMode = "off"
    reason: str = "the page names nothing to avoid"
    rules: list[Rule] = field(default_factory=list)
    stopped_fixes: list[str] = field(default_factory=list)  # commands that the page recommends and would stop
    stopped_calls: list[WantedCall] = field(default_factory=list)  # calls that the user wanted, and it would stop
    calls_tried: int = 0
    turned_off: bool = False  # by what the user did, so the page needs review


def guard_of(page: Page, history: History, store: Store) -> Guard:
    page = with_avoid(page) if page.guard in ("remind", "block") else page
    guard = Guard(page, rules=rules_of(page))
    if not guard.rules:
        return guard
    _backtest(guard, history.calls_since_stated(page), store)
    if page.status != "active" or page.confidence < RECALLED:
        guard.reason = f"the page is {'tentative' if page.status == 'active' else page.status}"
    elif page.guard:
        guard.mode, guard.reason = page.guard, "set on the page"
    elif not is_users_own(page):
        guard.reason = "the page is not in your own words"
    elif guard.stopped_fixes:
        guard.reason = "it would stop what the page recommends"
    elif guard.stopped_calls and guard.stopped_calls[0].ts < history.on_since(page.topic):
        guard.reason, guard.turned_off = "it would have stopped a call that you wanted", True
    elif (occasions := len({call.occasion for call in guard.stopped_calls})) >= OVERRIDE_LIMIT:
        guard.reason, guard.turned_off = f"you set it aside {occasions} times", True
    else:
        guard.mode, guard.reason = "remind", "it is in your own words and passes the backtest"
    return guard


def is_users_own(page: Page) -> bool:
    """True too of a team page, and of one that a person wrote or imported."""
    kinds = {item.kind for item in page.evidence}
    if page.shelf == "team" or page.source == "user-stated" or kinds & {*STATED, "manual"}:
        return True
    return not kinds.intersection(_BY_A_MACHINE) and not ("import" in kinds and page.source in ("observed", "inferred"))


def _backtest(guard: Guard, calls: list[WantedCall], store: Store) -> None:
    page = guard.page
    fixes = (matched_fix(pattern, page.action) for pattern in page.avoid.commands)
    guard.stopped_fixes = [] if page.only.branch else list(dict.fromkeys(filter(None, fixes)))
    guard.calls_tried = len(calls)
    for call in calls:
        if page.topic in call.overrode or (call.request and _is_requested_breach(guard, call, store)):
            guard.stopped_calls.append(call)


def _is_requested_breach(guard: Guard, wanted: WantedCall, store: Store) -> bool:
    rules = [rule for rule in guard.rules if wanted.may_match(rule["pattern"])]
    if not rules or read_rule(guard.page.action).on_request:
        return False
    call = Call(wanted.tool, "", **{"command" if wanted.tool in SHELL_TOOLS else "path": wanted.target})
    place = Place(store, store.worktree, wanted.branch)
    found = breaches(rules, call, place.moved_to(wanted.dir) if call.command else place)
    return any(map(Request(wanted.request).asks_for, found))
