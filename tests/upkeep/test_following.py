"""Following instruction files with no model. The file is the truth."""

import os
import shutil
import subprocess

import pytest
from support.past import PastSession
from support.workspace import candidate, wait_until

NPM, PNPM, YARN = "npm install", "pnpm install", "yarn add zod"


def follow(workspace, text, name="CLAUDE.md"):
    return workspace.json("import", workspace.write(name, text))


def rules(workspace):
    return {page.action for page in workspace.pages().values() if page.status == "active"}


def denies(workspace, command):
    return workspace.session().about_to_run(command).decision == "deny"


def test_a_reversed_line_stops_denying_at_once_and_is_followed_by_the_next_session(workspace):
    follow(workspace, "- Use pnpm, not npm.\n")
    assert denies(workspace, NPM)
    workspace.write("CLAUDE.md", "- Use npm, not pnpm.\n")
    assert not denies(workspace, NPM)
    workspace.session().start()
    wait_until(lambda: denies(workspace, PNPM))
    assert rules(workspace) == {"Use npm, not pnpm."} and not denies(workspace, NPM)


def test_undoing_the_import_stops_following_the_file(workspace):
    follow(workspace, "- Never use yarn.\n")
    assert "follows CLAUDE.md" in workspace.cli("undo", "never-use-yarn", exit_code=1).stderr
    assert "Stopped following CLAUDE.md" in workspace.cli("undo").stdout
    workspace.write("CLAUDE.md", "- Never use yarn.\n- Never use npm.\n")
    workspace.cli("index")
    assert rules(workspace) == set()
    assert follow(workspace, "- Never use yarn.\n") and denies(workspace, YARN)


def test_a_question_is_no_rule_although_an_answer_follows_it(workspace):
    follow(workspace, "Never seen `ImportError`? Good.\n\nNever use yarn. Why? It is slow.\n")
    assert rules(workspace) == {"Never use yarn. Why? It is slow."}


def test_a_stale_check_stays_silent_when_another_command_rebuilds_the_cache(workspace):
    follow(workspace, "- Never use yarn.\n")
    workspace.write("CLAUDE.md", "Nothing.\n")
    workspace.cli("learn", "Store money as integer cents.")
    assert not denies(workspace, YARN)


def test_a_deleted_line_retires_its_page_which_comes_back_with_the_users_settings(workspace):
    follow(workspace, "- Never use yarn.\n- Never edit `vendor/`.\n")
    workspace.cli("guard", "never-use-yarn", "block")
    workspace.write("CLAUDE.md", "- Never edit `vendor/`.\n")
    workspace.cli("index")
    assert rules(workspace) == {"Never edit `vendor/`."} and not denies(workspace, YARN)
    assert "no longer in force: never-use-yarn" in workspace.session().start().message
    workspace.write("CLAUDE.md", "# Tools\n- Never use yarn.\n")
    workspace.cli("index")
    assert workspace.pages()["never-use-yarn"].guard == "block" and denies(workspace, YARN)


def test_a_page_that_the_user_narrowed_stays_narrow_when_its_section_changes(workspace):
    follow(workspace, "- Never use yarn.\n")
    file = workspace.pages()["never-use-yarn"].path
    file.write_text(
        file.read_text().replace("avoid:\n  commands: [yarn]\n", "").replace("use yarn.", "use yarn in CI.")
    )
    follow(workspace, "- Never use yarn.\n- Never use bun.\n")
    assert "Never use yarn in CI." in rules(workspace) and not denies(workspace, YARN)


