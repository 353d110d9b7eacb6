"""Builds the request for a batch of episodes."""

from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Any

from pydantic import BaseModel

from superlearn.compiler.guards import is_users_own
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.model.calling import as_json, schema_of
from superlearn.model.interface import Request, tokens_in
from superlearn.pages.confidence import RECALLED
from superlearn.pages.page import Lesson, Page
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.reading.answer import Wanted
from superlearn.wording.neighbours import Neighbours

MOST_EPISODES = 40
PROMPT_LIMIT = 3000
_ANSWER_LIMIT = 400
_CALL_LIMIT = 160
_CALLS_SHOWN = 3
_PAGES_AN_EPISODE = 3


class Batch(BaseModel):
    """What one call reads."""

    episodes: list[PromptEpisode] = []
    pages: dict[str, str] = {}  # the action of each page that it may bear on, by topic
    wishes: dict[str, str] = {}

    def request(self) -> Request:
        episodes = sorted(self.episodes, key=lambda episode: episode.prompt.ts)
        sessions = list(dict.fromkeys(episode.prompt.session for episode in episodes))
        shown = ({"session": sessions.index(each.prompt.session) + 1, **_shown(each)} for each in episodes)
        pages, wishes = (_lines(map(_listed, sorted(each.items()))) for each in (self.pages, self.wishes))
        return _empty_request()._replace(
            text=f'{{"pages": [{pages}],\n"wishes": [{wishes}],\n"episodes": [{_lines(shown)}]}}'
        )


def fill_batch(
    episodes: Iterable[PromptEpisode], pages: dict[str, Page], wishes: dict[str, str], most_tokens: int
) -> Batch:
    """As many of the first episodes as fit, and then as many pages."""
    batch = Batch()
    room = most_tokens - batch.request().tokens
    for episode in episodes:
        cost = tokens_in(_lines([{"session": 10, **_shown(episode)}]) + ",")
        if len(batch.episodes) == MOST_EPISODES or cost > (room - most_tokens // 6 if batch.episodes else room):
            break
        batch.episodes.append(episode)
        room -= cost
    actions = {page.topic: one_line(redact(page.action), 400) for page in _at_stake(batch.episodes, pages)}
    for shown, entries in ((batch.pages, actions), (batch.wishes, wishes)):
        for entry in entries.items():
            if (room := room - tokens_in(_lines([_listed(entry)]) + ",")) >= 0:
                shown[entry[0]] = entry[1]
    return batch


def _at_stake(episodes: list[PromptEpisode], pages: dict[str, Page]) -> list[Page]:
    """Every live rule, those that these prompts are likeliest to be about first.

    They are as they stood before these prompts: a model shown its own prompt's page would only agree with it.
    """
    refs = {episode.prompt.ref for episode in episodes}
    own = {topic for topic, page in pages.items() if page.evidence and all(item.ref in refs for item in page.evidence)}
    standing = {
        topic: page
        for topic, page in (pages.items() if episodes else ())
        if topic not in own and (page.status != "deprecated" or page.superseded_by in own)
    }
    neighbours = Neighbours()
    for topic, page in standing.items():
        neighbours.add(topic, page)
    marked_first = sorted(episodes, key=lambda episode: not episode.strength)
    near = [
        neighbours.near(Lesson(action=f"{each.prompt.text} {each.previous}"), _PAGES_AN_EPISODE)
        for each in marked_first
    ]
    rules = (page for page in standing.values() if page.confidence >= RECALLED and is_users_own(page))
    likeliest = [
        *(topic for episode in episodes for topic in episode.stopped_by if topic in standing),
        *(topics[rank] for rank in range(_PAGES_AN_EPISODE) for topics in near if rank < len(topics)),
        *(page.topic for page in sorted(rules, key=lambda page: page.last_seen, reverse=True)),
    ]
    return [pages[topic] for topic in dict.fromkeys(likeliest)]


def _shown(episode: PromptEpisode) -> dict[str, Any]:
    """Masked once more, in case the patterns have improved since the trace was written."""
    prompt = episode.prompt
    calls = [call for call in episode.calls if call.target or call.tool.startswith("mcp")][-_CALLS_SHOWN:]
    fields = {
        "ref": prompt.ref,
        "previous": one_line(redact(episode.previous), _ANSWER_LIMIT) if episode.at_stake else "",
        "before": redact(episode.before)[-_ANSWER_LIMIT:],
        "calls": [one_line(f"{call.tool}: {redact(call.target)}", _CALL_LIMIT) for call in calls],
        "stopped_by": episode.stopped_by,
        "refused": prompt.tool and one_line(f"{prompt.tool}: {redact(prompt.target)}", _CALL_LIMIT),
        "user": redact(prompt.text, PROMPT_LIMIT),
        "reply": redact(episode.reply)[-_ANSWER_LIMIT:] if episode.strength == "strong" else "",
    }
    return {key: value for key, value in fields.items() if value}


def _listed(entry: tuple[str, str]) -> dict[str, str]:
    return {"topic": entry[0], "action": entry[1]}


def _lines(objects: Iterable[dict[str, Any]]) -> str:
    return ",".join(f"\n{as_json(fields)}" for fields in objects)


@cache
def _empty_request() -> Request:
    return Request(
        resources.files(__package__).joinpath("prompt.md").read_text(encoding="utf-8"), "", schema_of(Wanted)
    )
