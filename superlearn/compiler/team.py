"""Tells the user what is happening on the team's shelf."""

from superlearn.live.base import notices
from superlearn.live.base.text import digest, one_line
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import Shelves
from superlearn.pages.state import State

_MOST_NAMED = 5


def announce_new_team_pages(project: Project, state: State, shelves: Shelves) -> None:
    """Once each, and not those that this user shared."""
    seen = {hashed for (hashed,) in state.rows("SELECT topic_hash FROM team_pages_seen")}
    new = [page for topic, page in shelves.on["team"].items() if digest(topic) not in seen]
    topics = [page.topic for page in new if page.status == "active" and page.topic not in shelves.on["project"]]
    if topics:
        more = f" and {len(topics) - _MOST_NAMED} more" if len(topics) > _MOST_NAMED else ""
        text = one_line(f"new from your team: {', '.join(topics[:_MOST_NAMED])}{more}")
        notices.post(project.store, f"team-{digest(*topics)}{notices.NEWS}", text)
    changed = [page for page in shelves.on["team"].values() if _version(page) not in seen]
    for page in changed:
        _announce_hidden_change(project, page, shelves.on["project"].get(page.topic))
    marks = [*(digest(page.topic) for page in new), *map(_version, changed)]
    with state.transaction():
        state.db.executemany("INSERT OR IGNORE INTO team_pages_seen VALUES (?)", [(mark,) for mark in marks])


def _version(page: Page) -> str:
    return digest(page.topic, page.action, page.status)


def _announce_hidden_change(project: Project, theirs: Page, mine: Page | None) -> None:
    """Whoever shared or confirmed a page has a copy that wins, and would go on with the old rule unawares."""
    if mine and mine.status == "active" and theirs.status != "needs-review" and _version(mine) != _version(theirs):
        change = "retired" if theirs.status == "deprecated" else "reworded"
        text = (
            f"your team {change} {theirs.topic}, but your own copy still wins; "
            f"to follow the team, delete {project.store.relative(str(mine.path))}"
        )
        notices.post(project.store, f"team-{_version(theirs)}{notices.NEWS}", one_line(text))


def announce_override(project: Project, page: Page) -> None:
    text = (
        f"you contradicted the team's page {page.topic}, which changes it for you alone; "
        f"to change it for all, edit .superharness/team/{page.topic}.md and commit it"
    )
    notices.post(project.store, f"team-{digest(page.topic)}{notices.NEWS}", one_line(text))
