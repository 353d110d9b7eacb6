"""The prompts that no model has read yet. Once one is read or dropped, only its ref stays."""

import datetime
from collections.abc import Container, Iterable

from pydantic import ValidationError

from superlearn.clients.choice import Route, routes
from superlearn.model import origins, spend
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import State, open_state
from superlearn.summarizer.episode import PromptEpisode

MOST_WAITING = 2000
MOST_DAYS = 30
MOST_ATTEMPTS = 3
STRONG_WEIGHT = 10  # a strong signal is as much reason for a call as ten other prompts
_SHORTEST_BYTES = 13
_NOW = 100  # enough for a call however little of the cap is left
_MOST_REMEMBERED = 200_000
_ADD = (
    "INSERT INTO backlog (ref, status, ts, queued, weight, episode) VALUES (?, 'waiting', ?, ?, ?, ?)"
    " ON CONFLICT (ref) DO UPDATE SET status = 'waiting', episode = excluded.episode,"
    " queued = iif(status = 'dropped', excluded.queued, queued) WHERE status != 'read' AND attempts < ?"
)
_WAITING = "FROM backlog LEFT JOIN origins USING (ref) WHERE status = 'waiting'"
_DROP = "UPDATE backlog SET status = 'dropped', episode = '' WHERE status = 'waiting' AND "


def add(project: Project, episodes: Iterable[PromptEpisode], urgent: Container[str] = ()) -> None:
    """Queue those worth reading. Adding one again changes nothing, but for the agent's reply if it has come since."""
    found = routes(project)
    wanted = [each for each in episodes if is_worth_reading(each) and any(r.is_for(each.origin) for r in found)]
    if not wanted:
        return
    with open_state(project) as state, state.transaction():
        origins.note(state, {episode.prompt.ref: episode.origin for episode in wanted})
        dropped = _count(state, "dropped")
        for episode in wanted:
            weight = STRONG_WEIGHT if episode.prompt.ref in urgent else 1
            row = (episode.prompt.ref, episode.prompt.ts, project.timestamp(), weight)
            state.rows(_ADD, *row, episode.model_dump_json(exclude_defaults=True), MOST_ATTEMPTS)
        best = "SELECT ref FROM backlog WHERE status = 'waiting' ORDER BY weight DESC, ts DESC LIMIT ?"
        state.rows(f"{_DROP} ref NOT IN ({best})", MOST_WAITING)
        spend.count_dropped(project, _count(state, "dropped") - dropped)
        old = "rowid <= (SELECT max(rowid) FROM backlog) - ?"
        state.rows(f"DELETE FROM backlog WHERE status != 'waiting' AND {old}", _MOST_REMEMBERED)


def forgive_attempts(project: Project) -> None:
    """For a person who asks again, perhaps with another model: what failed too often may be queued once more."""
    with open_state(project) as state:
        state.rows("UPDATE backlog SET attempts = 0 WHERE attempts > 0")


def add_from_trace(project: Project, episodes: list[PromptEpisode], records: list[Record], taught: set[str]) -> None:
    """A prompt from an earlier batch is only brought up to date: what was typed while offline is never sent.

    One that gave a live page, or may change one, is read at once. So is all that a session leaves when it ends.
    """
    new_refs = {record.ref for record in records}
    if routes(project):
        with open_state(project) as state:
            ours = [
                each for each in episodes if each.prompt.ref in new_refs or status(state, each.prompt.ref) == "waiting"
            ]
        add(project, ours, taught | {each.prompt.ref for each in ours if each.strength == "strong" or each.at_stake})
        with open_state(project) as state:
            for session in {record.session for record in records if record.event == "session:end"}:
                of_session = "status = 'waiting' AND json_extract(episode, '$.prompt.session') = ?"
                state.rows(f"UPDATE backlog SET weight = ? WHERE {of_session}", _NOW, session)


def is_worth_reading(episode: PromptEpisode) -> bool:
    """A word or two that only keeps the agent going is not, unless it may answer an objection."""
    text = episode.prompt.text
    is_short = len(text.encode()) < _SHORTEST_BYTES and not episode.strength
    return not episode.prompt.unattended and not is_short


def size(project: Project) -> int:
    """How many prompts are waiting."""
    with open_state(project, create=False) as state:
        return _count(state, "waiting")


def weight(state: State, route: Route) -> int:
    """Of the prompts that this process may send that way."""
    rows = state.rows(f"SELECT origin, total(weight) {_WAITING} GROUP BY origin")
    return int(sum(total for origin, total in rows if route.takes(origin or origins.FIRST_RELEASE)))


def why_waiting(project: Project) -> str:
    """Why this process can't send some of the prompts, or ""."""
    with open_state(project, create=False) as state:
        found = {origin or origins.FIRST_RELEASE for (origin,) in state.rows(f"SELECT DISTINCT origin {_WAITING}")}
    for route in routes(project):
        mine = set(filter(route.is_for, found))
        if mine and route.model.obstacle:
            return route.model.obstacle
        if not all(map(route.takes, mine)):
            return (
                "they were typed in a session with another endpoint or credential, and only such a session sends them"
            )
    return ""


def waiting(state: State, route: Route, limit: int) -> list[PromptEpisode]:
    """Those that this process may send that way: strong signals first, then the oldest."""
    rows = state.rows(f"SELECT ref, origin, episode {_WAITING} ORDER BY weight DESC, ts, backlog.rowid")
    episodes = []
    for ref, _, data in [row for row in rows if route.takes(row[1] or origins.FIRST_RELEASE)][:limit]:
        try:
            episodes.append(PromptEpisode.model_validate_json(data))
        except ValidationError:  # it would hold up all the others for good
            state.rows(f"{_DROP} ref = ?", ref)
    return episodes


def waiting_refs(state: State) -> set[str]:
    return {ref for (ref,) in state.rows("SELECT ref FROM backlog WHERE status = 'waiting'")}


def status(state: State, ref: str) -> str:
    """One of waiting, read and dropped, or "" for a prompt that was never queued."""
    rows = state.rows("SELECT status FROM backlog WHERE ref = ?", ref)
    return str(rows[0][0]) if rows else ""


def mark_read(state: State, episodes: list[PromptEpisode]) -> None:
    for episode in episodes:
        state.rows("UPDATE backlog SET status = 'read', episode = '' WHERE ref = ?", episode.prompt.ref)


def note_attempt(project: Project, state: State, episodes: list[PromptEpisode]) -> None:
    for episode in episodes:
        state.rows("UPDATE backlog SET attempts = attempts + 1 WHERE ref = ?", episode.prompt.ref)
    expire(project, state)


def expire(project: Project, state: State) -> None:
    """Drop what has waited too long or failed too often. Its offline verdict stands."""
    oldest = (project.now() - datetime.timedelta(days=MOST_DAYS)).astimezone(datetime.UTC).isoformat()
    update = state.db.execute(f"{_DROP} (queued < ? OR attempts >= ?)", (oldest, MOST_ATTEMPTS))
    spend.count_dropped(project, update.rowcount)


def _count(state: State, status: str) -> int:
    return int(state.rows("SELECT count(*) FROM backlog WHERE status = ?", status)[0][0])
