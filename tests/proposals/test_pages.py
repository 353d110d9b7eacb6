import pytest
import yaml
from support.reviews import REJECTED, accept_only, proposals, text_of
from support.workspace import candidate

PENDING = ".superharness/spec/learnings/pending-doc-updates.md"
STRONG = {"confidence": 0.9, "evidence": 3}


def related(workspace, actions=("Seed every generator.", "Freeze the clock.", "Name each fixture."), **header):
    for number, action in enumerate(actions):
        workspace.write_page(f"page-{number}", action, **{"domain": "testing", **header})


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({}, "CLAUDE.md"),
        ({"AGENTS.md": "# Agents\n"}, "AGENTS.md"),
        ({"AGENTS.md": "# Agents\n", "CLAUDE.md": "# Claude\n"}, "CLAUDE.md"),
        ({"AGENTS.md": "# Agents\n", "CLAUDE.md": "@AGENTS.md\n"}, "AGENTS.md"),
    ],
)
def test_a_strong_page_goes_to_the_file_that_the_client_loads(workspace, files, target):
    for name, text in files.items():
        workspace.write(name, text)
    workspace.write_page("pnpm", "Use pnpm, not npm.", "Adding packages.", **STRONG)
    proposal, text = accept_only(workspace, "promotion")
    assert text.endswith("## Learned rules\n\n- When adding packages: Use pnpm, not npm.\n")
    assert proposal["target_file"] == workspace.pages()["pnpm"].promoted_to == target


def test_pages_that_share_only_a_catch_all_domain_make_no_skill(workspace):
    related(workspace, domain="workflow")
    assert [each for each in proposals(workspace) if each["class"] == "Evolution"] == []


def test_a_page_about_some_files_becomes_a_scoped_rule(workspace):
    workspace.write("db/a.sql", "")
    workspace.write_page("keys", "Index every foreign key.", files=["db/**/*.sql"], **STRONG)
    assert accept_only(workspace, "promotion")[1].startswith('---\npaths:\n  - "db/**/*.sql"\n---\n')
    assert workspace.pages()["keys"].promoted_to == ".claude/rules/keys.md"


def test_any_page_goes_to_a_file_that_the_user_names(workspace):
    workspace.write_page("cap", "Bulk search caps at 50.", confidence=0.5)
    accept_only(workspace, "promotion", "--promote", "cap", "--to", ".claude/project-profile/the stack.md")
    assert workspace.pages()["cap"].promoted_to == ".claude/project-profile/the stack.md"


@pytest.mark.parametrize(
    "header",
    [{"confidence": 0.7}, {"evidence": 1}, {"status": "needs-review"}, {"promoted_to": "a.md"}, {"files": ["gone.py"]}],
)
def test_other_pages_are_not_promoted(workspace, header):
    workspace.write_page("pnpm", "Use pnpm, not npm.", **STRONG | header)
    assert proposals(workspace) == []


def test_a_personal_page_and_a_documented_one_are_not_promoted(workspace, home):
    workspace.write_page("short", "Answer briefly.", folder=home / ".superlearn" / "learnings", **STRONG)
    workspace.write_page("pnpm", "Use pnpm, not npm.", **STRONG)
    workspace.write("CLAUDE.md", "- Always use pnpm, not npm.\n")
    assert proposals(workspace) == []


def test_a_refused_page_stays_private_and_returns_with_more_than_double_the_evidence(workspace):
    workspace.write_page("pnpm", "Use pnpm, not npm.", **STRONG)
    workspace.cli("propose", "--reject", proposals(workspace)[0]["cluster_id"])
    assert "pnpm" not in text_of(workspace, REJECTED)
    for evidence, expected in ((6, 0), (7, 1)):
        workspace.write_page("pnpm", "Use pnpm, not npm.", confidence=0.9, evidence=evidence)
        assert len(proposals(workspace)) == expected


def test_the_gates_doc_update_replaces_the_wrong_sentence(workspace):
    workspace.write("CLAUDE.md", "# App\n\n- Use **npm**, not\n  pnpm. Keep it short.\n")
    workspace.admit(candidate("Use pnpm, not npm."))
    assert accept_only(workspace, "doc-update")[1] == "# App\n\n- Use pnpm, not npm. Keep it short.\n"
    assert not text_of(workspace, PENDING).strip()


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("- docs/set up.md: mention that the server needs Redis", "docs/set up.md"),
        ("* [ ] README.md should say that the server needs Redis", "README.md"),
        ("the server needs Redis", "CLAUDE.md"),
    ],
)
def test_a_free_form_line_is_added_to_its_document(workspace, line, target):
    for name in ("docs/set up.md", "README.md"):
        workspace.write(name, "# Title\n")
    workspace.project.make()
    workspace.write(PENDING, f"# Pending\n\n{line}\n- [x] done before\n")
    proposal, text = accept_only(workspace, "doc-update")
    assert proposal["target_file"] == target and text.endswith("\n- The server needs Redis.\n")
    assert text_of(workspace, PENDING) == "# Pending\n\n- [x] done before\n"


