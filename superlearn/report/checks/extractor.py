"""Whether the model that would read each agent's prompts can be called. Costs no tokens."""

from collections.abc import Iterator

from superlearn.clients.choice import choose_model, model_for
from superlearn.clients.known import DEFAULT
from superlearn.clients.wiring import wirings_in_use
from superlearn.model.interface import Model
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, real_root, warning
from superlearn.pages.project import Project

_GO_OFFLINE = "or run `superlearn config set --user extractor offline`"


def check(project: Project) -> Iterator[Fault]:
    try:
        config = project.config
    except SuperlearnError:
        return  # the settings check names it
    if config.mode == "on":
        models = (model_for(project, client) for client in _clients_in_use(project))
        for model in {model.name: model for model in models if model}.values():
            yield from _check_model(model, is_chosen=config.extractor != "auto")


def _clients_in_use(project: Project) -> list[str]:
    if wired := [wiring.client.name for wiring in wirings_in_use(real_root(project)) if wiring.names]:
        return wired
    return [model.name if (model := choose_model(project)) else DEFAULT.name]


def _check_model(model: Model, *, is_chosen: bool) -> Iterator[Fault]:
    if not (model.is_installed or is_chosen):
        problem = f"learning from {model.name} is offline, which finds fewer rules: its program was not found"
        yield warning(problem, f"run `superlearn config set --user {model.name}_program PATH`, {_GO_OFFLINE}")
    elif model.obstacle:
        fix = f"leave it, choose the api extractor, {_GO_OFFLINE}"
        yield warning(f"a run from here learns offline: {model.obstacle}", fix)
    elif problem := model.login_problem():
        yield (broken if is_chosen else warning)(f"learning is offline: {problem}", f"see to that, {_GO_OFFLINE}")
