import re
import subprocess
import sys
from pathlib import Path

import pytest

import superlearn
from superlearn import get_context_learnings, log_learning, reinforce_learning, search_learnings

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def inside(workspace, monkeypatch):
    monkeypatch.chdir(workspace.path)


def test_log_recall_reinforce_and_search(workspace):
    assert get_context_learnings() is None
    insight = "The session layer answers 200 with no body once a token expires. Check for empty bodies."
    page = log_learning(
        entry_type="pitfall",
        key="expired-token-is-silent",
        insight=insight,
        confidence=9,
        source="observed",
        files=["app/session.py"],
        tags=["auth", "security"],
    )
    assert (page["confidence"], page["type"], page["files"]) == (0.5, "pitfall", ["app/session.py"])
    assert get_context_learnings() == f"[learnings] expired-token-is-silent: {insight}"
    assert reinforce_learning("expired-token-is-silent") and not reinforce_learning("no-such-key")
    assert search_learnings("token", tags=["auth"], file="app/session.py") == workspace.json("search", "token") != []


@pytest.mark.parametrize(
    ("source", "claimed", "earned"),
    [
        ("user-stated", None, 0.9),
        ("user-stated", 7, 0.7),
        ("observed", 10, 0.5),
        ("observed", 2, 0.3),
        ("inferred", 10, 0.3),
    ],
)
def test_a_claim_can_lower_confidence_but_not_raise_it(source, claimed, earned):
    for _ in range(2):
        assert log_learning("quirk", "port", "Serve on port 3001.", claimed, source)["confidence"] == earned
    assert (get_context_learnings() is None) == (earned < 0.5)


def test_context_is_three_lines_ranked_by_recency_and_reinforcement(workspace):
    for number, year in enumerate([2020, 2020, 2999, 2999, 2999]):
        workspace.write_page(f"note-{number}", f"Water plant {number}.", last_seen=f"{year}-01-01")
    assert re.findall(r"note-(\d)", get_context_learnings()) == ["2", "3", "4"]
    reinforce_learning("note-1")
    assert re.findall(r"note-(\d)", get_context_learnings()) == ["1", "2", "3"]
    assert get_context_learnings("kubernetes") is None


def test_context_leaves_out_what_does_not_hold_here(workspace):
    workspace.write_page("gone", "Mind the cache.", files=["cache.py"], last_seen="2020-01-01")
    workspace.write_page("elsewhere", "Mind the flag.", only={"branch": ["release/*"]})
    workspace.write_page("retired", "Mind the gap.", status="deprecated")
    assert get_context_learnings() is None
    workspace.write("cache.py", "")
    assert get_context_learnings(files=["cache.py"]) == "[learnings] gone: Mind the cache."


def test_many_entries_on_one_key_are_one_page_with_the_latest_wording(workspace):
    for number in range(7):
        log_learning("operational", "Reset DB", f"Reset it with script-{number}.sh.", skill="debug")
    (page,) = workspace.pages().values()
    assert (page.topic, page.action, page.extra_keys) == ("reset-db", "Reset it with script-6.sh.", {"skill": "debug"})
    assert sum(bool(item.quote) for item in page.evidence) == 5


def test_a_key_never_overwrites_the_users_words(workspace):
    workspace.cli("learn", "Use tabs.")
    log_learning("pattern", "use-tabs", "Makefiles need a final newline.")
    assert sorted(page.action for page in workspace.pages().values()) == [
        "Makefiles need a final newline.",
        "Use tabs.",
    ]


def test_a_key_that_joined_another_page_still_finds_it(workspace):
    workspace.cli("learn", "Use tabs.")
    assert log_learning("preference", "indentation", "Always use tabs.")["topic"] == "use-tabs"
    assert reinforce_learning("indentation") and workspace.pages()["use-tabs"].reinforcements == 1


def test_obvious_facts_and_projects_that_are_off_get_no_page(workspace):
    assert log_learning("pattern", "language", "This project uses TypeScript") is None
    workspace.write(".superharness/config.toml", 'mode = "off"\n')
    assert log_learning("quirk", "port", "Serve on port 3001.") is None
    assert not workspace.pages()


@pytest.mark.parametrize("changed", [{"source": "rumour"}, {"confidence": 0.5}, {"insight": " "}, {"key": "../"}])
def test_bad_values_are_refused(changed):
    with pytest.raises(ValueError, match=next(iter(changed))):
        log_learning(**{"entry_type": "quirk", "key": "port", "insight": "Serve on port 3001.", **changed})


def test_logging_outside_a_project_is_an_error(home):
    with pytest.raises(superlearn.SuperlearnError, match="not a project"):
        log_learning("quirk", "port", "Serve on port 3001.", project=home)


def test_importing_the_package_imports_nothing_else():
    code = "import sys; sys.path[0] = sys.argv[1]; a = {*sys.modules}; import superlearn; print(*{*sys.modules} - a)"
    run = subprocess.run([sys.executable, "-I", "-S", "-c", code, CHECKOUT], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["superlearn"]


def test_the_documented_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/python-api.md").read_text(), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.startswith("[learnings] ")
