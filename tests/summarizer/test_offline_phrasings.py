"""Every phrasing in `phrasings/` goes through the signal and the extractor."""

from pathlib import Path

import pytest

from superlearn.summarizer.explanation import explain


def phrasings(name):
    lines = (Path(__file__).parent / "phrasings" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if not line.startswith("# ")]


@pytest.mark.parametrize(
    ("line", "confidence"),
    [*((line, 0.9) for line in phrasings("rules")), *((line, 0.5) for line in phrasings("corrections"))],
)
def test_a_rule_is_signalled_and_becomes_an_instruction(line, confidence):
    prompt, action = line.split(" => ")
    explanation = explain(prompt)
    assert [(learning.action, learning.confidence) for learning in explanation.learnings] == [(action, confidence)]
    assert explanation.signal


@pytest.mark.parametrize("prompt", phrasings("ordinary"))
def test_an_ordinary_prompt_gives_nothing_that_reaches_the_agent(prompt):
    assert [learning.action for learning in explain(prompt).learnings if learning.confidence >= 0.5] == []
