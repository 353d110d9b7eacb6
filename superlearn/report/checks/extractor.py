"""Whether the model that the settings choose can be called. Costs no tokens."""

from collections.abc import Iterator

from superlearn.clients.known import DEFAULT
from superlearn.model.origins import latest_client
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project
from superlearn.pages.state import open_state

_GO_OFFLINE = "or run `superlearn config set --user extractor offline`"


def check(project: Project) -> Iterator[Fault]:
    from superlearn.clients.choice import choose_model, login_problem

    try:
        config = project.config
    except SuperlearnError:
        return  # the settings check names it
    automatic = config.extractor == "auto"
    if (model := choose_model(project)) and model.obstacle:
        yield warning(
            f"a run from here learns offline: {model.obstacle}", f"leave it, choose the api extractor, {_GO_OFFLINE}"
        )
    elif problem := login_problem(project):
        yield (warning if automatic else broken)(f"learning is offline: {problem}", f"see to that, {_GO_OFFLINE}")
    elif automatic and config.mode == "on" and not model:
        with open_state(project, create=False) as state:
            client = latest_client(state) or DEFAULT.name
        program = getattr(config, f"{client}_program", client)
        problem = f"learning is offline, which finds fewer rules: {program} is not on PATH"
        yield warning(problem, f"run `superlearn config set --user {client}_program PATH`, {_GO_OFFLINE}")
