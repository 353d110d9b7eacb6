"""Judging guards is the slowest step of an overview, so each is judged at most once, and only if that can matter."""

from superlearn.compiler.guards.entries import guards_of
from superlearn.compiler.guards.history import History, WantedCall
from superlearn.compiler.guards.mode import Guard
from superlearn.pages.page import Avoid, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import Shelves
from superlearn.pages.state import open_state


def judge(project: Project, pages: list[Page], *, every: bool) -> dict[str, Guard]:
    """By topic. Without `every`, only the guards that what the user did may have turned off."""
    if not every:
        with open_state(project, create=False) as state:
            history = History(state)
            pages = [page for page in pages if page.avoid and _may_be_off(page, history.calls_since_stated(page))]
    return {guard.page.topic: guard for guard in guards_of(project, pages).values()}


def without_settled_guards(shelves: Shelves, guards: dict[str, Guard]) -> Shelves:
    """Outcomes and ageing would each judge them again, only to find those that are turned off."""
    off, nothing = {topic for topic, guard in guards.items() if guard.turned_off}, Avoid()
    on = {
        shelf: {
            topic: page.with_(avoid=nothing, guard=None) if topic not in off and (page.avoid or page.guard) else page
            for topic, page in pages.items()
        }
        for shelf, pages in shelves.on.items()
    }
    return Shelves(on, shelves.broken)


def _may_be_off(page: Page, calls: list[WantedCall]) -> bool:
    if any(page.topic in call.overrode for call in calls):
        return True
    asked = [call for call in calls if call.request]
    if page.avoid.text:  # a library's rules cover its installers too
        return bool(asked)
    return any(call.may_match(pattern) for _, patterns in page.avoid for pattern in patterns for call in asked)