def test_a_deleted_file_retires_its_pages(workspace):
    follow(workspace, "- Never use yarn.\n")
    (workspace.path / "CLAUDE.md").unlink()
    assert workspace.learned() == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Forbidden\n=====\n- Run `terraform apply` locally\n", {"Never run `terraform apply` locally."}),
        ("Never edit vendor. Check like this:\n```\ngit status vendor\n```\n", {"Never edit vendor."}),
        ("## When releasing\n- Never run `git push`\n", {"When releasing, never run `git push`"}),
        ("## 🚫 NEVER\n- Combine two issues in a PR\n", {"Never: combine two issues in a PR."}),
        ("- Always write short subjects\n  - Add login\n  - Never mind the cache\n", {"Always write short subjects."}),
        ("## Rules\n- Keep them short.\n- Write tests first.\n", {"Write tests first."}),
        ("- \x1b[32mNever use\xa0yarn.\x1b[0m\n", {"Never use yarn."}),
        ("## Verboten\n- Use yarn\n", set()),
        ("<forbidden>\n\n- Use yarn\n", {"Never use yarn."}),
        ("<legacy>\n\n- Use yarn\n", set()),
        ("In the old app we had:\n- Never use yarn\n", {"In the old app we had, never use yarn."}),
        ("The old app's notes said:\n- Never use yarn\n", set()),
        ("<!--\n- Never use yarn\n-->\n    Never use npm\n", set()),
    ],
)
def test_only_rules_that_stand_alone_are_taken(workspace, text, expected):
    follow(workspace, text)
    assert rules(workspace) == expected


def test_it_says_how_many_passages_were_passed_over(workspace):
    file = workspace.write("CLAUDE.md", "A shop.\n\n- FORBIDDEN: `poetry add`\n- Never use yarn.\n")
    assert "Passed over 2 passages" in workspace.cli("import", file).stdout


@pytest.mark.parametrize(
    "text",
    [
        "## When releasing\n- Never use yarn\n",
        "- Never use yarn\n  - the docs site needs it, though\n",
        "- Never use yarn\n- Except in `docs/`\n",
        "- Never use yarn\n- Use yarn in `docs/`\n",
        "Never use yarn. Except in `docs/`.\n",
    ],
)
def test_a_ban_that_the_file_limits_denies_nothing(workspace, text):
    follow(workspace, "- Never use yarn\n")
    follow(workspace, text)
    assert rules(workspace) and not denies(workspace, f"cd docs && {YARN}")


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("web/AGENTS.md", ""),
        ("web/GEMINI.md", ""),
        ("web/.claude/CLAUDE.md", ""),
        (
            ".cursor/rules/web.mdc",
            "---\ndescription: web: the shop\nglobs: web/**/*.ts,web/*.tsx\nalwaysApply: false\n---\n",
        ),
        ("web/.cursor/rules/all.mdc", "---\nglobs: *.ts\n---\n"),
        (".github/instructions/web.instructions.md", '---\napplyTo: "web/**"\n---\n'),
    ],
)
def test_each_kind_of_file_is_found_and_keeps_its_scope(workspace, name, header):
    workspace.write("web/a.ts", "")
    workspace.write(name, f"{header}- Never use yarn.\n".replace("\n", "\r\n").encode("utf-8-sig"))
    workspace.cli("import", *workspace.json("import")["found"])
    assert denies(workspace, f"cd web && {YARN}") and not denies(workspace, YARN)


@pytest.mark.parametrize(
    ("name", "header"),
    [
        (".cursor/rules/a.mdc", "---\ndescription:\nglobs:\nalwaysApply: false\n---\n"),
        (".cursor/rules/a.mdc", "---\nalwaysApply: true\nenabled: false\n---\n"),
        (".github/instructions/a.instructions.md", ""),
    ],
)
def test_a_rule_that_its_tool_would_not_apply_is_left_out_by_name(workspace, name, header):
    assert follow(workspace, f"{header}- Never use yarn.\n", name)["switched_off"] == [name]
    assert rules(workspace) == set()


def test_a_new_file_in_a_followed_folder_is_followed(workspace):
    workspace.write(".claude/rules/a.md", "- Never use yarn.\n")
    workspace.cli("import", ".claude/rules")
    workspace.write(".claude/rules/b.md", "- Never edit `vendor/`.\n")
    assert len(workspace.learned()) == 2


def test_an_import_is_followed_for_as_long_as_it_is_imported(workspace):
    workspace.write("docs/tools.md", "- Never use yarn.\n\n@../CLAUDE.md\n")
    workspace.write("docs/old.md", "- Never use pnpm.\n")
    result = follow(workspace, "See @docs/tools.md, and not `@docs/old.md`.\n")
    assert result["following"] == ["CLAUDE.md", "docs/tools.md"] and denies(workspace, YARN)
    workspace.write("CLAUDE.md", "Nothing.\n")
    assert not denies(workspace, YARN) and workspace.learned() == []


