import pytest
from support.guards import decision
from support.workspace import candidate


@pytest.fixture
def waiting(workspace):
    workspace.admit(candidate("Never use yarn.", "signal", topic="guess"))
    workspace.write_page("held", "Squash before merging.", status="needs-review")
    workspace.write_page("settled", "Keep commits small.")
    return workspace


def topics(workspace):
    return sorted(page["topic"] for page in workspace.json("review"))


def test_without_a_terminal_it_only_lists(waiting):
    assert "held\tneeds review" in waiting.cli("review", stdin="a\na\n").stdout
    assert topics(waiting) == ["guess", "held"]


def test_accepting_makes_a_page_recallable_and_raises_no_other(waiting):
    assert waiting.json("review", "guess", "held", "--accept") == {"accepted": ["guess", "held"], "forgotten": []}
    pages = waiting.pages()
    assert [(pages[topic].status, pages[topic].confidence) for topic in ("guess", "held")] == [
        ("active", 0.5),
        ("active", 0.7),
    ]
    assert "held" in (waiting.shelf / "index.md").read_text()


def test_an_edit_replaces_the_action_and_its_guard(waiting):
    waiting.cli("review", "guess", "--edit", "Never run `npm publish`.")
    page = waiting.pages()["guess"]
    assert (page.action, page.confidence, page.avoid.commands) == ("Never run `npm publish`.", 0.5, ["npm publish"])


def test_forgetting_removes_the_page(waiting):
    waiting.cli("review", "guess", "--forget")
    assert sorted(waiting.pages()) == ["held", "settled"]


@pytest.mark.parametrize(
    ("arguments", "exit_code"),
    [
        (["--accept"], 2),
        (["guess", "--accept", "--forget"], 2),
        (["guess", "held", "--edit", "Use uv."], 2),
        (["guess", "--edit", " "], 1),
        (["guess", "--edit", "x" * 5000], 1),
        (["guess", "nope", "--accept"], 1),
        (["guess", "settled", "--forget"], 1),
    ],
)
def test_a_wrong_call_changes_nothing(waiting, arguments, exit_code):
    before = waiting.pages()
    waiting.cli("review", *arguments, exit_code=exit_code)
    assert waiting.pages() == before


@pytest.mark.parametrize(
    ("answers", "left", "exit_code"),
    [("a\nf\n", [], 0), ("eUse pnpm.\ns", ["held"], 0), ("fnq", ["guess", "held"], 0), ("a", ["held"], 1)],
)
def test_in_a_terminal_each_answer_is_saved_at_once(waiting, monkeypatch, answers, left, exit_code):
    monkeypatch.setattr("superlearn.cli.commands.review.can_ask", lambda: True)
    assert "Never use yarn." in waiting.cli("review", stdin=answers, exit_code=exit_code).stdout
    assert topics(waiting) == left


def test_a_slip_in_a_terminal_skips_one_page_and_goes_on(waiting, monkeypatch):
    monkeypatch.setattr("superlearn.cli.commands.review.can_ask", lambda: True)
    assert "Skipped guess" in waiting.cli("review", stdin="e\n \na\n").stderr
    assert topics(waiting) == ["guess"]


def test_a_rule_reworded_in_review_bans_only_on_the_branch_that_it_names(workspace):
    workspace.admit(candidate("Keep off the trunk.", "signal", topic="trunk", source="inferred"))
    workspace.cli("review", "trunk", "--edit", "Never commit to main.")
    assert decision(workspace, "git commit -m x") == "deny"
    assert decision(workspace, "git switch -c topic && git commit -m x") is None
