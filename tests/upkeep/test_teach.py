import os
import select
import subprocess

import pytest
from support.guards import decision

from superlearn.upkeep.active_projects import ActiveProject, active_projects, lifecycle_event
from superlearn.upkeep.concepts import concepts


def actions(workspace):
    return sorted(page["action"] for page in workspace.json("list"))


def test_learn_saves_at_once_and_confirms_in_one_line(workspace):
    said = "always run 3 review rounds before merging any PR — we got burned by a broken import"
    (line,) = workspace.cli("learn", said).stdout.splitlines()
    (page,) = workspace.pages().values()
    assert line == f"Learned {page.topic}: Always run 3 review rounds before merging any PR."
    assert (page.confidence, page.source, page.type, page.domain) == (0.9, "user-stated", "workflow", "git")
    assert page.why == "We got burned by a broken import." and 2 <= len(page.tags) <= 4
    assert page.evidence[0].quote == said
    assert page.topic in (workspace.shelf / "index.md").read_text()
    assert f"**created** {page.topic} (project) by learn" in next(workspace.store.glob("local/changes/*")).read_text()
    assert workspace.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("remember that the source is at $HOME/code/app", ["The source is at $HOME/code/app."]),
        ("Use pnpm. Never push to main.", ["Use pnpm.", "Never push to main."]),
        ("use pnpm; the API is on port 3001", ["Use pnpm.", "The API is on port 3001."]),
        ("always use uv and never force push", ["Always use uv.", "Never force push."]),
        ("Use tabs, and sign your commits", ["Use tabs.", "Sign your commits."]),
        ("Two things:\n- Use tabs\n- Sign commits", ["Use tabs.", "Sign commits."]),
        ("Use tabs. Also, sign commits.", ["Use tabs.", "Sign commits."]),
        ("使用pnpm。不要推送到主分支。", ["使用pnpm。", "不要推送到主分支。"]),
        ("@src/gen.ts is generated", ["@src/gen.ts is generated."]),
        ("Fix it on a branch. Not on main.", ["Fix it on a branch. Not on main."]),
        ("Don't use npm. Use pnpm.", ["Don't use npm. Use pnpm."]),
        ("Always use pnpm and never use npm", ["Always use pnpm and never use npm."]),
        ("never force push and never run git reset", ["Never force push.", "Never run git reset."]),
        ("Spell it color and never colour", ["Spell it color and never colour."]),
        ("Don't open the vault; ask me for the value", ["Don't open the vault; ask me for the value."]),
        ("Use pnpm. It is faster.", ["Use pnpm. It is faster."]),
        ("Use pnpm. npm breaks the lock file.", ["Use pnpm."]),
        ("Never edit schema.ts. Regenerate it with make.", ["Never edit schema.ts. Regenerate it with make."]),
        ("Run lint, typecheck, and test before a push", ["Run lint, typecheck, and test before a push."]),
        ("Run `make clean; make` after a pull", ["Run `make clean; make` after a pull."]),
        ("In CI, use the cache and never retry", ["In CI, use the cache and never retry."]),
        ("To release:\n1. Bump it\n2. Tag it", ["To release:\n1. Bump it\n2. Tag it"]),
    ],
)
def test_one_concept_a_page(text, expected):
    assert [concept.action for concept in concepts(text)] == expected


def test_several_concepts_get_their_own_pages_and_a_repeat_confirms(workspace):
    workspace.cli("learn", "Use pnpm, not npm. Never push to main.")
    assert workspace.cli("learn", "don't use npm, we use pnpm").stdout.startswith("Confirmed use-pnpm-not-npm")
    assert sorted((page.action, page.evidence_count) for page in workspace.pages().values()) == [
        ("Never push to main.", 1),
        ("Use pnpm, not npm.", 2),
    ]


def test_a_conflict_with_no_terminal_changes_nothing(workspace):
    workspace.cli("learn", "Use npm.")
    error = workspace.cli("learn", "Sign commits. Use pnpm, not npm.", exit_code=1).stderr
    assert all(word in error for word in ("Use npm.", "Use pnpm, not npm.", "update", "supersede", "separate"))
    assert actions(workspace) == ["Use npm."]


