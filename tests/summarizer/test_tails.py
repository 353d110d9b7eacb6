import pytest

from superlearn.pages.records import Record
from superlearn.pages.state import open_state
from superlearn.summarizer.tails import save_tails, with_tails


@pytest.fixture
def follow(workspace):
    """Gives a batch of records at these minutes, and returns the minutes that are read together."""

    def follow(*minutes):
        records = [Record(ts=f"2026-03-02T10:{n:02d}:00.000Z", event="tool:result", ref=f"r{n}") for n in minutes]
        with open_state(workspace.project) as state:
            sessions = with_tails(state, records)
            save_tails(state, sessions)
        return [int(record.ref[1:]) for record in sessions[""]]

    return follow


def test_older_records_are_read_without_the_newer_tail_and_leave_it_last(follow):
    follow(30, 31)
    assert follow(1, 2) == [1, 2]
    assert follow(32) == [1, 2, 30, 31, 32]


def test_records_that_fill_a_gap_take_their_place_in_time_each_once(follow):
    follow(1, 3, 5)
    assert follow(2, 4, 5, 6) == [1, 2, 3, 4, 5, 6]
