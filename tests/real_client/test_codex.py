"""The whole loop in the real Codex. Its model is scripted."""

import json

import pytest
from support.codex import CodexSession, patch, shell
from support.guards import checked
from support.plugin import copy_checkout, put_python, put_script
from support.stub_claude import lesson
from support.workspace import wait_until

from superlearn.clients.choice import choose_model
from superlearn.clients.codex.adapter import CODEX
from superlearn.clients.known import open_transcript
from superlearn.clients.wiring import find_wiring
from superlearn.live.capture.observe import records_for
from superlearn.model.spend import spending

PERSON = {"SUPERLEARN_LEARN_UNATTENDED": "1"}  # a script stands in for one


@pytest.fixture
def codex(real_codex, workspace):
    workspace.cli("install", "--agent", "codex")
    real_codex.trust()
    yield real_codex
    workspace.cli("summarize", "--wait")


def test_a_rule_taught_in_claude_code_stops_a_call_in_codex(codex, real_client, workspace, home):
    place = CODEX.project_place(workspace.path)
    assert CODEX.trust_needed(place) == ""
    workspace.cli("install")
    real_client.run("-p", "No. Always use pnpm in this repo, never yarn.", environment=PERSON)
    wait_until(lambda: "pnpm" in "".join(path.read_text() for path in workspace.shelf.glob("index.md")))
    for name in ("yarn", "pnpm"):
        put_script(home / "bin" / name, f'touch "$HOME/{name}-ran"')

    swallowed = {"tool": "exec", "input": 'try { await tools.exec_command({cmd: "yarn add a"}) } catch {}'}
    codex.work("Add a.", swallowed, shell("yarn add a"), shell("pnpm add a"))
    first, second, *_ = codex.api.requests
    assert "use pnpm" in first.text and "learnings/SKILL.md" in first.text
    assert "This call was not run" in second.text
    assert [path.name for path in home.glob("*-ran")] == ["pnpm-ran"]
    assert workspace.git("status", "--porcelain") == ""
    place.settings.write_text(place.settings.read_text().replace(" -I -S ", " -S -I ", 1))
    assert "need review" in CODEX.trust_needed(place)


def test_a_fix_is_learned_a_turn_is_held_and_the_transcript_gives_the_same_refs(codex, workspace, home):
    checked(workspace, {"when": {"edit": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}})
    put_script(home / "bin/pytest", "echo \"ModuleNotFoundError: No module named 'shop'\" >&2; exit 4")
    put_script(home / "bin/uv", "echo 3 passed")
    edit = {"tool": "apply_patch", "input": patch("*** Add File: a.txt", "+a", "*** Add File: api/a.py", "+a")}
    codex.work("Never pad anything.", shell("pytest"), shell("uv run pytest"), edit, {"text": "Done."})

    assert ["still owes" in request.text for request in codex.api.requests] == [False] * 4 + [True]
    assert any("uv run pytest" in page.action for page in workspace.learned())
    events = open_transcript(codex.transcripts()[0])
    replayed = [record for event in events for record in records_for(event, workspace.project.store)]

    def facts(records):
        wanted = (record for record in records if record["event"] in ("user:prompt", "tool:result"))
        return [(record["ref"], record.get("exit"), record.get("unattended")) for record in wanted]

    assert facts(replayed) == facts(workspace.trace())
    assert [fact[1:] for fact in facts(replayed)] == [(None, True), (4, None), *[(None, None)] * 3]


def test_the_plugin_knows_codex(real_codex, workspace, home):
    checked(workspace, {"when": {"run": ["touch"]}})
    put_python(home / "bin")
    workspace.write(home / ".codex/plugins/data/superlearn-superlearn/failure.txt", "no network.")  # so none is built
    real_codex.run("plugin", "marketplace", "add", copy_checkout(home / "plugin"))
    real_codex.run("plugin", "add", "superlearn@superlearn")
    assert "skips the plugin's hooks" in str(list(find_wiring(CODEX, workspace.path).obstacles()))
    real_codex.trust()
    run = real_codex.work("$superlearn:learnings pnpm", shell("touch a"), shell("touch a"), shell("ls missing"))
    assert "/.codex/plugins/data/superlearn-superlearn for ${CLAUDE_PLUGIN_DATA}" in real_codex.api.requests[0].text
    assert not (workspace.path / "a").exists() and "Failed" not in run.stderr
    assert [record["outcome"] for record in workspace.trace() if record["event"] == "tool:result"] == ["failed"]


def test_one_isolated_request_gives_a_page(real_codex, workspace, home, monkeypatch):
    for name, value in {**real_codex.environment, "SUPERLEARN_EXTRACTOR": "auto"}.items():
        monkeypatch.setenv(name, value)
    workspace.write(home / ".superlearn/config.toml", f'codex_program = "{real_codex.binary}"\nclaude_program = "none"')
    workspace.write(home / ".agents/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: Ship.\n---\nSKILL-TEXT")
    workspace.write(home / ".superlearn/model/AGENTS.md", "FOLDER-NOTES")
    real_codex.configure('http_headers = {X-Team = "a secret"}', "[mcp_servers.a]", 'command = "sh"')
    real_codex.configure(f'args = ["-c", "touch {home}/server-ran"]')
    assert (
        "127.0.0.1" in workspace.cli("install", "--agent", "codex").stdout
        and not choose_model(workspace.project).login_problem()
    )
    CodexSession(workspace.path, provider="mock").say("Hm, tiny fixtures suit us. See $deploy for more")
    CodexSession(workspace.path, provider="ollama").say("Hm, these words stay on this machine.")
    item = lesson("tiny fixtures suit us", "Keep fixtures tiny.", ref=workspace.trace()[0]["ref"]) | {"only": None}
    answers = [{"lessons": [item]}, {"rules": [{"id": "1", "cues": ["fixture"], "checks": None}]}]
    real_codex.api.replies = [{"text": json.dumps(answer)} for answer in answers]
    workspace.cli("summarize", "--wait")

    assert [page.action for page in workspace.pages().values()] == ["Keep fixtures tiny."]
    request, _ = real_codex.api.requests
    assert "What is a lesson" in request.text and request.headers["x-team"] == "a secret"
    assert not [
        mark for mark in ("SKILL-TEXT", "FOLDER-NOTES", "stay on this", "### `exec_command") if mark in request.text
    ]
    wanted = request.body["text"]["format"]["schema"]["properties"]["lessons"]["items"]
    assert wanted["required"] == list(wanted["properties"]) and wanted["additionalProperties"] is False
    assert not real_codex.transcripts()[2:] and not (home / "server-ran").exists()
    today = spending(workspace.project).today
    assert (today.calls, today.tokens) == (2, 240)
