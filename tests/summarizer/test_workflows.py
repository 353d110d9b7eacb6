import pytest
from support.shell_history import EDIT, history

from superlearn.pages.state import open_state
from superlearn.summarizer import workflows
from superlearn.summarizer.batch import learn_from
from superlearn.summarizer.workflows import find_workflows

RELEASE = ["make protos", "git status", "cargo build --release", "ls target", "./tools/package.sh v1 && git push"]


@pytest.fixture
def state(workspace):
    with open_state(workspace.project) as state:
        yield state


def found_in(state, steps, sessions="abc"):
    return [find_workflows(state, session, history(*steps, session=session)) for session in sessions]


def test_a_sequence_in_three_sessions_becomes_one_tentative_page(workspace):
    for number, session in enumerate("abcd", 1):
        learn_from(workspace.project, history(*RELEASE, session=session))
        assert len(workspace.pages()) == (number >= 3)
    [page] = workspace.pages().values()
    assert page.action == "Run `make protos`, then `cargo build`, then `./tools/package.sh`, then `git push`."
    assert (page.confidence, page.type) == (0.3, "workflow")


def test_the_same_records_give_the_same_candidate_again(state):
    *_, first, again = found_in(state, RELEASE, "abcc")
    assert len(first) == 1 and again == first


def test_one_session_and_its_forks_are_not_three(state):
    records = history(*RELEASE * 3)
    assert [find_workflows(state, session, records) for session in "aabc"] == [[]] * 4


@pytest.mark.parametrize(
    "steps",
    [
        ["git add .", "git commit -m a", "git push", "gh pr create"],
        ["ls", "cat a", "grep b c", "git diff"],
        ["npm run lint", "npm test"],
        ["make protos", EDIT, "cargo check", EDIT, "cargo test"],
        ["make protos", ("cargo check", "error[E0425]"), "cargo test"],
        ["python3 -c 'a'", "node -e 'b'", "/tmp/try"],
    ],
)
def test_everyday_commands_are_no_workflow(state, steps):
    assert found_in(state, steps) == [[], [], []]


def test_the_table_is_bounded(state, monkeypatch):
    monkeypatch.setattr(workflows, "SIGHTING_LIMIT", 5)
    found_in(state, RELEASE, "abcdefgh")
    assert state.rows("SELECT count(*) FROM workflow_sightings") == [(5,)]
