"""What it would cost to have prompts read."""

from collections.abc import Sequence

from pydantic import BaseModel

from superlearn.clients.choice import Route, routes
from superlearn.model import origins
from superlearn.model.calling import expected_usage
from superlearn.pages.project import Project
from superlearn.pages.state import open_state
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.request import MOST_EPISODES, fill_batch


class Estimate(BaseModel):
    """All zero when the extractor is offline. The daily caps may spread the cost over several days."""

    extractor: str = "offline"
    prompts: int = 0
    calls: int = 0
    tokens: int = 0
    dollars: float = 0


def routes_for(project: Project, episodes: Sequence[PromptEpisode]) -> list[Route]:
    return [route for route in routes(project) if any(route.is_for(episode.origin) for episode in episodes)]


def estimate_cost(project: Project, episodes: Sequence[PromptEpisode]) -> Estimate:
    """For those of `episodes` that the backlog would take, and what would be read along with them. Writes nothing."""
    found = [route for route in routes(project) if not route.model.obstacle]
    named = [route.model.name for route in routes_for(project, episodes) or found[:1] if not route.model.obstacle]
    estimate = Estimate(extractor=" and ".join(named) or "offline")
    for route in found:
        unread = _unread(project, route, episodes)[-backlog.MOST_WAITING :]
        while unread:
            batch = fill_batch(unread[:MOST_EPISODES], {}, {}, project.config.call_tokens)
            del unread[: len(batch.episodes) or 1]
            if batch.episodes:
                usage = expected_usage(route.model, batch.request())
                estimate.prompts += len(batch.episodes)
                estimate.calls += 1
                estimate.tokens += usage.input_tokens + usage.output_tokens
                estimate.dollars += usage.dollars
    return estimate


def _unread(project: Project, route: Route, episodes: Sequence[PromptEpisode]) -> list[PromptEpisode]:
    with open_state(project, create=False) as state:
        by_ref = {episode.prompt.ref: episode for episode in episodes if backlog.is_worth_reading(episode)}
        known = origins.of_refs(state, by_ref)
        sendable = [episode for ref, episode in by_ref.items() if route.takes(known.get(ref, episode.origin))]
        unread = [episode for episode in sendable if backlog.status(state, episode.prompt.ref) != "read"]
        queued = backlog.waiting(state, route, backlog.MOST_WAITING) if unread else []
    return [*(episode for episode in queued if episode.prompt.ref not in by_ref), *unread]
