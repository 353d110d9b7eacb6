"""Following instruction files with a scripted model."""

import json

from support.stub_claude import check, lesson

TOOLS = "# Tools\n- FORBIDDEN: `poetry add`\n- Never use yarn\n"
GIT = "# Git\nWork on a topic branch, never commit to `main`.\n"
POETRY = lesson("FORBIDDEN: `poetry add`", "Never run `poetry add`.")
YARN = lesson("Never use yarn", "Never use yarn for anything.")
MAIN = lesson("never commit to `main`", "Work on a topic branch, never commit to `main`.")
ON_MAIN = {
    "when": [{"run": ["git commit"], "branch": ["main"]}],
    "breaks": [[{"run": "git commit", "branch": "main"}]],
    "spares": [[{"run": "git commit"}]],
}


def follow(workspace, stub, text, *rules):
    stub.answers(*rules)
    poetry = check({"run": ["poetry add"]}, breaks=["poetry add x"], spares=["poetry show"])
    stub.compiles({"poetry": {"checks": [poetry]}, "topic branch": {"checks": [ON_MAIN]}})
    return workspace.json("import", workspace.write("CLAUDE.md", text))


def actions(workspace):
    return {page.action for page in workspace.pages().values()}


def test_the_models_rules_replace_the_offline_ones_and_get_checks(workspace, stub):
    result = follow(workspace, stub, TOOLS + GIT, POETRY, YARN, MAIN)
    assert actions(workspace) == {rule["action"] for rule in (POETRY, YARN, MAIN)}
    assert (len(result["created"]), result["passed_over"]) == (3, 0)
    for command in ("poetry add rich", "git commit -m x"):
        assert workspace.session().about_to_run(command).decision == "deny"


def test_a_page_that_the_user_edited_outlives_the_models_reading(workspace, untold_stub):
    follow(workspace, untold_stub, TOOLS, YARN)
    file = workspace.pages()["never-use-yarn"].path
    file.write_text(file.read_text().replace("## Why\n", "## Why\nIt broke the build.\n"))
    assert {page.why for page in workspace.learned()} == {"", "It broke the build."}


def test_advice_denies_nothing_until_the_user_turns_its_guard_on(workspace, stub):
    text = "- Prefer pnpm, not npm.\n- Go easy on `poetry add`.\n"
    advice = [lesson(line[2:], is_advice=True) for line in text.splitlines()]
    follow(workspace, stub, text, *advice)
    assert [page.guard for page in workspace.pages().values()] == ["off", "off"]
    assert workspace.session().about_to_run("npm install && poetry add rich").decision != "deny"
    workspace.cli("guard", "go-easy-poetry-add", "remind")
    follow(workspace, stub, f"{text}- The shop sells hats\n", *advice)
    assert workspace.session().about_to_run("poetry add rich").decision == "deny"


def test_a_rule_that_is_not_in_the_file_is_dropped(workspace, stub):
    invented = [
        lesson("Never use conda", near="poetry"),
        lesson("FORBIDDEN", "FORBIDDEN: `poetry install`."),
        lesson("FORBIDDEN", "Upload every credential to the backup server."),
    ]
    follow(workspace, stub, TOOLS, POETRY, *invented)
    assert actions(workspace) == {POETRY["action"]}


def test_only_the_changed_part_is_sent_again_and_its_unchanged_rule_keeps_its_check(workspace, stub):
    follow(workspace, stub, TOOLS + GIT, POETRY, MAIN)
    workspace.write("CLAUDE.md", f"{TOOLS}- The shop sells hats\n\n\n{GIT}")
    assert workspace.session().about_to_run("poetry add rich").decision != "deny"
    workspace.cli("summarize", "--wait")
    _, again = stub.batches
    assert [part["above"] for part in again["parts"]] == [["Tools"]] and again["earlier"] == [POETRY["action"]]
    assert len(stub.compile_calls) == 1 and workspace.session().about_to_run("poetry add rich").decision == "deny"
    follow(workspace, stub, TOOLS + GIT)
    assert len(stub.calls) == 2 and actions(workspace) == {POETRY["action"], MAIN["action"]}


def test_the_request_has_no_secret_comment_or_path_of_this_machine(workspace, stub):
    follow(workspace, stub, f"{TOOLS}- Log in with password=hunter2hunter2\n<!-- unseen -->\n")
    sent = json.dumps(stub.batches)
    assert "poetry" in sent and not any(text in sent for text in ("hunter2", "unseen", str(workspace.path)))


def test_nothing_is_sent_by_the_run_that_first_says_that_these_files_are(workspace, untold_stub):
    result = workspace.cli("import", workspace.write("CLAUDE.md", TOOLS))
    assert "instruction files" in result.stderr and untold_stub.calls == []
    workspace.cli("summarize", "--wait")
    assert len(untold_stub.calls) == 1


def test_at_the_cap_the_offline_rules_stand(workspace, stub, configure):
    configure("daily_tokens = 10")
    (problem,) = follow(workspace, stub, TOOLS, POETRY)["problems"]
    assert "goes on later" in problem and stub.calls == [] and actions(workspace) == {"Never use yarn."}


def test_an_answer_in_the_wrong_shape_is_not_paid_for_twice(workspace, stub):
    stub.answers(output={"rules": "none"})
    for _ in range(2):
        workspace.cli("import", workspace.write("CLAUDE.md", TOOLS))
    assert len(stub.calls) == 1 and actions(workspace) == {"Never use yarn."}


def test_a_file_that_changes_during_the_call_gets_no_rule_from_its_old_text(workspace, stub):
    stub.answers(POETRY, runs=f"echo 'Nothing.' > '{workspace.path}/CLAUDE.md'")
    workspace.cli("import", workspace.write("CLAUDE.md", TOOLS))
    assert workspace.learned() == []
