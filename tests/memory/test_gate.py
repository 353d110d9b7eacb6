import datetime

import pytest
from support.workspace import candidate

from superlearn.memory.editing import editing
from superlearn.memory.retract import retract

PNPM, REF = "Use pnpm, not npm.", "ab" * 8
CENTS = "Store money as integer cents."


def only_page(workspace):
    (page,) = workspace.pages().values()
    return page


def test_a_new_page_has_the_fixed_keys_and_sections(workspace):
    (verdict,) = workspace.admit(candidate(PNPM))
    text = (workspace.shelf / f"{verdict.topic}.md").read_text()
    assert verdict.outcome == "save"
    assert text.startswith(f"---\nconfidence: 0.5\nevidence: 1\nlast_seen: {datetime.date.today()}\ntags:\n  - ")
    assert [line for line in text.split("\n") if line.startswith("#")] == [
        "## Trigger",
        "## Action",
        "## Why",
        "## Evidence",
    ]
    assert only_page(workspace).why == ""


def test_untidy_wording_is_improved_then_saved(workspace):
    (verdict,) = workspace.admit(candidate("store money as integer cents"))
    assert (verdict.outcome, only_page(workspace).action) == ("improve", CENTS)


def test_the_same_rule_in_other_words_adds_evidence_and_joins_the_index(workspace):
    workspace.admit(candidate(PNPM))
    assert "pnpm" not in (workspace.shelf / "index.md").read_text()
    (verdict,) = workspace.admit(candidate("Don't use npm, we use pnpm."))
    page = only_page(workspace)
    assert (verdict.outcome, page.action, page.confidence) == ("absorb", PNPM, 0.7)
    assert f"]({page.topic}.md)" in (workspace.shelf / "index.md").read_text()


def test_what_is_too_vague_to_follow_is_dropped(workspace):
    (verdict,) = workspace.admit(candidate("Don't do that."))
    assert (verdict.outcome, workspace.pages()) == ("drop", {})
    assert verdict.reason


def test_one_event_counts_once_even_without_the_state(workspace):
    workspace.admit(candidate(PNPM, ref=REF))
    assert workspace.admit(candidate(PNPM, ref=REF)) == [None]
    (workspace.store / "local/state.sqlite").unlink()
    workspace.admit(candidate(PNPM, ref=REF))
    assert only_page(workspace).evidence_count == 1


def test_fixes_are_independent_only_across_sessions(workspace):
    action = "Run `uv run pytest` instead of `pytest`."
    workspace.admit(candidate(action, "fix", session="a"), candidate(action, "fix", session="a"))
    assert only_page(workspace).confidence == 0.5
    workspace.admit(candidate(action, "fix", session="b"))
    assert only_page(workspace).confidence == 0.7


def test_a_reversal_supersedes_and_older_evidence_does_not_undo_it(workspace):
    old, new = workspace.admit(candidate("Use npm.", "rule"), candidate(PNPM))
    (late,) = workspace.admit(candidate("Use npm, not pnpm.", "rule", date=datetime.date(2020, 1, 1)))
    pages = workspace.pages()
    assert (pages[old.topic].status, pages[old.topic].superseded_by) == ("deprecated", new.topic)
    assert (pages[new.topic].status, pages[new.topic].supersedes, late.outcome) == ("active", old.topic, "drop")


def test_neither_a_guess_nor_a_fix_overturns_the_user(workspace):
    (rule,) = workspace.admit(candidate(PNPM, "rule"))
    workspace.admit(candidate("Use npm, not pnpm.", "signal"), candidate("Use npm instead of pnpm.", "fix"))
    page = workspace.pages()[rule.topic]
    assert (page.status, page.confidence) == ("active", 0.9)


def test_rules_for_different_folders_do_not_conflict(workspace):
    workspace.admit(candidate(PNPM, only={"dir": "web"}), candidate("Use npm, not pnpm.", only={"dir": "docs"}))
    assert [page.status for page in workspace.pages().values()] == ["active", "active"]


def test_a_contradiction_drops_one_band_and_is_linked(workspace):
    (old,) = workspace.admit(candidate(CENTS, "rule"))
    (new,) = workspace.admit(candidate("Keep tax rates as decimals.", relation="contradicts", target=old.topic))
    pages = workspace.pages()
    assert (pages[old.topic].confidence, pages[old.topic].evidence[-1].kind) == (0.85, "contradiction")
    assert f"[[{old.topic}]]" in pages[new.topic].why