@pytest.mark.parametrize(
    ("pending", "expected"),
    [
        ("- setup.md: says port 80, but it is 8080", "Use `npm` on port 8080.\n"),
        ("- setup.md: replace `npm` with `pnpm`", "Use `pnpm` on port 80.\n"),
        ('- setup.md still says "on port 80", should be "on any port"', "Use `npm` on any port.\n"),
        ("## setup.md\n- it needs\n  Redis", "Use `npm` on port 80.\n\n## Notes\n\n- It needs Redis.\n"),
        (
            "- setup.md: never run:\n  - reset\n  - wipe",
            "Use `npm` on port 80.\n\n## Notes\n\n- Never run: reset; wipe.\n",
        ),
        ("- new-page.md: it needs Redis", "# New page\n\n- It needs Redis.\n"),
        ("- notes.rst: it needs Redis", "- It needs Redis.\n"),
    ],
)
def test_a_suggestion_is_carried_out_and_not_just_copied(workspace, pending, expected):
    workspace.write("setup.md", "Use `npm` on port 80.\n")
    workspace.project.make()
    workspace.write(PENDING, f"<!--\n- an example\n-->\nStill to do:\n\n{pending}\n")
    assert accept_only(workspace, "doc-update")[1] == expected
    assert text_of(workspace, PENDING).partition("do:\n\n")[2] in ("", "## setup.md\n")


@pytest.mark.parametrize("complaint", ["the install part is outdated", "replace port with socket", "remove the FAQ"])
def test_a_complaint_that_gives_no_edit_is_not_added_to_the_document(workspace, complaint):
    workspace.write("setup.md", "One port, and another port.\n")
    workspace.write(PENDING, f"- setup.md: {complaint}\n")
    result = workspace.cli("propose")
    assert "Nothing to propose" in result.stdout and 'setup.md: replace "old" -> "new"' in result.stderr


def test_a_yes_never_lands_in_a_file_other_than_the_one_shown(workspace):
    workspace.write_page("pnpm", "Use pnpm, not npm.", **STRONG)
    workspace.write(PENDING, "- ../up.md: a bad line stops no promotion\n")
    (proposal,) = proposals(workspace, "--to", "docs/stack.md")
    assert "options that listed it" in workspace.cli("propose", "--accept", proposal["cluster_id"], exit_code=1).stderr
    assert not text_of(workspace, "CLAUDE.md")


def test_a_bad_line_is_reported_and_the_rest_are_proposed(workspace):
    workspace.write(PENDING, '- ../up.md: a rule\n- run.sh: replace "a" -> "b"\n- notes.md: a rule\n')
    warnings = workspace.cli("propose").stderr
    assert "../up.md: lies outside" in warnings and "run.sh: is not a Markdown" in warnings
    assert [item["target_file"] for item in proposals(workspace)] == ["notes.md"]


def test_related_pages_become_one_skill_with_their_anti_patterns(workspace):
    related(workspace, tags=["pytest"], avoid={"commands": ["pytest --lf"]}, trigger='Tests: "all" --- of them')
    page = workspace.shelf / "page-0.md"
    page.write_text(page.read_text() + "- 40 runs passed\n\n## Anti-patterns\n- Retrying until\n  it passes\n")
    proposal, text = accept_only(workspace, "skill")
    assert proposal["target_file"] == ".claude/skills/testing-practices/SKILL.md"
    assert 'Tests: "all" --- of them' in yaml.safe_load(text.split("---")[1])["description"]
    assert text.endswith(
        "## Practical examples\n\n- 40 runs passed\n\n"
        "## Anti-patterns\n\n- Retrying until it passes\n- Running `pytest --lf`.\n"
    )
    assert proposals(workspace) == []


def test_steps_become_a_command(workspace):
    related(workspace, ("Run `make lint`.", "Run `make test`.", "Tag the commit."), domain="workflow", tags=["release"])
    assert accept_only(workspace, "command")[0]["target_file"] == ".claude/commands/release-steps.md"


def test_things_to_review_become_an_agent(workspace):
    related(workspace, trigger="Reviewing a test.", domain="workflow", tags=["code-review"])
    proposal, text = accept_only(workspace, "agent")
    assert proposal["target_file"] == ".claude/agents/code-reviewer.md" and "tools: Read, Grep, Glob" in text


@pytest.mark.parametrize(
    "spoiled",
    [
        {"page-0": {"domain": "git"}},
        {"page-0": {"files": ["src/one.py"]}},
        {"page-0": {"confidence": 0.3}},
        {"page-0": {"status": "deprecated"}},
        {"page-0": {"confidence": 0.5}, "page-1": {"confidence": 0.5}},
    ],
)
def test_evolution_needs_three_general_pages_and_two_at_0_7(workspace, spoiled):
    related(workspace)
    workspace.write_page("page-2", "Name each fixture.", domain="testing", confidence=0.7 if len(spoiled) > 1 else 0.5)
    assert len(proposals(workspace)) == 1
    for topic, header in spoiled.items():
        workspace.write_page(topic, f"Follow {topic}.", **{"domain": "testing", **header})
    assert proposals(workspace) == []
