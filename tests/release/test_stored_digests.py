"""Two stored values are hashes of what our code computed, so they pin that code's results."""

import json
from pathlib import Path

import pytest
from support.workspace import candidate

from superlearn.pages.forgotten import Tombstone
from superlearn.pages.page import Lesson

STORED = json.loads((Path(__file__).parent / "0.1.0/digests.json").read_text(encoding="utf-8"))
BEFORE_IT_WAS_FORGOTTEN = "2026-01-01T00:00:00.000Z"


@pytest.mark.parametrize("stored", STORED["wordings"], ids=lambda stored: stored["digest"])
def test_an_untouched_page_does_not_look_edited_by_hand(stored):
    assert Lesson(**stored["lesson"]).wording_digest() == stored["digest"]


@pytest.mark.parametrize("stored", STORED["tombstones"], ids=lambda stored: stored["action"])
def test_a_tombstone_bars_its_rule_and_not_the_opposite(stored):
    stone = Tombstone(**stored["stored"])
    assert stone.bars(candidate(stored["action"], ts=BEFORE_IT_WAS_FORGOTTEN))
    assert not (stored["opposite"] and stone.bars(candidate(stored["opposite"], ts=BEFORE_IT_WAS_FORGOTTEN)))
