"""Decides which model gets which words: the one that their session was using, or the one that the user chose."""

from dataclasses import dataclass

from superlearn.clients.known import CLIENTS
from superlearn.model import origins
from superlearn.model.api import Api
from superlearn.model.consent import is_told
from superlearn.model.interface import Model
from superlearn.pages.project import Project
from superlearn.pages.state import open_state


@dataclass
class Route:
    model: Model
    is_chosen: bool  # the user named it, so it also takes what was typed to other agents
    is_default: bool  # it takes the words that came from no session, such as a page written by hand
    room: int = 0  # the most tokens to try, once a request of this run has proved too long

    def is_for(self, origin: str) -> bool:
        """Whether these words wait for this program, though perhaps as another process would run it."""
        return self.is_chosen or (origins.client_of(origin) == self.model.name if origin else self.is_default)

    def takes(self, origin: str) -> bool:
        """Whether this process may send them."""
        is_elsewhere = origin.startswith(f"{self.model.name}:") and origin != self.model.origin
        return self.is_for(origin) and not is_elsewhere


def model_for(project: Project, client: str) -> Model | None:
    """What would read the words typed to `client`, installed or not. None offline. Starts no process."""
    extractor = project.config.extractor
    name = client if extractor == "auto" else extractor
    if name == Api.name:
        return Api(project.config)
    return CLIENTS[name].model(project) if name in CLIENTS else None


def routes(project: Project) -> list[Route]:
    """The default first. There are none when learning is offline or off."""
    if project.config.mode != "on":
        return []
    if project.config.extractor != "auto":
        return [Route(model, True, True)] if (model := model_for(project, "")) else []
    models = [model for client in CLIENTS.values() if (model := client.model(project)).is_installed]
    if not models:
        return []
    with open_state(project, create=False) as state:
        in_use = origins.latest_client(state) or max(models, key=lambda model: is_told(project, model)).name
    return sorted((Route(model, False, model.name == in_use) for model in models), key=lambda each: not each.is_default)


def choose_model(project: Project) -> Model | None:
    """For the words that came from no session."""
    return next((route.model for route in routes(project) if route.is_default), None)