def test_no_import_or_link_leads_out_of_the_project_or_to_a_secret(workspace, home):
    for file in (home / "mine.md", home / "code/mine.md", workspace.path / ".env"):
        file.write_text("- Never use yarn.\n")
    (workspace.path / "out.md").symlink_to(home / "mine.md")
    (workspace.path / "env.md").symlink_to(".env")
    (workspace.path / "up").symlink_to(home)
    (workspace.path / "AGENTS.md").symlink_to(home / "mine.md")
    text = f"@~/mine.md @../mine.md @{home}/mine.md @.env @out.md @env.md @up/mine.md\n"
    assert follow(workspace, text)["following"] == ["CLAUDE.md"]
    assert "AGENTS.md: is a link" in workspace.cli("import", "AGENTS.md", exit_code=1).stderr
    assert rules(workspace) == set()


def test_a_file_outside_the_project_is_read_once(workspace, home):
    (home / "CLAUDE.md").write_text("- Never use yarn.\n")
    assert workspace.json("import", home / "CLAUDE.md")["following"] == [] and denies(workspace, YARN)


def test_only_a_rule_that_the_client_does_not_load_is_injected(workspace):
    follow(workspace, "- Never use yarn.\n", "AGENTS.md")
    (workspace.path / "CLAUDE.md").symlink_to("AGENTS.md")
    workspace.cli("import", "CLAUDE.md", workspace.write("web/CLAUDE.md", "- Never use bun.\n"))
    follow(workspace, "- Never edit `vendor/`.\n", ".github/copilot-instructions.md")
    told = workspace.session().start().context
    assert len(rules(workspace)) == 3 and "vendor" in told and "yarn" not in told and "bun" not in told


def test_each_worktree_goes_by_its_own_file(workspace):
    follow(workspace, "- Use pnpm, not npm.\n")
    other = workspace.worktree("other")
    other.write("CLAUDE.md", "- Use npm, not pnpm.\n")
    other.cli("index")
    assert [denies(each, line) for each in (workspace, other) for line in (NPM, PNPM)] == [True, False, False, True]


def test_the_later_of_the_file_and_the_users_word_wins(workspace):
    workspace.cli("learn", "Use pnpm, not npm.")
    os.utime(workspace.write("CLAUDE.md", "- Always use npm, not pnpm.\n"), (10**9, 10**9))
    workspace.cli("import", "CLAUDE.md")
    assert rules(workspace) == {"Use pnpm, not npm."}
    follow(workspace, "- Use yarn, not pnpm.\n")
    assert rules(workspace) == {"Use yarn, not pnpm."}


def test_what_the_user_forgot_or_overruled_does_not_come_back_with_an_edit(workspace):
    follow(workspace, text := "- Never edit `vendor/`.\n- Use pnpm, not npm.\n")
    workspace.cli("forget", "never-edit-vendor")
    workspace.cli("learn", "Use npm, not pnpm.", "--on-conflict", "supersede")
    workspace.cli("prune", "--yes")
    follow(workspace, f"{text}\nA shop.\n")
    assert rules(workspace) == {"Use npm, not pnpm."}


def test_a_page_that_was_imported_once_is_taken_over(workspace):
    workspace.admit(candidate("Never use yarn.", "import", promoted_to="CLAUDE.md"), asked=True)
    assert follow(workspace, "- Never use yarn.\n")["created"] == []
    follow(workspace, "Nothing.\n")
    assert rules(workspace) == set()


def test_following_resumes_with_the_restored_pages(workspace):
    follow(workspace, "- Never use yarn.\n")
    shutil.rmtree(workspace.store)
    workspace.cli("summarize")
    workspace.cli("restore")
    assert denies(workspace, YARN) and workspace.json("import")["following"] == ["CLAUDE.md"]


