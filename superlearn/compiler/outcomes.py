"""Whether pages work: how often each was shown, caught a call, was overridden, or had to be said again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import BaseModel, Field, computed_field

from superlearn.compiler import outcome_totals
from superlearn.compiler.guards import Guards
from superlearn.compiler.history import forget_history, has_calls
from superlearn.compiler.outcome_totals import COUNTED, ONCE_A_CALL
from superlearn.live.base.text import digest
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.state import State, open_state

NOT_WORKING_AFTER = 2
_BY_TOPIC = f"""SELECT topic, kind, count, latest FROM outcome_totals UNION ALL
    SELECT topic, kind, count(*), max(ts) FROM outcomes WHERE {COUNTED} GROUP BY topic, kind"""
_BY_DAY = f"""SELECT day, kind, count FROM outcome_days UNION ALL
    SELECT substr(ts, 1, 10), kind, {ONCE_A_CALL} FROM outcomes WHERE {COUNTED} GROUP BY 1, 2 ORDER BY 1"""
_INJECTED = """SELECT sessions, characters FROM injection_totals UNION ALL
    SELECT count(DISTINCT session), total(characters) FROM injections"""


class Happening(NamedTuple):
    topic: str
    kind: str  # a field of `Counts`; `asked` or `doubted` for a call put to the user; `excused` for a catch undone
    ref: str
    session: str
    ts: str


class Counts(BaseModel):
    shown: int = 0
    caught: int = 0
    overridden: int = 0
    corrected_again: int = 0

    def add(self, kind: str, count: int) -> None:
        setattr(self, kind, getattr(self, kind) + count)


class Outcome(Counts):
    last_shown: str = ""  # ISO, UTC
    guard_turned_off: bool = False
    earlier_repeats: int = Field(0, exclude=True)  # from before its wording or its guard was last changed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def not_working(self) -> bool:
        return self.corrected_again - self.earlier_repeats >= NOT_WORKING_AFTER


class Outcomes(BaseModel):
    by_topic: dict[str, Outcome]  # has every page that was asked about
    by_day: dict[str, Counts]  # UTC days, oldest first
    total: Counts
    sessions: int  # those that were told anything
    characters_per_session: int


def load_outcomes(project: Project, pages: Iterable[Page]) -> Outcomes:
    with open_state(project, create=False) as state:
        return outcomes_in(project, state, list(pages))


def outcomes_in(project: Project, state: State, pages: list[Page]) -> Outcomes:
    by_topic, total = {page.topic: Outcome() for page in pages}, Counts()
    by_day: defaultdict[str, Counts] = defaultdict(Counts)
    for topic, kind, count, latest in state.rows(_BY_TOPIC):
        outcome = by_topic.get(topic) or Outcome()
        outcome.last_shown = max(outcome.last_shown, latest if kind == "shown" else "")
        outcome.add(kind, count)
    for day, kind, count in state.rows(_BY_DAY):
        by_day[day].add(kind, count)
        total.add(kind, count)
    sessions, characters = (int(sum(column)) for column in zip(*state.rows(_INJECTED), strict=True))
    remedies = {topic: rest for topic, *rest in state.rows("SELECT * FROM remedies")}
    for page in [page for page in pages if page.topic in remedies]:
        outcome, (wording, earlier) = by_topic[page.topic], remedies[page.topic]
        outcome.earlier_repeats = earlier if wording == _remedy(page) else outcome.corrected_again
    guards = Guards(project, state)
    for page in pages if has_calls(state) else ():
        by_topic[page.topic].guard_turned_off = guards.of(page).turned_off
    average = round(characters / sessions) if sessions else 0
    return Outcomes(by_topic=by_topic, by_day=by_day, total=total, sessions=sessions, characters_per_session=average)


def note(state: State, happening: Happening) -> bool:
    """False when it was already known."""
    return state.db.execute("INSERT OR IGNORE INTO outcomes VALUES (?, ?, ?, ?, ?)", happening).rowcount > 0


def note_injection(state: State, session: str, characters: int) -> None:
    """Adds to the session's one row."""
    upsert = "INSERT INTO injections VALUES (?, ?, ?) ON CONFLICT (ref) DO UPDATE SET characters = characters + ?"
    characters = min(characters, 1 << 30)
    state.rows(upsert, session, session, characters, characters)


def keep_bounded(state: State, batch_refs: set[str]) -> None:
    outcome_totals.fold_oldest(state, batch_refs)


def asked_about(state: State, ref: str, kind: str = "asked") -> list[str]:
    """The topics whose guard put this call to the user."""
    return [topic for (topic,) in state.rows("SELECT topic FROM outcomes WHERE ref = ? AND kind = ?", ref, kind)]


def note_catch(state: State, catch: Happening, attempt: str, *, unless_known: bool) -> None:
    """Calls of one `attempt` are the same command in one session. To ask about one that was denied adds no catch."""
    known = "SELECT 1 FROM outcomes WHERE topic = ? AND kind IN ('caught', 'excused') AND ref GLOB ?"
    if not state.rows(known, catch.topic, f"{attempt} {'*' if unless_known else catch.ref}"):
        note(state, catch._replace(ref=f"{attempt} {catch.ref}"))


def excuse(state: State, attempt: str, before: str) -> None:
    """The call ran after all, so stopping it caught nothing."""
    update = "UPDATE OR REPLACE outcomes SET kind = 'excused' WHERE ref GLOB ? AND kind = 'caught' AND ts <= ?"
    state.rows(update, f"{attempt} *", before)


def was_shown(state: State, topic: str, session: str, before: str) -> bool:
    told = "kind IN ('shown', 'caught', 'excused')"
    query = f"SELECT 1 FROM outcomes WHERE topic = ? AND {told} AND session = ? AND ts < ? LIMIT 1"
    return bool(state.rows(query, topic, session, before))


def repeats_since_remedy(state: State, topic: str) -> int:
    query = """SELECT count(*) - coalesce((SELECT earlier_repeats FROM remedies WHERE topic = ?1), 0)
        FROM outcomes WHERE topic = ?1 AND kind = 'corrected_again'"""
    return int(state.rows(query, topic)[0][0])


def note_remedies(state: State, pages: Mapping[str, Page]) -> None:
    """A rule that had to be repeated gets a fresh start once it is reworded, or its guard is set."""
    known = dict(state.rows("SELECT topic, wording FROM remedies"))
    for topic, repeats in state.rows("SELECT topic, count(*) FROM outcomes WHERE kind = 'corrected_again' GROUP BY 1"):
        if topic in pages and known.get(topic) != (wording := _remedy(pages[topic])):
            state.rows("INSERT OR REPLACE INTO remedies VALUES (?, ?, ?)", topic, wording, repeats * (topic in known))


def _remedy(page: Page) -> str:
    return digest(page.trigger, page.action, page.guard or "")


def known_turned_off(state: State) -> set[str]:
    """The guards that the user has been told are off."""
    return {topic for (topic,) in state.rows("SELECT topic FROM guards_turned_off")}


def set_turned_off(state: State, topics: set[str]) -> None:
    state.rows("DELETE FROM guards_turned_off")
    state.db.executemany("INSERT INTO guards_turned_off VALUES (?)", [(topic,) for topic in topics])


def forget_outcomes(state: State, topic: str) -> None:
    state.rows("DELETE FROM outcomes WHERE topic = ?", topic)
    state.rows("DELETE FROM outcome_totals WHERE topic = ?", topic)
    state.rows("DELETE FROM guards_turned_off WHERE topic = ?", topic)
    forget_history(state, topic)
