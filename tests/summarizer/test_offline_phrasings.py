"""The phrasings in `phrasings/` are scored sets: what is not plain is meant to be missed."""

from pathlib import Path

import pytest

from superlearn.summarizer.explanation import explain


def phrasings(name):
    lines = (Path(__file__).parent / "phrasings" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if not line.startswith("# ")]


def live(prompt):
    return [learning.action for learning in explain(prompt).learnings if learning.confidence >= 0.5]


@pytest.mark.parametrize(("name", "floor"), [("rules", 45), ("corrections", 25)])
def test_the_plain_ones_are_learned_and_signalled(name, floor):
    learned = [prompt for prompt in phrasings(name) if live(prompt)]
    assert len(learned) >= floor
    assert [prompt for prompt in learned if not explain(prompt).signal] == []


def test_a_correction_does_not_go_straight_into_the_index():
    found = [
        (learning.confidence, prompt) for prompt in phrasings("corrections") for learning in explain(prompt).learnings
    ]
    assert [prompt for confidence, prompt in found if confidence > 0.5] == []


@pytest.mark.parametrize("prompt", phrasings("ordinary"))
def test_an_ordinary_prompt_gives_nothing_that_reaches_the_agent(prompt):
    assert live(prompt) == []
