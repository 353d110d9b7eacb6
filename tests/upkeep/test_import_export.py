import json

import pytest
from support.workspace import Workspace, candidate

CENTS = "Store money as integer cents."
KEEPER = {"ts": "2026-03-02T08:00:00Z", "type": "pitfall", "key": "cents", "insight": CENTS, "confidence": 9}
STORES = {
    "keeper": ("learnings.jsonl", json.dumps(KEEPER | {"source": "observed", "skill": None, "reinforced": 3}), 0.5),
    "gstack": (
        "learnings.jsonl",
        "\n".join(
            json.dumps(KEEPER | {"source": "user-stated", "trusted": True, "type": "tool", **more})
            for more in ({"insight": "Round prices down.", "ts": "2026-01-01"}, {"confidence": 8})
        ),
        0.7,
    ),
    "instinct": (
        "instincts/cents.md",
        f'---\nid: cents\ntrigger: "handling money"\naction: "{CENTS}"\n'
        "confidence: 0.9   # sure\nevidence: 3 # seen\n---\n",
        0.85,
    ),
    "ecc": (
        "instincts/personal/all.yaml",
        f"---\nid: cents\ntrigger: when: pricing\nconfidence: 0.4\n---\n"
        f"# Cents\n\n## Action\n{CENTS}\n\n## Evidence\n- seen\n",
        0.3,
    ),
    "learning file": (
        "learnings/cents.md",
        f"# Cents\n\n**Confidence**: 0.7\n**Category**: domain\n\n## Pattern\n{CENTS}\n\n## When to Apply\nPricing.\n\n"
        "## Anti-patterns\nFloats.\n",
        0.5,
    ),
    "memory": (
        "memory/cents.md",
        f"---\nsource: /learn\ntopics: [money]\ntype: dev\nstatus: active\nconf: high\n---\n"
        f"{CENTS}\n\n**Why:** Floats round.\n",
        0.9,
    ),
    "auto memory": (
        "memory/feedback_cents.md",
        f"---\nname: cents\ndescription: money\nmetadata:\n  type: feedback\n---\n"
        f"{CENTS}\n\n**How to apply:** Pricing.\n",
        0.5,
    ),
    "auto memory with no header": ("memory/cents.md", CENTS, 0.5),
    "queue": (
        "learnings-queue.json",
        json.dumps([{"type": "auto", "message": CENTS, "confidence": 0.9}, {"type": "positive", "message": "great"}]),
        0.3,
    ),
}


@pytest.mark.parametrize(("name", "text", "confidence"), STORES.values(), ids=STORES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_store_is_detected_and_safe_to_import_again(workspace, name, text, confidence, encoding):
    workspace.write(f"old/{name}", text.replace("\n", "\r\n").encode(encoding))
    assert workspace.json("import", f"old/{name}")["problems"] == []
    (page,) = workspace.pages().values()
    assert (page.action, page.confidence) == (CENTS, confidence)
    (workspace.store / "local/state.sqlite").unlink()
    assert workspace.json("import", "old")["skipped"] == 1
    assert list(workspace.pages().values()) == [page]


def test_what_a_store_knows_beyond_the_rule_is_kept(workspace):
    for name, text, _ in (STORES["learning file"], STORES["keeper"], STORES["memory"]):
        workspace.cli("import", workspace.write(name, text))
    page = workspace.pages()["cents"]
    assert (page.extra_sections, page.reinforcements, page.why) == ({"Anti-patterns": "Floats."}, 3, "Floats round.")


def test_a_deprecated_memory_stays_deprecated(workspace):
    workspace.write("memory/npm.md", "---\nstatus: deprecated\nsuperseded_by: use_pnpm.md\n---\nUse npm.\n")
    workspace.cli("import", "memory")
    assert (workspace.pages()["npm"].status, workspace.pages()["npm"].superseded_by) == ("deprecated", "use-pnpm")


def test_a_bad_row_is_named_by_file_and_line_and_the_rest_go_in(workspace):
    rows = ["{oops", json.dumps(KEEPER), "", json.dumps({"key": "a"}), json.dumps(KEEPER | {"confidence": "lots"})]
    result = workspace.cli("import", workspace.write("learnings.jsonl", "\n".join(rows)))
    assert [line.split(": ")[0][-17:] for line in result.stderr.splitlines()] == [
        f"learnings.jsonl:{n}" for n in (1, 4, 5)
    ]
    assert list(workspace.pages()) == ["cents"]


@pytest.mark.parametrize(("name", "content"), [("a.txt", "words"), ("a.jsonl", b"\x89PNG\x00\x00"), ("missing", None)])
def test_an_unknown_file_is_an_error_that_names_it(workspace, name, content):
    if content:
        workspace.write(name, content)
    assert name in workspace.cli("import", name, exit_code=1).stderr


def test_another_projects_queue_items_stay_out(workspace, home):
    other = Workspace.create(home / "other")
    workspace.cli("import", workspace.write("q.json", json.dumps([{"message": CENTS, "project": str(other.path)}])))
    assert workspace.pages() == {}


def test_claude_md_gains_recall_and_guards_and_no_second_injection(workspace):
    workspace.write(
        "CLAUDE.md",
        "# Shop\n\nA small web shop.\n\n## Rules\n- **Always** use pnpm,\n  never yarn.\n- `src/`: the code\n\n"
        "```sh\nnever run this\n```\n\n## Don't\n- Use floats for money\n",
    )
    assert workspace.json("import")["found"] == ["CLAUDE.md"]
    assert len(workspace.json("import", "CLAUDE.md", "--dry-run")["created"]) == 2 and workspace.pages() == {}
    workspace.cli("import", "CLAUDE.md")
    pages = workspace.pages().values()
    assert {page.action for page in pages} == {"Always use pnpm, never yarn.", "Don't use floats for money."}
    assert {page.promoted_to for page in pages} == {"CLAUDE.md"}
    session = workspace.session()
    assert session.start().context == ""
    assert session.about_to_run("yarn add left-pad").decision == "deny"


def test_what_was_forgotten_is_not_imported_again(workspace):
    store = workspace.write("learnings.jsonl", json.dumps(KEEPER))
    workspace.cli("import", store)
    workspace.cli("forget", "cents")
    assert workspace.json("import", store)["created"] == []


@pytest.mark.parametrize("name", ["all.md", "all.jsonl"])
def test_export_then_import_loses_nothing(workspace, home, name):
    workspace.admit(candidate("Use npm.", "rule"), candidate("Use pnpm, not npm.", why="One lock file.\n## Two"))
    by_hand = workspace.write_page("規則", CENTS, guard="block", owner={"team": "pay"})
    by_hand.write_text(by_hand.read_text().replace("tags", "# ours\ntags") + "\n## Anti-patterns\n```\nfloat\n```\n")
    workspace.cli("export", home / name)
    other = Workspace.create(home / "other")
    other.cli("import", home / name)
    texts = [{page.topic: page.path.read_text() for page in each.pages().values()} for each in (workspace, other)]
    assert texts[0] == texts[1] and len(texts[0]) == 3
    assert workspace.json("import", home / name)["skipped"] == 3


def test_jsonl_is_in_the_keepers_format(workspace):
    workspace.admit(candidate(CENTS, "rule", topic="cents"))
    row = json.loads(workspace.cli("export", "--format", "jsonl").stdout)
    assert (row["key"], row["insight"], row["confidence"], row["source"]) == ("cents", CENTS, 9, "user-stated")
