"""The one list of what needs the user. Each item is cleared by each command that it offers."""

import os
import shlex
import shutil
import subprocess

import pytest
from support.guards import decision
from support.past import PastSession
from support.workspace import Workspace, candidate

from superlearn.memory.editing import editing
from superlearn.pages.compiled import Compiled, Proof, wording_key
from superlearn.summarizer.reading.wishes import note_wish

PNPM, TOPIC = "Always use pnpm, never npm.", "use-pnpm-never-npm"


def needs(workspace, kind):
    return [need for need in workspace.json("status")["needs"] if need["kind"] == kind]


def repeated(workspace):
    for _ in range(3):
        PastSession(workspace).say(PNPM).end()


def set_aside(workspace):
    PastSession(workspace, 1).say(PNPM).end()
    for package in ("zod", "vite", "dayjs"):
        PastSession(workspace).say(f"Run npm install {package} for me.").run(f"npm install {package}").end()


def opposed(workspace):
    workspace.write_page("npm", "Use npm, not pnpm.")
    workspace.write_page("pnpm", "Use pnpm, not npm.", folder=workspace.store / "team")


def unproved(workspace):
    workspace.admit(candidate("Leave the merging to me.", "rule", topic="merging"))
    proof = Proof(check={"when": {"run": ["gh pr"]}}, problem="it would have fired on 9 of 20 recorded calls")
    with editing(workspace.project, "compile") as memory:
        compiled = Compiled(stage="review", proofs=[proof], in_header=True)
        memory.journal.compiled[wording_key(memory.pages["merging"])] = "merging", compiled


def guessed(workspace):
    workspace.admit(candidate("Keep pull requests small.", "signal", topic="small"))


def said_of_all(workspace):
    workspace.admit(candidate("Never use yarn.", "rule", topic="no-yarn", everywhere=True))


def proven(workspace):
    workspace.write_page("tabs", "Indent with tabs.", confidence=0.9)


def gone(workspace):
    workspace.write_page("gone", "Sort the old imports.", files=["legacy/**"])


CAUSES = {
    "not_working": repeated,
    "guard_off": set_aside,
    "conflict": opposed,
    "unproved": unproved,
    "review": guessed,
    "personal": said_of_all,
    "proposal": proven,
    "stale": gone,
    "share": proven,
}


