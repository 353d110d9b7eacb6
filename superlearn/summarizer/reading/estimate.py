"""What it would cost to have prompts read."""

from collections.abc import Iterable

from pydantic import BaseModel

from superlearn.clients.choice import choose_model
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


def estimate_cost(project: Project, episodes: Iterable[PromptEpisode]) -> Estimate:
    """For those of `episodes` that the backlog would take, and what would be read along with them. Writes nothing."""
    model = choose_model(project)
    if model is None:
        return Estimate()
    with open_state(project, create=False) as state:
        by_ref = {episode.prompt.ref: episode for episode in episodes if backlog.is_worth_reading(episode)}
        unread = [episode for ref, episode in by_ref.items() if backlog.status(state, ref) != "read"]
        queued = backlog.waiting(state, backlog.MOST_WAITING) if unread else []
    unread = [*(episode for episode in queued if episode.prompt.ref not in by_ref), *unread]
    unread, estimate = unread[-backlog.MOST_WAITING :], Estimate(extractor=model.name)
    while unread:
        batch = fill_batch(unread[:MOST_EPISODES], {}, {}, project.config.call_tokens)
        del unread[: len(batch.episodes) or 1]
        if batch.episodes:
            usage = expected_usage(model, batch.request())
            estimate.prompts += len(batch.episodes)
            estimate.calls += 1
            estimate.tokens += usage.input_tokens + usage.output_tokens
            estimate.dollars += usage.dollars
    return estimate
