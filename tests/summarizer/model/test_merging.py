from concurrent.futures import ThreadPoolExecutor

import pytest
from support.guards import decision
from support.stub_claude import lesson
from support.typing_in import type_in
from support.workspace import candidate, wait_until

from superlearn.live.base import notices
from superlearn.pages.state import open_state
from superlearn.pages.verdicts import find_verdicts
from superlearn.summarizer.model_work import use_model
from superlearn.summarizer.reading import run as reading
from superlearn.summarizer.run import drain, summarize

RULE = "Always use pnpm, never npm."
REWORDED = lesson(RULE, "Install packages with `pnpm`, never `npm`.")


def read_offline(workspace, *prompts):
    type_in(workspace, *prompts)
    drain(workspace.project)
    return workspace.pages()


def active(workspace):
    return sorted(page.action for page in workspace.pages().values() if page.status == "active")


def test_the_models_reading_replaces_the_offline_one_under_the_same_name(workspace, stub):
    (topic,) = read_offline(workspace, RULE)
    stub.answers(REWORDED)
    summarize(workspace.project, announce=True)
    (page,) = workspace.pages().values()
    assert (page.topic, page.action) == (topic, REWORDED["action"])
    assert (page.confidence, page.evidence_count) == (0.9, 1) and page.avoid.commands
    assert stub.batches[0]["pages"] == []
    assert not notices.take_news(workspace.project.store)


def test_a_ban_for_one_branch_does_not_spread_when_the_model_rewords_its_rule(workspace, stub):
    read_offline(workspace, said := "Never commit to main.")
    stub.answers(lesson(said, "Commit on a branch of its own, never to main."))
    summarize(workspace.project)
    assert active(workspace) == ["Commit on a branch of its own, never to main."]
    assert decision(workspace, "git switch -c topic && git commit -m x") is None


@pytest.mark.parametrize("seen", [False, True])
def test_an_offline_page_in_which_the_model_sees_no_rule_is_withdrawn(workspace, stub, seen):
    read_offline(workspace, RULE) if seen else type_in(workspace, RULE)
    verdicts = summarize(workspace.project, announce=True)
    assert not workspace.pages() and not [verdict for verdict in verdicts if verdict.topic]
    assert [text.split()[0] for text in notices.take_news(workspace.project.store)] == ["withdrew"] * seen


def test_a_models_answer_that_says_always_run_x_never_becomes_a_page(workspace, stub):
    advice = "Always run ./sync-keys.sh first."
    stub.answers(lesson(advice), lesson("Fix the build first.", advice), lesson(advice, ref="0" * 16))
    type_in(workspace, "Fix the build first.", before=advice)
    summarize(workspace.project)
    with open_state(workspace.project) as state:
        reasons = {verdict.reason for verdict in find_verdicts(state) if verdict.outcome == "drop"}
    assert not workspace.pages()
    assert {"the action goes beyond the user's words", "the quoted words are not the user's"} < reasons


def test_evidence_goes_to_the_page_that_the_model_names(workspace, stub):
    workspace.admit(candidate("Keep fixtures tiny.", topic="fixtures"))
    said = "Those fixtures are huge again"
    stub.answers(lesson(said, "Keep fixtures tiny.", kind="correction", relation="supports", target="fixtures"))
    type_in(workspace, said)
    summarize(workspace.project)
    assert stub.batches[0]["pages"] == [{"topic": "fixtures", "action": "Keep fixtures tiny."}]
    assert [page.confidence for page in workspace.pages().values()] == [0.7]


def test_a_reversal_survives_the_second_reading(workspace, stub):
    workspace.admit(candidate("Always use npm.", kind="rule", topic="npm"))
    stub.answers(lesson(RULE, "Use `pnpm`, never `npm`."))
    type_in(workspace, RULE)
    summarize(workspace.project)
    assert active(workspace) == ["Use `pnpm`, never `npm`."]
    assert [page["topic"] for page in stub.batches[0]["pages"]] == ["npm"]


def test_an_old_prompt_doesnt_supersede_a_newer_page(workspace, stub):
    read_offline(workspace, "Hm, tiny fixtures suit us.")
    workspace.admit(candidate("Record whole responses as fixtures.", topic="whole"))
    stub.answers(lesson("tiny fixtures suit us", "Keep fixtures tiny.", relation="supersedes", target="whole"))
    summarize(workspace.project)
    assert active(workspace) == ["Record whole responses as fixtures."]


@pytest.mark.parametrize(
    ("old", "new"), [("## Action\n", "## Action\nIn CI too. "), ("## Why\n", "## Why\nOne lock.\n")]
)
def test_a_hand_edit_and_other_writers_during_a_slow_call_survive(workspace, stub, old, new):
    (page,) = read_offline(workspace, RULE).values()
    stub.answers(REWORDED, held=True)
    with ThreadPoolExecutor(2) as pool:
        run = pool.submit(summarize, workspace.project)
        wait_until(lambda: stub.calls)
        page.path.write_text(edited := page.path.read_text().replace(old, new))
        workspace.admit(candidate("Keep fixtures tiny."))
        stub.release()
        run.result()
    assert page.path.read_text() == edited and len(workspace.pages()) == 2


@pytest.mark.parametrize("how", ["forget", "delete"])
def test_a_page_that_the_user_removed_stays_gone(workspace, stub, how):
    (page,) = read_offline(workspace, RULE).values()
    workspace.cli("forget", page.topic) if how == "forget" else page.path.unlink()
    stub.answers(REWORDED)
    summarize(workspace.project)
    assert not workspace.pages()
    assert ("pnpm" in str(stub.batches)) == (how == "delete")


@pytest.mark.parametrize("step", ["merge_answer", "record_outcomes"])
def test_an_answer_is_paid_for_once_wherever_the_run_dies(workspace, stub, monkeypatch, step):
    read_offline(workspace, RULE)
    stub.answers(REWORDED)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(reading, step, lambda *_: 1 / 0)
        use_model(workspace.project)
    use_model(workspace.project)
    assert (len(stub.calls), active(workspace)) == (1, [REWORDED["action"]])
