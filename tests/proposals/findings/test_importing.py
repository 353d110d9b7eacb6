import json

import pytest
from support.reviews import LOG, proposals, stored
from support.workspace import DATA

from superlearn.proposals.findings.comment_text import Remark, read_remark

RUFF, BANDIT = DATA / "findings" / "ruff.sarif", DATA / "findings" / "bandit.sarif"


def comment(number, body, pull=1, **fields):
    return {
        "id": number,
        "body": body,
        "path": f"api/view{number}.py",
        "line": None,
        "original_line": 4,
        "created_at": f"2025-03-{pull:02}T10:00:00Z",
        "diff_hunk": "@@ -1 +1 @@\n+requests.get(url)",
        "pull_request_url": f"https://example.com/repos/a/b/pulls/{pull}",
        **fields,
    }


def test_ruffs_report_from_another_checkout(workspace):
    for name in ("cart", "order form", "stock"):
        workspace.write(f"shop/{name}.py", "")
    assert workspace.json("finding", "import", RUFF) == {"added": 4, "known": 0}
    assert [(entry["category"], entry["check_id"], entry["file"], entry["line"]) for entry in stored(workspace)] == [
        ("bare-except", "E722", "shop/cart.py", 7),
        ("print", "T201", "shop/cart.py", 8),
        ("bare-except", "E722", "shop/order form.py", 7),
        ("bare-except", "E722", "shop/stock.py", 7),
    ]
    assert workspace.json("finding", "import", RUFF) == {"added": 0, "known": 4}
    assert proposals(workspace) == [], "one scan is one review"


def test_bandits_reports_become_a_check_and_are_known_after_archiving(workspace):
    later = workspace.write("later.sarif", BANDIT.read_text().replace("2026-03-02", "2026-03-09").encode("utf-16"))
    for report in (BANDIT, later):
        workspace.cli("finding", "import", report)
    first = stored(workspace)[0]
    assert (first["dimension"], first["severity"], first["date"]) == ("security", "high", "2026-03-02")
    assert "shell=True" in first["evidence"]
    (proposal,) = proposals(workspace)
    assert "+bandit --quiet --recursive --tests B602 shop || status=1" in proposal["proposed_diff"]
    workspace.cli("propose", "--accept", proposal["cluster_id"])
    assert workspace.json("finding", "import", "later.sarif") == {"added": 0, "known": 3}


def test_the_indirect_parts_of_sarif(workspace):
    rule = {"id": "js/SqlInjection", "messageStrings": {"m": {"text": "{0} is tainted"}}}
    rule["properties"] = {"security-severity": "9.8", "tags": ["security"]}
    place = [{"physicalLocation": {"artifactLocation": {"index": 0}}}]
    hit = {"ruleIndex": 0, "message": {"id": "m", "arguments": ["q"]}, "locations": place}
    results = [hit, hit | {"kind": "pass"}, hit | {"suppressions": [{"justification": "constant"}]}]
    run = {"tool": {"driver": {"name": "Q", "rules": [rule]}}, "artifacts": [{"location": {"uri": "a.js"}}]}
    workspace.write("q.sarif", json.dumps({"runs": [run | {"results": results}]}))
    workspace.cli("finding", "import", "q.sarif")
    found, suppressed = stored(workspace)
    assert [found[key] for key in ("category", "severity", "file")] == ["js-sql-injection", "critical", "a.js"]
    assert (found["message"], suppressed["dismiss_reason"]) == ("q is tainted", "constant")


@pytest.mark.parametrize(
    ("bases", "expected"),
    [
        ({"SRC": {"uri": "web/", "uriBaseId": "TOP"}, "TOP": {"uri": "file:///ci/build/"}}, "web/a.js"),
        ({"SRC": {"uri": "web/", "uriBaseId": "TOP"}, "TOP": {}}, "web/a.js"),
        ({"SRC": {"uri": "file:///ci/build/web/"}}, "web/a.js"),
        ({"SRC": {"uri": "https://example.com/other/"}}, "a.js"),
        ({}, "a.js"),
    ],
)
def test_a_sarif_path_starts_from_its_base(workspace, bases, expected):
    workspace.write(expected, "")
    place = [{"physicalLocation": {"artifactLocation": {"uri": "a.js", "uriBaseId": "SRC"}}}]
    run = {"originalUriBaseIds": bases, "results": [{"ruleId": "x", "message": {"text": "y"}, "locations": place}]}
    workspace.cli("finding", "import", workspace.write("q.sarif", json.dumps({"runs": [run]})))
    assert stored(workspace)[0]["file"] == expected


