"""Tells the user what is happening on the team's shelf."""

from superlearn.knowledge.page import Page
from superlearn.knowledge.project import Project
from superlearn.knowledge.shelves import Shelves
from superlearn.knowledge.state import State
from superlearn.live import notices
from superlearn.live.text import digest, one_line

_TABLE = "CREATE TABLE IF NOT EXISTS team_pages_seen (topic_hash TEXT PRIMARY KEY) WITHOUT ROWID"
_MOST_NAMED = 5


def announce_new_team_pages(project: Project, state: State, shelves: Shelves) -> None:
    """Once each, and not those that this user shared."""
    seen = {hashed for (hashed,) in state.ensure(_TABLE).rows("SELECT topic_hash FROM team_pages_seen")}
    new = [page for topic, page in shelves.on["team"].items() if digest(topic) not in seen]
    topics = [page.topic for page in new if page.status == "active" and page.topic not in shelves.on["project"]]
    if topics:
        more = f" and {len(topics) - _MOST_NAMED} more" if len(topics) > _MOST_NAMED else ""
        text = one_line(f"new from your team: {', '.join(topics[:_MOST_NAMED])}{more}")
        notices.post(project.store, f"team-{digest(*topics)}{notices.NEWS}", text)
    with state.transaction():
        state.db.executemany(
            "INSERT OR IGNORE INTO team_pages_seen VALUES (?)", [(digest(page.topic),) for page in new]
        )


def announce_override(project: Project, page: Page) -> None:
    text = (
        f"you contradicted the team's page {page.topic}, which changes it for you alone; "
        f"to change it for all, edit .superharness/team/{page.topic}.md and commit it"
    )
    notices.post(project.store, f"team-{digest(page.topic)}{notices.NEWS}", one_line(text))