@pytest.mark.parametrize("kind", CAUSES)
def test_every_command_that_an_item_offers_clears_it(workspace, home, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("EDITOR", "sed -i.old -e 's/^Always use pnpm/Install with pnpm/'")
    CAUSES[kind](workspace)
    [need] = needs(workspace, kind)
    assert need["subject"] in workspace.cli("review").stdout and len(need["commands"]) > 1
    shutil.copytree(home, tmp_path / "start")
    for line in need["commands"]:
        workspace.cli(*shlex.split(line)[1:])
        workspace.learned()
        assert needs(workspace, kind) == [], line
        for folder in list(home.iterdir()):
            shutil.rmtree(folder)
        shutil.copytree(tmp_path / "start", home, dirs_exist_ok=True)


def test_the_most_useful_come_first(workspace):
    for cause in (gone, said_of_all, guessed, unproved, repeated):
        cause(workspace)
    kinds = list(dict.fromkeys(need["kind"] for need in workspace.json("status")["needs"]))
    assert kinds == ["not_working", "unproved", "review", "personal", "proposal", "stale", "share"]
    assert "1 page to review" in workspace.cli("status").stdout


def test_a_rule_reworded_by_hand_gets_a_fresh_start_and_can_fail_again(workspace):
    repeated(workspace)
    path = workspace.shelf / f"{TOPIC}.md"
    path.write_text(path.read_text().replace(f"## Action\n{PNPM}", "## Action\nUse pnpm, not npm."))
    for expected in (0, 0):
        assert len(needs(workspace, "not_working")) == expected
        PastSession(workspace).say(PNPM).end()
    assert len(needs(workspace, "not_working")) == 1


def test_a_rule_whose_guard_turned_off_is_not_stale_and_can_guard_again(workspace):
    set_aside(workspace)
    assert (workspace.json("prune", "--yes"), needs(workspace, "stale")) == ([], [])
    workspace.cli("review", TOPIC, "--do", "remind")
    assert decision(workspace, "npm install") == "deny"


def test_a_stale_page_that_is_kept_is_not_pruned(workspace):
    gone(workspace)
    workspace.cli("review", "gone", "--do", "keep")
    assert workspace.json("prune", "--yes") == []


def test_an_unproved_check_is_used_only_on_the_users_word(workspace):
    unproved(workspace)
    assert decision(workspace, "gh pr merge") is None
    assert "it has use, drop" in workspace.cli("review", "merging", "--do", "yes", exit_code=1).stderr
    workspace.cli("review", "merging", "--do", "use")
    assert decision(workspace, "gh pr merge") == "deny"


def test_a_conflict_that_only_a_model_saw_is_listed_and_one_that_the_user_allowed_is_not(workspace):
    workspace.cli("learn", "Use npm.")
    workspace.cli("learn", "Use pnpm, not npm.", "--on-conflict", "separate")
    workspace.admit(candidate("Deploy on Fridays.", "rule", topic="a"))
    workspace.admit(candidate("Freeze before the weekend.", "rule", topic="b", relation="contradicts", target="a"))
    assert [need["subject"] for need in needs(workspace, "conflict")] == ["a+b"]
    workspace.cli("review", "a+b", "--do", "second")
    assert [workspace.pages()[topic].status for topic in "ab"] == ["deprecated", "active"]


def test_a_wish_is_shown_with_its_quotes_and_a_yes_makes_it_a_standing_rule(workspace, monkeypatch):
    guessed(workspace)
    with editing(workspace.project, "claude") as memory:
        for session in "abc":
            wish = candidate("Add tests with each change.", "signal", session=session, source="inferred")
            wish.evidence = wish.evidence.model_copy(update={"quote": f"tests for {session}?"})
            note_wish(memory, wish)
    monkeypatch.setattr("superlearn.cli.commands.review.can_ask", lambda: True)
    screen = workspace.cli("review", stdin="aq").stdout
    assert all(words in screen for words in ("(wish)", '"tests for a?"', '"tests for c?"'))
    assert "Add tests with each change." in workspace.session().start().context


@pytest.mark.parametrize("how", [("review", TOPIC, "--do", "personal"), ("learn", "--personal", PNPM)], ids=" ".join)
def test_a_rule_of_two_projects_becomes_one_personal_rule(workspace, home, how):
    other = Workspace.create(home / "code" / "other")
    workspace.cli("learn", PNPM)
    other.admit(candidate("Use pnpm, not npm.", "rule", topic="packages"))
    assert needs(workspace, "personal") == []
    workspace.cli("config", "set", "--user", "cross_project", "true")
    assert len(needs(workspace, "personal")) == 1
    workspace.cli(*how)
    for each in (workspace, other, Workspace.create(home / "code" / "new")):
        each.index()
        assert (list(each.pages()), needs(each, "personal"), decision(each, "npm i")) == ([TOPIC], [], "deny")


def test_each_proposal_is_drafted_against_the_file_as_the_last_answer_left_it(workspace, monkeypatch):
    proven(workspace)
    workspace.write_page("cents", "Store money as integer cents.", confidence=0.9)
    monkeypatch.setattr("superlearn.cli.commands.review.can_ask", lambda: True)
    assert workspace.cli("review", stdin="aa").stderr == ""
    assert all(words in (workspace.path / "CLAUDE.md").read_text() for words in ("tabs", "cents"))


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_takes_one_key_an_item_and_passes_over_arrows_and_enter(workspace):
    guessed(workspace)
    gone(workspace)
    ours, theirs = os.openpty()
    with subprocess.Popen(workspace.command_line("review"), stdin=theirs, stdout=theirs) as run:
        os.close(theirs)
        for keys in (b"\r?a", b"\x1b[1;5d", b"k"):
            screen = b""
            while keys != b"k" and b"[q] quit" not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, keys)
            if keys.startswith(b"\x1b"):
                with pytest.raises(subprocess.TimeoutExpired):
                    run.wait(0.5)
        assert run.wait(30) == 0
    os.close(ours)
    assert (workspace.json("status")["needs"], sorted(workspace.pages())) == ([], ["gone", "small"])


def test_a_rule_for_any_task_is_proposed_in_its_own_words(workspace):
    workspace.write_page("cents", "Store money as integer cents.", "Any task.", confidence=0.9)
    workspace.cli("review", needs(workspace, "proposal")[0]["subject"], "--do", "apply")
    assert "\n- Store money as integer cents.\n" in (workspace.path / "CLAUDE.md").read_text()