@pytest.mark.parametrize(
    "body", ["Shouldn't we use the logger?", "Why not use the logger?", "Don't we use the logger?"]
)
def test_a_question_gives_a_category_that_takes_no_side(workspace, body):
    workspace.cli("finding", "import", workspace.write("c.json", json.dumps([comment(1, body)])))
    words = stored(workspace)[0]["category"].split("-")
    assert "logger" in words and not {"never", "not", "dont", "shouldnt", "use"} & set(words)


def test_review_comments_in_other_words_share_a_category(workspace):
    pages = [
        [
            comment(1, "Please add a timeout to this request"),
            comment(2, "Done, it has a timeout now", in_reply_to_id=1),
            comment(3, "LGTM, nice catch!"),
        ],
        [comment(4, "@dev could you add a timeout to the request here?\n```suggestion\nx\n```", 2)],
    ]
    workspace.write("first.json", "".join(map(json.dumps, pages)))
    later = [comment(5, "nit: add a request timeout", 3), comment(6, "[raw-sql] injection risk", 3)]
    workspace.write("second.json", json.dumps([*pages, later]))
    assert workspace.json("finding", "import", "first.json") == {"added": 2, "known": 0}
    assert workspace.json("finding", "import", "second.json") == {"added": 2, "known": 2}
    *timeouts, other = stored(workspace)
    assert [(entry["run_id"], entry["severity"]) for entry in timeouts] == [
        *(("pr-1", "medium"), ("pr-2", "medium"), ("pr-3", "low")),
    ]
    assert (other["category"], other["dimension"], other["line"]) == ("raw-sql", "security", 4)
    (proposal,) = proposals(workspace)
    assert (proposal["class"], proposal["kind"], len(proposal["evidence"])) == ("Chronic", "rule", 3)


@pytest.mark.parametrize(
    ("body", "text", "severity"),
    [
        (
            "_⚠️ Potential issue_ | _🟠 Major_\n\n**Close the file handle.**\n\nIt leaks.",
            "Close the file handle.",
            "medium",
        ),
        (":warning: Close it\n<details><summary>Prompt</summary>more</details>", "Close it", "medium"),
        ("**issue (blocking):** missing await", "missing await", "high"),
        ("[nitpick] rename the flag", "rename the flag", "low"),
        ("Can we use the logger?", "use the logger", "medium"),
        ("Why is this needed?", "Why is this needed?", "info"),
        ("Why not a tuple?", "Why not a tuple?", "medium"),
        ("Nice, but it needs a test", "Nice, but it needs a test", "medium"),
    ],
)
def test_a_comment_is_read_for_what_it_asks(body, text, severity):
    assert read_remark(body) == Remark(text, severity, "")


@pytest.mark.parametrize("body", ["Same as above", "Nice, thanks for cleaning this up", "👍", "```suggestion\nx\n```"])
def test_a_comment_that_asks_nothing_is_left_out(body):
    assert read_remark(body) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"message": "Not Found", "documentation_url": ""}, "an error from GitHub: Not Found"),
        ([{"id": 1, "body": "hello", "issue_url": ""}], "pulls/comments"),
    ],
)
def test_the_wrong_answer_from_github_is_explained(workspace, content, cause):
    workspace.write("bad.json", json.dumps(content))
    assert cause in workspace.cli("finding", "import", "bad.json", exit_code=1).stderr


@pytest.mark.parametrize(
    "content",
    [
        *(
            "",
            "{",
            "[" * 5000,
            "3",
            '{"message": "Not Found"}',
            '{"runs": [3]}',
            '{"runs": [{"results": [[]]}]}',
            b"\0\1",
        ),
        json.dumps([comment(1, "add a timeout"), comment(2, "add a retry", created_at="soon")]),
    ],
    ids=range(9),
)
def test_a_bad_report_is_named_and_adds_nothing(workspace, content):
    workspace.write("bad.json", content)
    assert "bad.json: " in workspace.cli("finding", "import", "bad.json", exit_code=1).stderr
    assert not (workspace.path / LOG).exists()
