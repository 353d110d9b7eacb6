import json
import os
import re
import select
import subprocess

import pytest
from support.reviews import (
    APPLIED,
    ARCHIVE,
    FLAGS,
    MONEY,
    REJECTED,
    log,
    proposals,
    resolution,
    row,
    rows,
    snapshot,
    stored,
    text_of,
)

from superlearn.clients.choice import choose_model
from superlearn.model.consent import mark_told
from superlearn.proposals.drafting import Survey
from superlearn.proposals.rewording import reworded

RULE = ".claude/rules/float-money.md"
QUESTION = "Apply this? [y/n/skip/details]"


class Terminal:
    def __init__(self, workspace):
        pty = pytest.importorskip("pty")
        self.ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            workspace.command_line("propose", "--apply"), stdin=theirs, stdout=theirs, stderr=theirs
        )
        os.close(theirs)

    def until(self, text):
        shown = b""
        while text.encode() not in shown:
            assert select.select([self.ours], [], [], 60)[0], shown
            shown += os.read(self.ours, 1)
        return shown.decode()

    def answer(self, words, until=QUESTION):
        os.write(self.ours, f"{words}\n".encode())
        return self.until(until)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)


@pytest.fixture
def model(workspace, home, mock_api, monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.setenv("SUPERLEARN_EXTRACTOR", "api")
    workspace.write(home / ".superlearn" / "config.toml", f'api_url = "{mock_api.url}/v1"\napi_model = "m"\n')
    mark_told(workspace.project, choose_model(workspace.project))
    return mock_api


def test_a_dry_run_writes_nothing_and_spends_nothing(workspace, home, model):
    log(workspace, *rows(3), row(1, "raw-sql"), resolution(2, category="raw-sql"))
    workspace.write_page("pnpm", "Use pnpm, not npm.", confidence=0.9, evidence=3)
    before = snapshot(home)
    assert "+# Float money" in workspace.cli("propose").stdout
    assert proposals(workspace, "--dry-run") == [item.as_json() for item in Survey(workspace.project).proposals()]
    assert snapshot(home) == before and not model.requests


def test_a_yes_is_recorded_and_archived_but_never_committed(workspace):
    settled = [*rows(3), row(1, "raw-sql"), resolution(2, category="raw-sql"), row(1, "eval", covered_by="S1")]
    log(workspace, *settled, waiting := row(1, "long-method"))
    assert workspace.json("propose", "--accept", MONEY) == {"applied": [MONEY], "rejected": [], "files": [RULE]}
    today, ledger = str(workspace.project.today()), text_of(workspace, APPLIED)
    assert f"### {today}: [cluster {MONEY}] float-money" in ledger
    assert re.findall(r"\*\*(.*):\*\*", ledger) == ["Source", "Applied via", "Files modified", "Expected effect"]
    assert stored(workspace) == [waiting]
    assert stored(workspace, ARCHIVE) == [entry | {"processed_date": today} for entry in settled]
    assert workspace.git("rev-list", "--count", "HEAD") == "1\n" and not workspace.git("diff", "--cached")
    assert "already applied" in workspace.cli("propose", "--accept", MONEY).stderr
    assert text_of(workspace, APPLIED) == ledger


def test_a_finding_after_a_yes_comes_back_even_on_the_same_day(workspace):
    log(workspace, *rows(3))
    workspace.cli("propose", "--accept", MONEY)
    workspace.cli("finding", "add", *FLAGS)
    (proposal,) = proposals(workspace)
    assert (proposal["class"], proposal["target_file"]) == ("Re-emergent", RULE)


@pytest.mark.parametrize("options", [(), ("--since", "2025-03-02")])
def test_a_no_holds_until_the_evidence_has_more_than_doubled(workspace, options):
    log(workspace, *rows(4))
    workspace.cli("propose", *options, "--reject", MONEY, "--reason", "floats are\n### fine")
    assert "- **Evidence at rejection:** 4\n- **Reason:** floats are ### fine\n" in text_of(workspace, REJECTED)
    log(workspace, *rows(4, first_day=10))
    assert proposals(workspace) == [] and not text_of(workspace, RULE)
    assert "was rejected" in workspace.cli("propose", "--accept", MONEY, exit_code=1).stderr
    log(workspace, row(20))
    assert len(proposals(workspace)[0]["evidence"]) == 9
    workspace.cli("propose", "--accept", MONEY)
    assert proposals(workspace) == []


@pytest.mark.parametrize("facts", ["**Evidence at rejection**: 3 findings", "**Reason:** no count"])
def test_a_ledger_written_by_hand_is_obeyed(workspace, facts):
    workspace.write(REJECTED, f"### 2025-03-03: [Cluster {MONEY.upper()}] Money\r\n{facts}\r\n".encode("utf-16"))
    log(workspace, *rows(6))
    assert proposals(workspace) == []
    log(workspace, row(7))
    assert len(proposals(workspace)) == 1


def test_without_a_terminal_nothing_is_asked_or_applied(workspace):
    log(workspace, *rows(3))
    assert "--accept ID" in workspace.cli("propose", "--apply", stdin="y\n").stderr
    assert not text_of(workspace, RULE) and text_of(workspace, ".claude/reviews/recurring-patterns.md")
    assert "no open proposal" in workspace.cli("propose", "--accept", "12345678", exit_code=1).stderr
    workspace.cli("propose", "--dry-run", "--accept", MONEY, exit_code=2)


def test_one_unknown_id_stops_every_decision(workspace):
    log(workspace, *rows(3))
    workspace.cli("propose", "--accept", MONEY, "--reject", "12345678", exit_code=1)
    assert not text_of(workspace, RULE)


@pytest.mark.parametrize("ending", ["q\n", "n\n", ""])
def test_quitting_sums_up_what_was_decided(workspace, monkeypatch, ending):
    monkeypatch.setattr("superlearn.cli.commands.propose.can_ask", lambda: True)
    log(workspace, *rows(5), *rows(3, "raw-sql"), *rows(3, "long-method"))
    shown = workspace.cli("propose", "--apply", stdin=f"y\n{ending}").stdout
    assert "Applied 1, rejected 0, skipped 1." in shown and "raw-sql" not in shown


def test_each_answer_in_a_real_terminal(workspace):
    log(workspace, *rows(3, "raw-sql"), *rows(5), *rows(4, "long-method"))
    workspace.write_page("pnpm", "Use pnpm, not npm.", confidence=0.9, evidence=3)
    with Terminal(workspace) as terminal:
        assert "Chronic: float-money" in terminal.until(QUESTION)
        assert terminal.answer("details").count("src/cart.py:2") == 5
        assert "q stops" in terminal.answer("maybe")
        assert "long-method" in terminal.answer("y")
        terminal.answer("n", until="Why not?")
        assert "raw-sql" in terminal.answer("")
        assert "+++ b/CLAUDE.md" in terminal.answer("skip")
        workspace.write("CLAUDE.md", "Written meanwhile.\n")
        assert re.search("drafted again.* Written meanwhile", terminal.answer("y"), re.DOTALL)
        assert "Applied 2, rejected 1, skipped 1." in terminal.answer("y", until="recurring-patterns.md")
        assert terminal.process.wait(60) == 0
    assert re.fullmatch(r"Written meanwhile\.\n.*Use pnpm, not npm\.\n", text_of(workspace, "CLAUDE.md"), re.DOTALL)
    assert "no reason given" in text_of(workspace, REJECTED)
    assert [item["pattern"][:7] for item in proposals(workspace)] == ["raw-sql"]


def test_a_models_wording_is_what_is_shown_and_applied(workspace, model):
    log(workspace, *rows(3))
    model.replies = [{"text": json.dumps({"text": "Never hold a money total in a float."})}]
    with Terminal(workspace) as terminal:
        assert "+Never hold a money total in a float." in terminal.until(QUESTION)
        terminal.answer("y", until="Applied 1")
    assert "\nNever hold a money total in a float.\n" in text_of(workspace, RULE) and len(model.requests) == 1


def test_the_plain_draft_stands_when_the_model_strays_or_fails(workspace, model):
    log(workspace, *rows(3))
    (draft,) = Survey(workspace.project).proposals()
    strays = [
        "",
        "Bananas ripen.",
        "money " * 90,
        "For money, run `fixer`.",
        "See example.com/x on money.",
        "Money has 4 places.",
    ]
    model.replies = [*({"text": json.dumps({"text": text})} for text in strays), {"text": "prose"}, {"status": 400}]
    while model.replies:
        asked = len(model.requests)
        assert reworded(workspace.project, draft) is draft and len(model.requests) > asked
