"""What time does to pages. The clock is the project's, so tests can pass their own."""

import datetime
from typing import Literal, NamedTuple

from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.memory.editing import Memory
from superlearn.pages.confidence import RECALLED, accounted_evidence, with_evidence
from superlearn.pages.dismissals import dismissal, load_dismissals
from superlearn.pages.evidence import Evidence
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import Shelves
from superlearn.pages.state import State, open_state

TENTATIVE_DAYS = 30
SILENT_WORK_DAYS = 90
PRUNE_PROOF_REINFORCEMENTS = 3
SESSIONS_BETWEEN_OFFERS = 10


class Stale(NamedTuple):
    page: Page
    reason: Literal["weak and old", "its files are gone", "superseded", "dismissed"]

    @property
    def dismissal(self) -> str:
        return dismissal("stale", self.page.topic, self.reason)


def note_work(state: State, work: set[tuple[datetime.date, str]]) -> None:
    """`work` holds a day and a session for each day on which that session did anything."""
    with state.transaction():
        for day, session in work:
            state.rows("INSERT OR IGNORE INTO work_days VALUES (?)", day.isoformat())
            state.rows("INSERT OR IGNORE INTO sessions_since_offer VALUES (?)", session)


def note_recalls(state: State, recalls: set[tuple[datetime.date, str]]) -> None:
    """The days on which topics were recalled or guarded. Sitting in the index doesn't count."""
    upsert = (
        "INSERT INTO last_recalled VALUES (?, ?) ON CONFLICT (topic_hash) DO UPDATE SET day = max(day, excluded.day)"
    )
    with state.transaction():
        state.db.executemany(upsert, [(digest(topic), day.isoformat()) for day, topic in recalls])


def age(memory: Memory) -> None:
    """Expire tentative pages that nothing confirmed, and lower those that long work has not touched."""
    today, used = memory.project.today(), dict(memory.state.rows("SELECT * FROM last_recalled"))
    query = "SELECT day FROM work_days WHERE day <= ? ORDER BY day DESC LIMIT 1 OFFSET ?"
    rows = memory.state.rows(query, today.isoformat(), SILENT_WORK_DAYS - 1)
    silent_since = rows[0][0] if rows else ""
    for topic in list(memory.shelves.on["project"]):
        page = memory.pages[topic]
        if page.confidence < RECALLED:
            if _is_old(page, today) and _only_guessed(page):
                memory.delete(page)
        elif page.status == "active" and _last_sign_of_life(page, used) < silent_since:
            lowered = with_evidence(page, Evidence(date=today, kind="stale", ref=digest("stale", topic, str(today))))
            if lowered.confidence < page.confidence:
                memory.save(lowered)


def offer_pruning(memory: Memory) -> None:
    if len(memory.state.rows("SELECT 1 FROM sessions_since_offer")) < SESSIONS_BETWEEN_OFFERS:
        return
    memory.state.rows("DELETE FROM sessions_since_offer")
    if (count := len(stale_pages(memory.project, memory.shelves))) and not memory.project.config.quiet:
        text = f"{count} of your pages may be stale; `superlearn review` goes through them"
        notices.post(memory.project.store, f"prune{notices.NEWS}", text)


def stale_pages(project: Project, shelves: Shelves) -> list[Stale]:
    """Only this project's own pages. One that overrides a team or personal page has to stay."""
    own = [page for topic, page in shelves.on["project"].items() if not _overrides(shelves, topic)]
    repository, stale = Repository(project), []
    for page in own:
        if page.reinforcements >= PRUNE_PROOF_REINFORCEMENTS or page.follows:  # its file would only bring it back
            continue
        if page.status == "deprecated":
            stale.append(Stale(page, "superseded" if page.superseded_by else "dismissed"))
        elif page.confidence < RECALLED and _is_old(page, project.today()):
            stale.append(Stale(page, "weak and old"))
        elif repository.files_gone(page):
            stale.append(Stale(page, "its files are gone"))
    with open_state(project, create=False) as state:
        kept = load_dismissals(state)
    return [each for each in stale if each.dismissal not in kept]


def _overrides(shelves: Shelves, topic: str) -> bool:
    return topic in shelves.on["team"] or topic in shelves.on["personal"]


def _is_old(page: Page, today: datetime.date) -> bool:
    return (today - page.last_seen).days > TENTATIVE_DAYS


def _only_guessed(page: Page) -> bool:
    """Nothing that a person wrote is deleted unasked."""
    untouched = not (page.extra_keys or page.extra_sections or page.guard or page.checks)
    return untouched and {item.kind for item in accounted_evidence(page)} == {"signal"}


def _last_sign_of_life(page: Page, used: dict[str, str]) -> str:
    lowered = [item.date.isoformat() for item in page.evidence if item.kind == "stale" and item.date]
    return max([page.last_seen.isoformat(), used.get(digest(page.topic), ""), *lowered])