def test_supersede_retires_the_page_and_names_what_still_teaches_it(workspace):
    workspace.cli("learn", "Use npm.")
    workspace.write("CLAUDE.md", "- Always use npm.\n")
    output = workspace.cli("learn", "Use pnpm, not npm.", "--on-conflict", "supersede").stdout
    old, new = workspace.pages()["use-npm"], workspace.pages()["use-pnpm-not-npm"]
    assert (old.status, old.superseded_by, new.supersedes) == ("deprecated", new.topic, old.topic)
    assert "[use-npm]" not in (workspace.shelf / "index.md").read_text()
    assert 'CLAUDE.md still teaches the old rule: "Always use npm."' in output
    assert "**deprecated** use-npm" in next(workspace.store.glob("local/changes/*")).read_text()


def test_a_rule_can_be_reversed_and_restored_on_one_day(workspace):
    for text in ("Use tabs.", "Use spaces.", "Use tabs."):
        workspace.cli("learn", text, "--on-conflict", "supersede")
    assert actions(workspace) == ["Use tabs."]


@pytest.mark.parametrize(
    ("old", "new", "merged"),
    [
        ("Use npm, not pnpm.", "Use pnpm, not npm.", "Use pnpm, not npm."),
        ("Use npm and pin exact versions.", "Use pnpm, not npm.", "Pin exact versions. Use pnpm, not npm."),
        ("Always squash.", "Never squash on release branches.", "Always squash. Never squash on release branches."),
        ("The data is at /srv/a.", "The data is at /srv/b.", "The data is at /srv/b."),
    ],
)
def test_update_keeps_what_still_holds(workspace, old, new, merged):
    workspace.cli("learn", old)
    (topic,) = workspace.pages()
    assert workspace.cli("learn", new, "--on-conflict", "update").stdout.startswith(f"Updated {topic}")
    (page,) = workspace.pages().values()
    assert (page.action, page.confidence, page.evidence_count) == (merged, 0.9, 2)
    assert not any(command.startswith("pnpm") for command in page.avoid.commands)


def test_separate_leaves_the_old_page_as_it_was(workspace):
    workspace.cli("learn", "Use tabs.")
    before = (workspace.shelf / "use-tabs.md").read_bytes()
    workspace.cli("learn", "Use spaces.", "--on-conflict", "separate")
    assert actions(workspace) == ["Use spaces.", "Use tabs."]
    assert (workspace.shelf / "use-tabs.md").read_bytes() == before


@pytest.mark.parametrize(("status", "exit_code"), [("deprecated", 0), ("needs-review", 1)])
def test_only_live_pages_conflict(workspace, status, exit_code):
    workspace.write_page("indent", "Use tabs.", status=status)
    workspace.cli("learn", "Use spaces.", exit_code=exit_code)
    assert ("Use spaces." in actions(workspace)) == (exit_code == 0)


def test_a_team_page_is_superseded_for_this_user_only(workspace):
    file = workspace.write_page("indent", "Use tabs.", folder=workspace.store / "team")
    before = file.read_bytes()
    assert str(file) in workspace.cli("learn", "Use spaces.", "--on-conflict", "supersede").stdout
    assert actions(workspace) == ["Use spaces."] and file.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_both_and_asked(workspace):
    workspace.cli("learn", "Use tabs.")
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        workspace.command_line("learn", "Use spaces."), stdin=theirs, stdout=theirs, stderr=theirs
    )
    shown = b""
    try:
        while b"handle this?" not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        workspace.cli("learn", "Sign commits.")  # no lock is held while it waits
        os.write(ours, b"supersede\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert b'New:      "Use spaces."' in shown and b'Existing: "Use tabs."' in shown
    assert actions(workspace) == ["Sign commits.", "Use spaces."]


def test_a_taken_name_gets_the_next_free_number(workspace):
    for number, topic in enumerate(["use-tabs", *(f"use-tabs-0{number}" for number in range(2, 6))]):
        workspace.write_page(topic, f"Keep ticket {number} open.")
    assert workspace.json("learn", "Use tabs.")["learnings"][0]["topic"] == "use-tabs-06"


def test_a_personal_rule_is_no_conflict_with_a_project_page(workspace, home):
    workspace.cli("learn", "Use tabs.")
    workspace.cli("learn", "--personal", "Use spaces.")
    assert (home / ".superlearn/learnings/use-spaces.md").exists() and workspace.pages()["use-tabs"].confidence == 0.9


def test_secrets_are_not_taught(workspace):
    secret = "ghp_" + "a1B2" * 9
    workspace.cli("learn", f"Deploy with the token {secret}. <private>Ask Bo.</private>")
    stored = b"".join(path.read_bytes() for path in workspace.store.rglob("*") if path.is_file())
    assert b"Deploy with" in stored and secret.encode() not in stored and b"Ask Bo" not in stored


@pytest.mark.parametrize(
    ("arguments", "exit_code"), [([], 2), (["  "], 1), (["x" * 5000], 1), (["a", "--candidates", "-"], 2)]
)
def test_bad_input_saves_nothing(workspace, arguments, exit_code):
    assert workspace.cli("learn", *arguments, exit_code=exit_code).stderr and not workspace.pages()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("starting project Atlas", ("Atlas", "started")),
        ("We're kicking off a new project called Blue Fern", ("Blue Fern", "started")),
        ("adding project zeta: the billing rewrite", ("zeta", "started, the billing rewrite")),
        ("Project Y is done.", ("Y", "done")),
        ("the Atlas project is on hold", ("Atlas", "on hold")),
        ("updating status of project A", ("A", "updated")),
        ("updating status of project A to waiting for design", ("A", "waiting for design")),
        ("in project X we use Y", None),
        ("I worked on project X before", None),
        ("Starting project Atlas requires docker", None),
        ("Adding project references to tsconfig", None),
    ],
)
def test_only_a_lifecycle_event_is_project_news(text, expected):
    assert lifecycle_event(text) == (expected and (ActiveProject(*expected), True))


