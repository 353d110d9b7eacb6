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
    assert {page.action for page in pages} == {"Always use pnpm, never yarn.", "Never use floats for money."}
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


def actions(workspace):
    return {page.action for page in workspace.pages().values()}


def test_claude_md_gives_rules_with_their_sense_and_no_listings(workspace):
    text = "Never do these:\n- call the live API\n\n## Layout\n- `gen/` - output (do not edit)\n\n@docs/rules.md\n"
    workspace.write("CLAUDE.md", text)
    workspace.write("docs/rules.md", "- Never use `any` in TypeScript; it hides bugs.\n")
    assert ": Never call the live API." in workspace.cli("import", "CLAUDE.md", "docs/rules.md").stdout
    assert list(workspace.pages()) == ["never-call-live-api", "never-use-any-typescript"]


@pytest.mark.parametrize(
    ("name", "header"), [("web/CLAUDE.md", ""), (".claude/rules/web.md", '---\npaths: ["web/**/*.ts"]\n---\n')]
)
def test_rules_for_one_folder_hold_there_alone(workspace, name, header):
    workspace.write("web/a.ts", "")
    workspace.cli("import", workspace.write(name, f"{header}- Use pnpm, not npm.\n"))
    assert workspace.session().about_to_run("npm install").decision != "deny"
    assert workspace.session().about_to_run("cd web && npm install").decision == "deny"


def test_audit_notices_a_rule_that_was_imported_once_and_struck_from_its_file(workspace):
    kept = "- Use `it`, not `test`\n\nIt is old. Keep functions short.\n\nNever:\n- force push\n"
    workspace.write("CLAUDE.md", f"- Never use yarn\n{kept}")
    rules = ("Never use yarn", "Use `it`, not `test`", "Keep functions short.", "Never force push")
    workspace.admit(*(candidate(rule, "import", promoted_to="CLAUDE.md") for rule in rules), asked=True)
    assert workspace.json("audit") == []
    workspace.write("CLAUDE.md", kept)
    (problem,) = workspace.json("audit")
    assert (problem["topic"], problem["marked"]) == ("never-use-yarn", True)


ROWS = [KEEPER, {"insight": "\x1b[32mIndent with\xa0tabs.\x1b[0m"}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ROWS),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        "# ours\n```json\n" + "".join(f"{json.dumps(row)},\n" for row in ROWS) + "```\n",
    ],
    ids=["array", "indented", "pasted"],
)
def test_rows_as_people_paste_them(workspace, text):
    assert workspace.json("import", workspace.write("learnings.jsonl", text))["problems"] == []
    assert actions(workspace) == {CENTS, "Indent with tabs."}


def test_a_moved_auto_memory_is_read_whole(workspace):
    workspace.write(
        "notes/MEMORY.md", "# Memory\n- [Money](money.md) - cents only\n- Deploys must go through the VPN\n"
    )
    workspace.write("notes/user.md", "The user is new to React.")
    workspace.write("notes/money.md", f"---\nname: in-cents\n---\n{CENTS}\n\n**How\xa0to apply:** Run `make cents`.\n")
    assert workspace.json("import", "notes")["problems"] == []
    assert actions(workspace) >= {"Deploys must go through the VPN.", "The user is new to React."}
    assert len(workspace.pages()) == 3 and workspace.pages()["in-cents"].action == f"{CENTS} Run `make cents`."


def test_an_instinct_keeps_its_observations(workspace):
    workspace.cli("import", workspace.write(*STORES["ecc"][:2]))
    assert workspace.pages()["cents"].extra_sections == {"Validation": "- seen"}


def test_a_queue_item_from_a_folder_that_is_gone_needs_this_projects_name(workspace):
    folders = {CENTS: f"/gone/{workspace.path.name}", "Indent with tabs.": "/gone/another"}
    items = [{"message": message, "project": folder} for message, folder in folders.items()]
    workspace.cli("import", workspace.write("q.json", json.dumps(items)))
    assert actions(workspace) == {CENTS}


@pytest.mark.parametrize("name", ["all.md", "all.jsonl"])
def test_export_replaces_an_earlier_export_and_nothing_else(workspace, name):
    for _ in range(2):
        workspace.cli("export", name)
        workspace.admit(candidate(CENTS))
    workspace.cli("export", name)
    file = workspace.write(name, "# Learnings\n\nMine.\n")
    assert name in workspace.cli("export", name, exit_code=1).stderr and "Mine." in file.read_text()


def test_steps_of_a_procedure_are_not_rules(workspace):
    text = (
        "## Release\n1. Push the tag\n2. Never reuse a tag\n\nIt should be quick.\n\n## Rules\n1. Write tests first\n"
    )
    workspace.cli("import", workspace.write("AGENTS.md", text))
    assert actions(workspace) == {"Never reuse a tag.", "Write tests first."}


def test_an_export_with_trailing_spaces_is_read(workspace, home):
    workspace.admit(candidate(CENTS))
    other = Workspace.create(home / "other")
    other.cli("import", other.write("all.md", workspace.cli("export").stdout.replace("\n", "  \n")))
    assert actions(other) == {CENTS}


def test_status_lines_in_a_memory_index_are_passed_over(workspace):
    lines = "- Phase 2 is done, and 142 tests pass\n- Fix the login bug next\n- Never edit `vendor/`\n"
    assert workspace.json("import", workspace.write("notes/MEMORY.md", f"# Memory\n{lines}"))["passed_over"] == 2
    assert actions(workspace) == {"Never edit `vendor/`"}


def test_two_unrelated_notes_with_opposite_endings_both_stand(workspace):
    workspace.write("memory/billing.md", "The billing module is old and is due for a rewrite.")
    workspace.write("memory/parser.md", "The parser only gets small patches. NO rewrite.")
    workspace.cli("import", "memory")
    assert [page.confidence for page in workspace.pages().values()] == [0.5, 0.5]


def test_another_tools_loose_header_is_read_and_its_switched_off_rule_is_refused_by_name(workspace):
    workspace.write("memory/cents.md", f"---\nname: in-cents\ndescription: money: always cents\n---\n{CENTS}\n")
    workspace.write("memory/off.md", "---\nenabled: false\n---\nNever use yarn.\n")
    workspace.write("memory/off.yaml", "---\nid: tabs\nstatus: disabled\naction: Indent with tabs.\n---\n")
    problems = workspace.json("import", "memory")["problems"]
    assert [problem.rpartition("/")[2] for problem in problems] == [
        f"off.{end}:1: is switched off" for end in ("md", "yaml")
    ]
    assert list(workspace.pages()) == ["in-cents"]
