"""Has a model read what the user typed. The model proposes; code checks each proposal, and only the gate writes."""

from superlearn.summarizer.model import backlog
from superlearn.summarizer.model.calling import ask
from superlearn.summarizer.model.choice import choose_model, login_problem
from superlearn.summarizer.model.consent import disclosure, is_told, mark_told
from superlearn.summarizer.model.estimate import Estimate, estimate_cost
from superlearn.summarizer.model.interface import HeldBackError, ModelError
from superlearn.summarizer.model.reading import read_backlog
from superlearn.summarizer.model.spend import Spending, spending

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