def test_project_news_goes_to_the_personal_list(workspace, home):
    memory = workspace.write(
        home / ".superlearn/MEMORY.md", "# Me\r\n\r\n## Active projects\r\n- Old\r\n\r\n## Notes\r\nHi\r\n"
    )
    workspace.cli("learn", "Starting project Atlas. Use tabs.")
    workspace.cli("learn", "project atlas is done")
    assert [(entry.name, entry.status) for entry in active_projects(memory.parent)] == [("Old", ""), ("atlas", "done")]
    assert memory.read_text().startswith("# Me\n") and memory.read_text().endswith("\n\n## Notes\nHi\n")
    assert actions(workspace) == ["Use tabs."]


def test_unclear_project_news_is_a_page_when_nobody_can_be_asked(workspace, home):
    workspace.cli("learn", "I'm working on project Atlas")
    assert len(workspace.pages()) == 1 and active_projects(home / ".superlearn") == []


@pytest.mark.parametrize("choice", ["update", "supersede"])
def test_the_same_words_count_once_a_day_and_still_undo_a_reversal(workspace, choice):
    for text in ("Use tabs for indentation.", "Use spaces for indentation.") * 2:
        workspace.cli("learn", text, "--on-conflict", choice)
        (page,) = workspace.learned()
        assert page.action == text
        assert workspace.cli("learn", text).stdout.startswith("Confirmed") and workspace.learned() == [page]


def test_an_update_drops_the_tags_of_what_it_replaced(workspace):
    workspace.cli("learn", "Use tabs for indentation.")
    (page,) = workspace.json("learn", "Use spaces for indentation.", "--on-conflict", "update")["learnings"]
    assert "spaces" in page["tags"] and "tabs" not in page["tags"]
    assert next(workspace.store.glob("local/changes/*")).read_text().count("**updated**") == 1


def test_learn_says_when_the_lesson_will_not_arrive_as_typed(workspace):
    workspace.cli("config", "set", "mode", "off")
    result = workspace.cli("learn", "The staging password is hunter2")
    assert "A secret was taken out" in result.stdout and "is off here" in result.stderr


def test_a_rule_about_a_path_is_triggered_by_that_path(workspace):
    (page,) = workspace.json("learn", "Do not edit `gen/`, it comes from `pnpm codegen`")["learnings"]
    assert page["trigger"] == "Working with gen/."


def test_an_updated_rule_bans_only_on_the_branch_that_it_names(workspace):
    workspace.cli("learn", "Always commit to main.")
    assert workspace.cli("learn", "Never commit to main.", "--on-conflict", "update").stdout.startswith("Updated")
    assert decision(workspace, "git commit -m x") == "deny"
    assert decision(workspace, "git switch -c topic && git commit -m x") is None