@pytest.mark.parametrize(
    "document",
    ["CLAUDE.md", "AGENTS.md", "docs/money.md", ".claude/rules/a.md", "skills/a/SKILL.md", ".superharness/spec/a.md"],
)
def test_a_stated_rule_gets_a_page_only_when_said_twice(workspace, document):
    workspace.write(document, f"# Rules\n\n- {CENTS}\n")
    (first,) = workspace.admit(candidate(CENTS, "rule"))
    assert (first.outcome, workspace.pages()) == ("absorb", {})
    workspace.admit(candidate(CENTS))
    workspace.admit(candidate(CENTS))
    assert (only_page(workspace).promoted_to, only_page(workspace).evidence_count) == (document, 3)


def test_a_recent_commit_counts_as_coverage(workspace):
    workspace.git("commit", "--allow-empty", "-m", f"Fix rounding\n\nAlways {CENTS.lower()}")
    assert workspace.admit(candidate(CENTS))[0].outcome == "absorb"


def test_a_stated_rule_that_can_be_guarded_gets_a_page_but_no_second_injection(workspace):
    workspace.write("CLAUDE.md", f"{PNPM}\n")
    workspace.admit(candidate(PNPM, "rule"))
    session = workspace.session()
    assert only_page(workspace).promoted_to == "CLAUDE.md"
    assert "pnpm" not in session.start().context
    assert session.about_to_run("npm install").decision == "deny"


def test_a_wrong_document_gets_one_suggestion_and_is_not_edited(workspace):
    document = workspace.write("docs/setup.md", "Always use npm.\n")
    workspace.admit(candidate(PNPM, "rule"))
    (line,) = (workspace.shelf / "pending-doc-updates.md").read_text().splitlines()
    assert "docs/setup.md" in line and PNPM in line
    assert document.read_text() == "Always use npm.\n"


def test_names_never_collide_or_leave_the_shelf(workspace):
    workspace.write(workspace.shelf / "Money.md", "---\nbroken")
    actions = (CENTS, PNPM, "Deploy from the release branch.", "Write dates in ISO form.")
    topics = ("money", "money", "../../evil", "index")
    verdicts = workspace.admit(*(candidate(action, topic=topic) for action, topic in zip(actions, topics, strict=True)))
    assert [verdict.topic for verdict in verdicts[:2]] == ["money-02", "money-03"]
    assert len(workspace.pages()) == 4
    assert {page.path.parent for page in workspace.pages().values()} == {workspace.shelf}


def test_review_first_keeps_a_new_page_from_the_agent(workspace):
    workspace.write(".superharness/config.toml", "review_first = true\n")
    workspace.admit(candidate(PNPM, "rule"))
    assert only_page(workspace).status == "needs-review"
    assert workspace.session().start().context == ""


def test_retracting_a_reversal_restores_the_old_rule(workspace):
    old, _ = workspace.admit(candidate("Use npm.", "rule"), candidate(PNPM, ref=REF))
    with editing(workspace.project, "model") as memory:
        retract(memory, {REF}, "test")
    assert (only_page(workspace).topic, only_page(workspace).status) == (old.topic, "active")


def test_retracting_leaves_a_page_that_a_person_edited(workspace):
    workspace.admit(candidate(CENTS, ref=REF))
    path = only_page(workspace).path
    path.write_text(path.read_text().replace("## Why", "## Why\nFloats round."))
    with editing(workspace.project, "model") as memory:
        retract(memory, {REF}, "test")
    assert only_page(workspace).why == "Floats round."


def test_other_shelves_are_never_written_unasked(workspace, home):
    team = workspace.write_page("pnpm", PNPM, folder=workspace.store / "team")
    personal = workspace.write_page("cents", CENTS, folder=home / ".superlearn/learnings")
    before = team.read_bytes(), personal.read_bytes()
    workspace.admit(candidate("Use npm, not pnpm.", "rule"), candidate(CENTS))
    pages = workspace.pages()
    assert (team.read_bytes(), personal.read_bytes()) == before
    assert (pages["pnpm"].status, pages["cents"].confidence) == ("deprecated", 0.85)


def test_every_change_is_logged_with_its_source(workspace):
    (verdict,) = workspace.admit(candidate(CENTS))
    workspace.write_page("tabs", "Indent with tabs.")
    workspace.index()
    log = (workspace.store / f"local/changes/{datetime.date.today()}.md").read_text()
    assert f"**created** {verdict.topic} (project) by test" in log
    assert log.count("by hand") == 1 and "**created** tabs (project) by hand" in log
