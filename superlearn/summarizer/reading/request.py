"""Builds the request for a batch of episodes."""

from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Any

import orjson
from pydantic import BaseModel

from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.model.calling import schema_of
from superlearn.model.interface import Request, tokens_in
from superlearn.pages.page import Lesson, Page
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.reading.answer import Wanted
from superlearn.summarizer.reading.phrases import STANDING
from superlearn.wording.neighbours import Neighbours

MOST_EPISODES = 40
PROMPT_LIMIT = 3000
_ANSWER_LIMIT = 400
_CALL_LIMIT = 160
_CALLS_SHOWN = 3
_PAGES_AN_EPISODE = 3
_MOST_PAGES = 20


class Batch(BaseModel):
    """What one call reads."""

    episodes: list[PromptEpisode] = []
    pages: dict[str, str] = {}  # the action of each related page, by topic

    def request(self) -> Request:
        episodes = sorted(self.episodes, key=lambda episode: episode.prompt.ts)
        pages = _lines({"topic": topic, "action": action} for topic, action in self.pages.items())
        text = f'{{"pages": [{pages}],\n"episodes": [{_lines(map(_shown, episodes))}]}}'
        return _empty_request()._replace(text=text)


def fill_batch(episodes: Iterable[PromptEpisode], pages: dict[str, Page], most_tokens: int) -> Batch:
    """As many of the first episodes as fit, and then as many related pages."""
    batch = Batch()
    room = most_tokens - batch.request().tokens
    for episode in episodes:
        cost = tokens_in(_lines([_shown(episode)]) + ",")
        if len(batch.episodes) == MOST_EPISODES or cost > (room * 0.75 if batch.episodes else room):
            break
        batch.episodes.append(episode)
        room -= cost
    for page in _related(batch.episodes, pages):
        action = one_line(redact(page.action), 240)
        room -= tokens_in(_lines([{"topic": page.topic, "action": action}]) + ",")
        if room < 0:
            break
        batch.pages[page.topic] = action
    return batch


def _related(episodes: list[PromptEpisode], pages: dict[str, Page]) -> list[Page]:
    """The pages as they stood before these prompts: a model shown its own prompt's page would only agree with it."""
    refs = {episode.prompt.ref for episode in episodes}
    own = {topic for topic, page in pages.items() if page.evidence and all(item.ref in refs for item in page.evidence)}
    neighbours = Neighbours()
    for topic, page in pages.items() if episodes else ():
        if topic not in own and (page.status != "deprecated" or page.superseded_by in own):
            neighbours.add(topic, page)
    marked_first = sorted(episodes, key=lambda episode: not episode.strength)
    near = [neighbours.near(Lesson(action=episode.prompt.text), _PAGES_AN_EPISODE) for episode in marked_first]
    best_first = (topics[rank] for rank in range(_PAGES_AN_EPISODE) for topics in near if rank < len(topics))
    return [pages[topic] for topic in dict.fromkeys(best_first)][:_MOST_PAGES]


def _shown(episode: PromptEpisode) -> dict[str, Any]:
    """Masked once more, in case the patterns have improved since the trace was written."""
    prompt = episode.prompt
    calls = [call for call in episode.calls[-_CALLS_SHOWN:] if call.target]
    fields = {
        "ref": prompt.ref,
        "before": redact(episode.before)[-_ANSWER_LIMIT:],
        "calls": [one_line(f"{call.tool}: {redact(call.target)}", _CALL_LIMIT) for call in calls],
        "refused": prompt.tool and one_line(f"{prompt.tool}: {redact(prompt.target)}", _CALL_LIMIT),
        "user": redact(prompt.text, PROMPT_LIMIT),
        "reply": redact(episode.reply)[-_ANSWER_LIMIT:] if STANDING.search(prompt.text) else "",
    }
    return {key: value for key, value in fields.items() if value}


def _lines(objects: Iterable[dict[str, Any]]) -> str:
    """An escaped `@` is no file mention, whatever the client's version."""
    return ",".join(f"\n{orjson.dumps(fields).decode()}" for fields in objects).replace("@", "\\u0040")


@cache
def _empty_request() -> Request:
    system = resources.files("superlearn.summarizer.reading").joinpath("prompt.md").read_text(encoding="utf-8")
    return Request(system, "", schema_of(Wanted))
