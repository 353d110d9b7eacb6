"""What the user asks for task by task. Once three sessions have asked, it is offered as a rule, and never made one."""

from superlearn.clients.choice import Route
from superlearn.live.base import notices
from superlearn.live.base.text import digest, one_line
from superlearn.memory.editing import Memory
from superlearn.memory.gate import admit
from superlearn.pages.candidate import Candidate, Verdict
from superlearn.pages.confidence import RECALLED
from superlearn.pages.page import Page
from superlearn.pages.state import State

SESSIONS_NEEDED = 3
ROW_LIMIT = 1000
_MOST_SHOWN = 25


def known_wishes(state: State, route: Route) -> dict[str, str]:
    """The wording of the commonest and the latest, by the name that the model knows each by."""
    query = """SELECT wish, json_extract(data, '$.action'), origin FROM wishes LEFT JOIN origins USING (ref)
        WHERE wishes.rowid IN (
            SELECT min(rowid) FROM wishes GROUP BY wish ORDER BY min(count(*), 2) DESC, max(ts) DESC LIMIT ?
        ) ORDER BY wish"""
    rows = state.rows(query, _MOST_SHOWN)
    return {wish: action for wish, action, origin in rows if action and route.takes(origin or "")}


def wished_refs(state: State) -> set[str]:
    return {ref for (ref,) in state.rows("SELECT ref FROM wishes")}


def is_wish(page: Page, wished: set[str]) -> bool:
    return page.confidence < RECALLED and sum(item.ref in wished for item in page.evidence) >= SESSIONS_NEEDED


def note_wish(memory: Memory, wish: Candidate) -> list[Verdict]:
    state, name = memory.state, wish.target or f"wish-{digest(wish.action.lower())[:6]}"
    state.rows(
        "INSERT OR IGNORE INTO wishes VALUES (?, ?, ?, ?)", name, wish.evidence.ref, wish.ts, wish.model_dump_json()
    )
    state.rows("DELETE FROM wishes WHERE rowid <= (SELECT max(rowid) FROM wishes) - ?", ROW_LIMIT)
    sessions: dict[str, Candidate] = {}
    for (data,) in state.rows("SELECT data FROM wishes WHERE wish = ? ORDER BY rowid", name):
        said = Candidate.model_validate_json(data)
        sessions.setdefault(said.session, said)
    asked = list(sessions.values())[:SESSIONS_NEEDED]
    if len(asked) < SESSIONS_NEEDED or asked[-1].evidence.ref != wish.evidence.ref:
        return []
    same = {
        "action": asked[0].action,
        "relation": None,
        "target": "",
        "why": f"You asked in {SESSIONS_NEEDED} sessions.",
    }
    verdicts = [verdict for each in asked if (verdict := admit(memory, each.model_copy(update=same)))]
    if verdicts and verdicts[0].outcome in ("save", "improve"):
        text = f"you keep asking for this: {one_line(asked[0].action, 160)} `superlearn review` can make it a rule"
        notices.post(memory.project.store, f"wish-{digest(name)}{notices.NEWS}", text)
    return verdicts
