import dataclasses
import datetime

import pytest
from support.workspace import candidate

from superlearn.memory.ageing import age, note_recalls, note_work, offer_pruning
from superlearn.memory.editing import editing

START = datetime.date(2026, 1, 1)
CENTS, PNPM = "Store money as integer cents.", "Use pnpm, not npm."


def day(number):
    return START + datetime.timedelta(number)


def work_until(workspace, last_day, every=1, recalls=()):
    now = datetime.datetime.combine(day(last_day), datetime.time(12)).astimezone()
    with editing(dataclasses.replace(workspace.project, now=lambda: now), "ageing") as memory:
        note_work(memory.state, {(day(number), f"session {number}") for number in range(1, last_day + 1, every)})
        note_recalls(memory.state, set(recalls))
        age(memory)
        offer_pruning(memory)
    return {topic: page.confidence for topic, page in workspace.pages().items()}


def test_a_tentative_page_expires_after_thirty_days_unless_a_person_wrote_it(workspace):
    workspace.admit(candidate(CENTS, "signal", date=START, topic="guess"))
    workspace.write_page("by-hand", PNPM, confidence=0.3, last_seen=str(START))
    assert list(work_until(workspace, 30)) == ["by-hand", "guess"]
    assert list(work_until(workspace, 31)) == ["by-hand"]
    assert "may be stale; `superlearn review`" in workspace.session().start().message


def test_ninety_days_of_work_in_silence_drop_one_band(workspace):
    workspace.admit(*(candidate(CENTS, date=START, topic="cents") for _ in range(2)))
    workspace.admit(candidate(PNPM, "rule", date=START, topic="pnpm"))
    assert work_until(workspace, 89) == {"cents": 0.7, "pnpm": 0.9}
    assert work_until(workspace, 90) == work_until(workspace, 91) == {"cents": 0.5, "pnpm": 0.85}
    assert work_until(workspace, 180) == work_until(workspace, 270) == {"cents": 0.3, "pnpm": 0.7}


def test_days_without_work_and_pages_in_use_do_not_age(workspace):
    workspace.admit(candidate(CENTS, date=START, topic="cents"))
    assert work_until(workspace, 400, every=7) == {"cents": 0.5}
    assert work_until(workspace, 400, recalls=[(day(350), "cents")]) == {"cents": 0.5}


def test_prune_lists_with_reasons_and_deletes_only_when_told(workspace):
    old = {"confidence": 0.3, "last_seen": "2020-01-01"}
    workspace.write_page("weak", "Weak.", **old)
    workspace.write_page("orphan", "Orphan.", files=["gone/**"])
    workspace.write_page("replaced", "Replaced.", status="deprecated", superseded_by="fine")
    workspace.write_page("dismissed", "Dismissed.", status="deprecated")
    workspace.write_page("fine", "Fine.", last_seen="2020-01-01")
    loved = workspace.write_page("loved", "Loved.", **old)
    loved.write_text(loved.read_text() + "".join(f"- 2020-01-01 reinforced {number:016x}\n" for number in range(3)))
    reasons = {
        "weak": "weak and old",
        "orphan": "its files are gone",
        "replaced": "superseded",
        "dismissed": "dismissed",
    }
    assert {row["topic"]: row["reason"] for row in workspace.json("prune")} == reasons
    assert len(workspace.pages()) == 6
    workspace.cli("prune", "--auto")
    assert "weak" not in workspace.pages() and len(workspace.pages()) == 5
    workspace.cli("prune", "--yes")
    assert list(workspace.pages()) == ["fine", "loved"]


def test_audit_marks_what_no_longer_holds_and_finds_clashes(workspace):
    workspace.write("web/package.json", '{"scripts": {"test:unit": "vitest"}}')
    workspace.write("Makefile", "lint check: deps\n\ttrue\n")
    workspace.write("web/src/db.ts", "")
    for topic, action in {
        "holds": "Run `pnpm run test:unit` and `make check` for src/db.ts, never ./old.sh or example.com/a.html.",
        "script": "Run `pnpm run e2e` first.",
        "target": "Run `make release` to publish.",
        "file": "Seed with scripts/seed.py. See [[nowhere]].",
        "cents": CENTS,
        "cents-again": "Always store money as integer cents.",
        "tabs": "Indent with tabs, not spaces.",
        "spaces": "Indent with spaces, not tabs.",
    }.items():
        workspace.write_page(topic, action)
    workspace.cli("audit", "--dry-run")
    assert {page.status for page in workspace.pages().values()} == {"active"}
    found = {(problem["topic"], problem["kind"]) for problem in workspace.json("audit")}
    gone = {"script", "target", "file"}
    assert found == {
        ("file", "dead-link"),
        ("cents", "duplicate"),
        ("spaces", "contradiction"),
        *((t, "gone") for t in gone),
    }
    assert {topic for topic, page in workspace.pages().items() if page.status == "needs-review"} == gone


def test_pages_come_back_after_git_clean(workspace):
    workspace.admit(candidate(CENTS, "rule", topic="cents"))
    workspace.write_page("deleted-on-purpose", "Indent with tabs.")
    workspace.index()
    (workspace.shelf / "deleted-on-purpose.md").unlink()
    workspace.index()
    text = (workspace.shelf / "cents.md").read_text()
    workspace.git("clean", "-fdx")
    workspace.admit(candidate(PNPM, topic="cents"))
    assert "superlearn restore" in workspace.session().start().message
    assert workspace.json("restore")["restored"] == ["cents-02"]
    assert (workspace.shelf / "cents-02.md").read_text() == text
    assert workspace.session().start().message == ""


def test_list_points_to_restore_after_git_clean(workspace):
    workspace.cli("learn", "Use pnpm, not npm.")
    workspace.git("clean", "-fdxq")
    assert "superlearn restore" in workspace.cli("list").stderr
    workspace.cli("restore")
    assert workspace.cli("list").stderr == ""


@pytest.mark.parametrize(("answer", "left"), [("Yes", []), ("auto", ["retired"]), ("", ["retired", "weak"])])
def test_prune_asks_a_terminal(workspace, monkeypatch, answer, left):
    monkeypatch.setattr("superlearn.cli.commands.prune.can_ask", lambda: True)
    workspace.write_page("weak", "Sort imports.", confidence=0.3, last_seen="2020-01-01")
    workspace.write_page("retired", "Use npm.", status="deprecated")
    assert "Delete 2 pages?" in workspace.cli("prune", stdin=f"{answer}\n").stdout
    assert list(workspace.pages()) == left
