"""A linear model of whether an English clause states a lasting rule. `benchmarks/train_scorer.py` makes its weights."""

from functools import cache
from importlib import resources

import orjson

BIAS = "bias"
UNIT = 100  # weights are stored as whole hundredths


def score(features: dict[str, float]) -> float:
    """The log-odds of a rule."""
    weights = _weights()
    return (weights[BIAS] + sum(weights.get(name, 0) * value for name, value in features.items())) / UNIT


@cache
def _weights() -> dict[str, int]:
    file = resources.files("superlearn.summarizer.offline") / "weights.json"
    weights: dict[str, int] = orjson.loads(file.read_bytes())["weights"]
    return weights
