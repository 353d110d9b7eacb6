"""Has a model read what the user typed. The model proposes; code checks each proposal, and only the gate writes."""

from superlearn.clients.choice import choose_model, login_problem
from superlearn.model.calling import ask
from superlearn.model.consent import disclosure, is_told, mark_told
from superlearn.model.interface import HeldBackError, ModelError
from superlearn.model.spend import Spending, spending
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.estimate import Estimate, estimate_cost
from superlearn.summarizer.reading.run import read_backlog

__all__ = [
    "Estimate",
    "HeldBackError",
    "ModelError",
    "Spending",
    "ask",
    "backlog",
    "choose_model",
    "disclosure",
    "estimate_cost",
    "is_told",
    "login_problem",
    "mark_told",
    "read_backlog",
    "spending",
]
