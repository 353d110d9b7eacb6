import re
from difflib import SequenceMatcher

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reviews import APPLIED, MONEY, accept_only, log, proposals, resolution, row, rows, text_of
from support.workspace import Workspace

from superlearn.proposals.findings.analysis import analyse
from superlearn.proposals.findings.clusters import Window
from superlearn.proposals.findings.families import are_near, families

CASES = {
    "two findings": (rows(2), "One-off"),
    "three on two dates": ([row(1), row(1), row(2)], "Recurring"),
    "three on one date": ([row(1, run_id=name) for name in "abc"], "One-off"),
    "five": (rows(5), "Chronic"),
    "30 days": ([row(1), row(31)], "One-off"),
    "31 days": ([row(1), row("2025-04-01")], "Chronic"),
    "three files": ([row(1, file=name, run_id=name) for name in "abc"], "Chronic"),
    "one review": ([row(1, file=name) for name in "abcdef"], "One-off"),
    "info": (rows(5, severity="info"), "One-off"),
    "one dismissal": ([*rows(2), row(3, whitelisted=True)], "One-off"),
    "two dismissals": ([*rows(5), row(6, whitelisted=True), row(7, disposition="dismissed")], "False Positive"),
    "dismissed afterwards": ([*rows(2), resolution(3, "dismissed")], "False Positive"),
    "fixed, version 1": ([*rows(3), row(3, message="FIXED: now cents")], "One-off"),
    "fixed by a fix skill": ([*rows(3), row(4, skill="shop-fix")], "One-off"),
    "won't fix": ([*rows(3), resolution(4, "wont-fix")], "One-off"),
    "fixed in another file": ([*rows(3), resolution(4, file="b.py")], "Recurring"),
    "one of five fixed by id": ([*rows(4), row(5, finding_id="x"), resolution(6, resolves="x")], "Recurring"),
    "stamped as covered": (rows(3, covered_by="Q1"), "One-off"),
    "back after its fix": ([row(1), resolution(2), row(3)], "Re-emergent"),
    "back elsewhere after a cover": ([resolution(2, "covered"), row(3, file="b.py")], "Re-emergent"),
}


def clusters(workspace):
    return analyse(workspace.project, Window()).clusters


@pytest.mark.parametrize("case", CASES)
def test_classes(workspace, case):
    entries, expected = CASES[case]
    log(workspace, *entries)
    assert [cluster.class_ for cluster in clusters(workspace)] == [expected]
    assert [item["class"] for item in proposals(workspace)] == [expected] * (expected != "One-off")


def test_a_resolution_closes_the_finding_that_it_names_under_any_slug(workspace):
    log(workspace, *rows(2), row(3, finding_id="x"), resolution(4, category="money", resolves="x"))
    assert [(cluster.category, len(cluster.findings)) for cluster in clusters(workspace)] == [("float-money", 2)]


def test_since_and_threshold(workspace):
    log(workspace, *rows(5))
    for options, expected in {
        ("--since", "2025-03-03"): ["Recurring"],
        ("--since", "2025-03-04"): [],
        ("--threshold", 4): ["Recurring"],
        ("--threshold", 6): [],
        ("--threshold", 2, "--since", "2025-03-02"): ["Chronic"],
    }.items():
        assert [item["class"] for item in proposals(workspace, *options)] == expected
    workspace.cli("propose", "--since", "03/04/2025", exit_code=2)


def test_the_order_is_re_emergent_chronic_recurring_false_positive(workspace):
    log(workspace, *rows(2, "noise", whitelisted=True), *rows(3, "raw-sql"), *rows(5, "long-method"), row(9))
    workspace.write(APPLIED, f"### 2025-03-05: [cluster {MONEY}] Money as cents\n**Source:** reviews\n")
    found = proposals(workspace)
    assert [item["class"] for item in found] == ["Re-emergent", "Chronic", "Recurring", "False Positive"]
    assert "came back after a change was applied on 2025-03-05" in found[0]["rationale"]


def test_the_dominant_dimension_wins_and_severity_breaks_a_tie(workspace):
    log(workspace, row(1), row(2, dimension="security", severity="high", message="other words"))
    assert [cluster.dimension for cluster in clusters(workspace)] == ["security"]
    log(workspace, row(3))
    assert [cluster.dimension for cluster in clusters(workspace)] == ["quality"]


def test_review_feedback_moves_a_cluster_within_its_class(workspace):
    log(workspace, *rows(3, "csrf-token", severity="high"), *rows(3), *rows(3, "slow-loop", dimension="performance"))
    note = "Deprioritize csrf-token, the tool is internal. Performance is the top\xa0priority."
    workspace.write(".claude/projects/shop/memory/feedback_review_threats.md", note)
    found = proposals(workspace)
    assert [item["pattern"].split(":")[0] for item in found] == ["slow-loop", "float-money", "csrf-token"]
    assert "the tool is internal" in found[2]["rationale"]


def test_an_empty_note_names_a_false_positive_by_its_file_name(workspace):
    log(workspace, *rows(3))
    workspace.write("feedback_fp_float_money.md", "")
    assert proposals(workspace, kind="whitelist")[0]["rationale"].endswith("Your notes call it a false positive.")


def test_similar_slugs_are_offered_and_merged_only_on_a_yes(workspace):
    log(workspace, *rows(2, "inline-handler"), row(3, "inline-handler-in-view"), row(4, "raw-sql"))
    assert [item["class"] for item in proposals(workspace)] == ["Family"]
    assert len(clusters(workspace)) == 3
    assert "- `inline-handler-in-view` -> `inline-handler`" in accept_only(workspace, "merge")[1]
    (merged,) = proposals(workspace)
    assert (merged["class"], len(merged["evidence"])) == ("Recurring", 3)


def test_a_circle_of_aliases_ends(workspace):
    log(workspace, row(1, "a"), row(2, "b"), row(3, "c"))
    workspace.write(".claude/reviews/slug-aliases.md", "- a -> b\n| b | c |\nc → a\n")
    assert [cluster.category for cluster in clusters(workspace)] == ["c"]


def test_a_family_is_a_connected_group():
    assert families(["raw-sql", "n-plus-one", "raw-sql-in-view", "sql-in-view"]) == [
        ["raw-sql", "raw-sql-in-view", "sql-in-view"]
    ]


@given(st.text("abcd", min_size=4, max_size=12), st.text("abcd", min_size=4, max_size=12))
def test_the_quick_ratio_hides_no_near_pair(first, second):
    expected = first in second or second in first or SequenceMatcher(None, first, second).ratio() >= 0.72
    assert are_near(first, second) == expected


def test_the_patterns_file_is_written_on_request(workspace):
    log(workspace, *rows(3), row(1, "raw-sql"), row(1, "raw-sql-in-view"))
    workspace.write("MEMORY.md", "## Review History\n- debt score 12\n## Other\nunrelated\n")
    workspace.cli("propose", "--write-patterns")
    text = text_of(workspace, ".claude/reviews/recurring-patterns.md")
    assert re.findall(r"## \[cluster .*", text) == [f"## [cluster {MONEY}] float-money"]
    assert "`raw-sql`, `raw-sql-in-view`" in text and "debt score 12" in text and "unrelated" not in text


def test_projects_share_no_findings(workspace, home):
    log(workspace, *rows(5))
    assert proposals(Workspace.create(home / "other" / "app")) == []
