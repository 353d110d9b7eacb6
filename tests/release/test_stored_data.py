"""What a release stored opens whole in every later one. Each folder here is frozen: add a new one, never edit one."""

import contextlib
import datetime
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from support.workspace import Workspace, candidate

from superlearn.live.base.text import digest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/pages.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, workspace, home):
    folder = request.param
    shutil.copytree(folder / "store", workspace.store)
    shutil.copytree(folder / "home", home / ".superlearn")
    shutil.copytree(folder / "reviews", workspace.path / ".claude/reviews")
    with contextlib.closing(sqlite3.connect(workspace.store / "local/state.sqlite")) as state:
        state.executescript((folder / "state.sql").read_text().replace("{HOME}", str(home)))
    for file in folder.glob("files/*.txt"):  # under its own name, an agent at work here would obey it
        workspace.write(file.stem, file.read_bytes())
    return folder


def assert_has_the_pages(workspace, release, apart_from=()):
    opened = {page["topic"]: page for page in workspace.json("list", "--all")}
    for stored in json.loads((release / "pages.json").read_text()):
        wanted = {key: value for key, value in stored.items() if key not in apart_from}
        assert {key: opened[stored["topic"]][key] for key in wanted} == wanted


def test_the_pages_read_as_they_did_and_reach_the_agent(workspace, release):
    assert workspace.json("index")["broken"] == []
    assert_has_the_pages(workspace, release)
    assert workspace.session().about_to_run("npm install zod").decision == "deny"


def test_counts_settings_projects_and_findings_are_kept(workspace, release):
    status, config = workspace.json("status"), workspace.json("config")
    assert (status["outcomes"]["caught"], status["active_projects"][0]["name"]) == (1, "Atlas")
    assert (config["quiet"], config["daily_dollars"]) == (True, 0.1)
    assert "Chronic" in [proposal["class"] for proposal in workspace.json("propose")]


def test_the_waiting_trace_is_learned_and_the_forgotten_stay_forgotten(workspace, release):
    workspace.admit(candidate("Indent with tabs.", date=datetime.date(2026, 1, 1), ts="2026-01-01T00:00:00Z"))
    actions = [page.action for page in workspace.learned()]
    assert "Never commit to main." in actions and "Indent with tabs." not in actions


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name, indirect=True)
def test_compiled_checks_followed_files_and_undo_go_on_with_no_model(workspace, release):
    workspace.cli("undo")
    assert "Write dates in ISO form." not in [page.action for page in workspace.pages().values()]
    workspace.cli("index")
    for line in ("git commit -m untested", "terraform apply", "psql prod"):
        assert workspace.session().about_to_run(line).decision == "deny"
    workspace.write("CLAUDE.md", "")
    assert workspace.session().about_to_run("terraform apply").decision is None


@pytest.mark.parametrize("name", ["export.jsonl", "export.md"])
def test_its_exports_import(release, home, name):
    other = Workspace.create(home / "other")
    assert other.json("import", release / name)["problems"] == []
    assert_has_the_pages(other, release, apart_from=["shelf"])


def test_guards_hold_in_a_session_that_was_open_during_the_upgrade(workspace, release):
    workspace.index()
    cache = Path(workspace.project.store.cache)
    header, _, body = cache.read_bytes().partition(b"\n")
    as_released = cache.rename(cache.with_name(f"cache-{digest(str(workspace.path))}"))
    as_released.write_bytes(json.dumps(json.loads(header) | {"format": 1}).encode() + b"\n" + body)
    assert workspace.session().about_to_run("npm install zod").decision == "deny"