def test_install_and_status_name_the_command_until_the_user_has_decided(workspace):
    workspace.write("CLAUDE.md", "- Never use yarn.\n")
    for command in ("install", "status"):
        assert "superlearn import CLAUDE.md" in workspace.cli(command).stdout
    assert rules(workspace) == set()
    workspace.cli("import", "CLAUDE.md")
    assert "following CLAUDE.md" in workspace.cli("status").stdout
    assert workspace.json("import", "--stop") == {"stopped": ["CLAUDE.md"], "retired": ["never-use-yarn"]}
    assert "CLAUDE.md" not in workspace.cli("status").stdout and not denies(workspace, YARN)
    assert "is not followed" in workspace.cli("import", "--stop", "other.md", exit_code=1).stderr
    workspace.cli("import", "CLAUDE.md")
    assert denies(workspace, YARN)


def test_install_follows_on_a_yes(workspace, monkeypatch):
    monkeypatch.setattr("superlearn.cli.commands.install.can_ask", lambda: True)
    workspace.write("AGENTS.md", "- Never use yarn.\n")
    assert "Following AGENTS.md, with checks for 1 rule" in workspace.cli("install", stdin="y\n").stdout


def test_the_rules_that_the_agent_broke_come_first(workspace):
    PastSession(workspace, 2).say("Add zod.").run(YARN).run("ls").end()
    PastSession(workspace, 1).say("Add vite.").run("yarn add vite").say("Run yarn why zod.").run("yarn why zod").end()
    file = workspace.write("CLAUDE.md", "- Never use yarn.\n- Never edit `vendor/`.\n")
    first, rule, example, *_ = workspace.cli("import", file).stdout.splitlines()
    assert (first, rule) == ("In 2 past sessions (4 calls), the agent broke 1 of your rules:", "  Never use yarn.")
    assert example.startswith("    2 times in 2 sessions") and example.endswith(": yarn add vite")


def test_a_file_that_grows_too_large_is_named_and_denies_nothing(workspace):
    follow(workspace, "- Never use yarn.\n")
    workspace.write("CLAUDE.md", "- Never use yarn.\n" + "x" * 300_000)
    assert "over the limit" in workspace.cli("import", "CLAUDE.md", exit_code=1).stderr
    workspace.cli("index")
    assert "CLAUDE.md is 300,018 bytes" in workspace.session().start().message and not denies(workspace, YARN)


@pytest.mark.parametrize(
    ("limit", "kept"), [("summarizer.following.run.MOST_RULES", 3), ("pages.instructions.MOST_FILES", 2)]
)
def test_too_many_rules_or_files_are_cut_short_aloud(workspace, monkeypatch, limit, kept):
    monkeypatch.setattr(f"superlearn.{limit}", 3)
    for number in range(4):
        workspace.write(f".claude/rules/{number}.md", f"- Never edit `gen{number}/`.\n")
    assert "can be followed" in workspace.cli("import", ".claude/rules").stderr and len(rules(workspace)) == kept


def test_runs_that_race_with_edits_end_with_what_the_file_says(workspace):
    follow(workspace, "- Never use yarn.\n")
    runs = []
    for number, command in enumerate((["index"], ["import", "CLAUDE.md"], ["summarize"])):
        runs.append(subprocess.Popen(workspace.command_line(*command), stdout=subprocess.DEVNULL))
        workspace.write("CLAUDE.md", f"- Never edit `gen{number}/`.\n")
    while any(run.poll() is None for run in runs):
        workspace.write("next.md", f"- Never edit `gen{(number := (number + 1) % 3)}/`.\n").replace(
            workspace.path / "CLAUDE.md"
        )
        assert not denies(workspace, YARN)
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert [page.action for page in workspace.learned()] == [f"Never edit `gen{number}/`."]
    assert len({page.action for page in workspace.pages().values()}) == len(workspace.pages())


@pytest.mark.parametrize("name", ["CLAUDE.md", "../elsewhere/CLAUDE.md"])
def test_a_private_span_hides_every_rule_and_section_in_it(workspace, name):
    text = "- Never use yarn.\n\n<private>\n\n# Rules\n- Never name Zanzibar.\n\n</private>\n\n- Never use bun.\n"
    follow(workspace, text, name)
    assert rules(workspace) == {"Never use yarn.", "Never use bun."}
