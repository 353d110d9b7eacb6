import json

import pytest
from support.reviews import FLAGS, LOG, MONEY, log, proposals, row, rows, stored, text_of


def add(workspace, *more, **options):
    return workspace.cli("finding", "add", *FLAGS, *more, **options)


def test_add_appends_a_version_2_row_and_prints_its_id(workspace):
    printed = add(workspace, "--line", 9, "--fix", "use cents", "--check-id", "Q1").stdout.strip()
    (entry,) = stored(workspace)
    assert (entry["finding_id"], len(printed), entry["category_hash"]) == (printed, 16, "f0183a872ac63473")
    assert (entry["schema"], entry["type"], entry["disposition"]) == (2, "finding", "confirmed")
    assert (entry["line"], entry["fix_proposed"], entry["check_id"]) == (9, "use cents", "Q1")
    assert workspace.git("status", "--porcelain", "-uall") == f"?? {LOG}\n"


@pytest.mark.parametrize("position", range(0, len(FLAGS), 2))
def test_each_required_flag_is_required(workspace, position):
    workspace.cli("finding", "add", *FLAGS[:position], *FLAGS[position + 2 :], exit_code=2)
    assert not stored(workspace)


@pytest.mark.parametrize(
    "flags",
    [
        ("--severity", "huge"),
        ("--action", "covered"),
        ("--resolves", "a"),
        ("--message", " "),
        ("--category", "x" * 200),
    ],
)
def test_wrong_usage_writes_nothing(workspace, flags):
    add(workspace, *flags, exit_code=2)
    assert not stored(workspace)


def test_dismissals_and_resolutions_are_recorded(workspace):
    first = add(workspace, "--dismissed", "only shown").stdout.strip()
    add(workspace, "--whitelisted")
    add(workspace, "--action", "covered", "--covered-by", "Q1", "--resolves", first)
    dismissed, whitelisted, covered = stored(workspace)
    assert (dismissed["disposition"], dismissed["dismiss_reason"]) == ("dismissed", "only shown")
    assert whitelisted["whitelisted"] is True
    assert (covered["type"], covered["action"], covered["resolves"]) == ("resolution", "covered", first)


def test_a_near_duplicate_slug_is_kept_and_warned_of(workspace):
    add(workspace)
    assert "float-money," in add(workspace, "--category", "float-money-total").stderr
    assert not add(workspace, "--category", "money-float", "--new-slug").stderr
    assert len(stored(workspace)) == 3


def test_text_stays_on_one_row_without_its_secret(workspace):
    message = 'a "b"\n\u2028\x1b[2J 金額 password="hunter2hunter2"'
    add(workspace, "--message", message, "--file", workspace.path / "src" / "a b.py")
    (entry,) = stored(workspace)
    assert entry["message"].startswith(message[:15]) and "hunter2" not in entry["message"]
    assert entry["file"] == "src/a b.py"


def test_a_malformed_line_is_named_by_number_and_survives_archiving(workspace):
    log(workspace, *rows(2))
    workspace.write(LOG, text_of(workspace, LOG) + '{"date": \n[1]\n\n')
    log(workspace, row(3), row("03/04/2025"), row(5, schema=3), row(6, severity="huge"))
    result = workspace.cli("propose", "--json")
    assert len(json.loads(result.stdout)[0]["evidence"]) == 3
    for expected in ("line 3 is skipped: is not JSON", "line 4", "line 7 is skipped: date", "line 8", "line 9"):
        assert expected in result.stderr
    workspace.cli("propose", "--accept", MONEY)
    assert text_of(workspace, LOG).startswith('{"date": \n[1]\n\n') and text_of(workspace, LOG).count("\n") == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_log_in_any_encoding_is_read_and_added_to(workspace, encoding):
    entries = [
        row(1, message="café", severity="LOW", line="2"),
        row("March 2, 2025", line="n/a", category="Float-Money"),
    ]
    workspace.write(LOG, "\r\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries).encode(encoding))
    add(workspace, "--message", "金額")
    assert [item["message"] for item in proposals(workspace)[0]["evidence"]] == ["café", "total is a float", "金額"]


def test_a_row_that_a_merge_doubled_counts_once(workspace):
    log(workspace, *rows(2) * 2)
    assert proposals(workspace) == []


def test_the_log_is_never_reached_through_a_link_that_leads_outside(workspace, home):
    (home / "elsewhere").mkdir()
    (workspace.path / ".claude").symlink_to(home / "elsewhere")
    assert "outside the project" in add(workspace, exit_code=1).stderr
    assert not list((home / "elsewhere").iterdir())
