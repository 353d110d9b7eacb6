"""Picks the model that the settings name."""

from superlearn.clients.claude.model import Claude
from superlearn.model.api import Api
from superlearn.model.interface import Model
from superlearn.model.process import find_program
from superlearn.pages.project import Project


def choose_model(project: Project) -> Model | None:
    """None when learning is offline or off. Starts no process."""
    config = project.config
    if config.extractor == "offline" or config.mode != "on":
        return None
    if config.extractor == "api":
        return Api(config)
    program = find_program(config.claude_program, untrusted=(project.root, project.worktree))
    return Claude(project, program) if program or config.extractor == "claude" else None


def login_problem(project: Project) -> str:
    """Why the chosen model can't be called, or "", which it also is offline. Costs no tokens."""
    model = choose_model(project)
    return model.login_problem() if model else ""
