"""No secret reaches a file's name, or the team."""

import json

import pytest

from superlearn import log_learning

SECRET = "Tulip88road"
SAID = f"The staging creds are admin:{SECRET}, so use them for smoke tests."


def nowhere(workspace, secret=SECRET):
    files = [path for path in workspace.store.rglob("*") if path.is_file()]
    stored = b"".join(str(path).encode() + path.read_bytes() for path in files).lower()
    return len(workspace.pages()) == 1 and secret.lower().encode() not in stored


def test_a_prompt(workspace):
    workspace.session().say(f"Remember: {SAID}")
    workspace.cli("share", workspace.learned()[0].topic)
    assert nowhere(workspace)


def test_learn(workspace):
    workspace.cli("learn", SAID)
    assert nowhere(workspace)


def test_an_agents_candidates(workspace):
    workspace.cli("learn", "--candidates", "-", stdin=json.dumps([{"action": SAID}]))
    assert nowhere(workspace)


KEYS = [
    (f"{SECRET}-for-staging", SAID, SECRET),
    (f"db-password-{SECRET}", "Run the migrations before the seed script.", SECRET),
    ("aws-AKIA" + "QWERTY23" * 2, "Run the migrations before the seed script.", "QWERTY23"),
]


@pytest.mark.parametrize(("key", "insight", "secret"), KEYS, ids=range(3))
def test_a_logged_key(workspace, key, insight, secret):
    log_learning("pitfall", key, insight, source="user-stated", project=workspace.path)
    assert nowhere(workspace, secret)


@pytest.mark.parametrize(("key", "insight", "secret"), KEYS, ids=range(3))
def test_an_imported_key(workspace, key, insight, secret):
    row = {"key": key, "insight": insight, "type": "pitfall", "source": "user-stated"}
    workspace.cli("import", workspace.write("learnings.jsonl", json.dumps(row)))
    assert nowhere(workspace, secret)


def test_an_imported_page(workspace):
    page = workspace.write_page(f"admin-{SECRET.lower()}", SAID)
    exported = workspace.write("export.md", workspace.cli("export").stdout)
    page.unlink()
    workspace.cli("import", exported)
    assert nowhere(workspace)


def test_share_names_the_page_and_line_and_shares_nothing(workspace):
    workspace.write_page("cents", "Store money as integer cents.")
    page = workspace.write_page("staging", SAID, confidence=0.9)
    line = page.read_text().splitlines().index(SAID) + 1
    error = workspace.cli("share", "cents", "staging", exit_code=1).stderr
    assert f"staging.md:{line}: looks as if it holds a secret" in error and SECRET not in error
    assert workspace.git("status", "--porcelain", "-uall") == ""
    assert "staging" not in [page["topic"] for page in workspace.json("share")]


def test_share_refuses_a_name_that_holds_one(workspace):
    workspace.write_page("staging-creds-admin-tulip88road", "The staging creds are in the vault.")
    assert "Rename the file" in workspace.cli("share", "staging-creds-admin-tulip88road", exit_code=1).stderr


def test_a_rule_about_the_private_tag_is_kept_whole(workspace):
    rule = "Never strip `<private>` from the fixtures."
    workspace.cli("learn", rule)
    (page,) = workspace.pages().values()
    assert page.action == rule
    workspace.cli("share", page.topic)
