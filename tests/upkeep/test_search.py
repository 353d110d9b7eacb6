import pytest
from support.workspace import Workspace

from superlearn.upkeep.cross_project import shared_rules


@pytest.fixture
def filled(workspace):
    write = workspace.write_page
    write("jwt-storage", "Keep JWTs in cookies.", tags=["auth", "Security"], type="pattern", last_seen="2020-04-20")
    write(
        "auth-errors", "Check for empty bodies.", files=["src/middleware/*.ts"], type="pitfall", last_seen="2020-04-15"
    )
    write("数据库迁移", "修改数据库之前先备份。")
    write("cafe", "Run the tests on the café server.", last_seen="2020-01-01")
    write("old-auth", "Use basic auth.", status="deprecated", last_seen="2019-01-01")
    return workspace


@pytest.mark.parametrize(
    ("arguments", "topics"),
    [
        (["auth"], ["jwt-storage", "auth-errors"]),
        (["auth", "--all"], ["jwt-storage", "auth-errors", "old-auth"]),
        (["what have we learned about auth cookies?"], ["jwt-storage"]),
        (["stor"], ["jwt-storage"]),
        (["testing"], ["cafe"]),
        (["CAFE server"], ["cafe"]),
        (["kubernetes"], []),
        ([".*"], []),
        (["--tag", "security"], ["jwt-storage"]),
        (["--type", "Pitfall"], ["auth-errors"]),
        (["--file", "src/middleware/auth.ts"], ["auth-errors"]),
        (["--since", "7d"], ["数据库迁移"]),
        (["auth", "--since", "2020-04-16"], ["jwt-storage"]),
        (["--limit", "2"], ["数据库迁移", "jwt-storage"]),
    ],
)
def test_search(filled, arguments, topics):
    assert [page["topic"] for page in filled.json("search", *arguments)] == topics


def test_part_of_an_unspaced_title_finds_its_page(filled):
    assert [page["topic"] for page in filled.json("search", "迁移")] == ["数据库迁移"]


def test_what_a_person_sees(filled):
    assert filled.cli("search", "cookies").stdout.splitlines() == [
        '1 match for "cookies"',
        "[2020-04-20] pattern | jwt-storage (confidence 0.7)",
        "  Keep JWTs in cookies.",
    ]
    assert "--since" in filled.cli("search", "--since", "soon", exit_code=2).stderr


def test_reinforcing_counts_and_freshens_but_adds_no_confidence(filled):
    for _ in range(3):
        page = filled.json("reinforce", "cafe")
    assert (page["reinforcements"], page["confidence"], page["last_seen"]) == (3, 0.7, str(filled.project.today()))
    assert "retired" in filled.cli("reinforce", "old-auth", exit_code=1).stderr


def test_nothing_crosses_projects_until_the_user_says_so(workspace, home):
    other = Workspace.create(home / "code" / "other")
    other.cli("learn", "Always pnpm, never npm. Sign commits.")
    other.write_page("indent", "Use tabs.", confidence=0.5)
    workspace.cli("learn", "Use pnpm, not npm. Use tabs.")
    workspace.write(".superharness/config.toml", "cross_project = true\n")
    assert "cross_project" in workspace.cli("search", "sign", "--all-projects", exit_code=1).stderr
    assert shared_rules(workspace.project) == []

    workspace.write(home / ".superlearn/config.toml", "cross_project = true\n")
    assert workspace.json("search", "sign") == []
    assert [page["project"] for page in workspace.json("search", "sign", "--all-projects")] == [str(other.path)]
    assert [(rule.page.topic, rule.confidence) for rule in shared_rules(workspace.project)] == [
        ("use-pnpm-not-npm", 0.9)
    ]
    assert "learn --personal 'Use pnpm, not npm.'" in workspace.cli("search", "pnpm", "--all-projects").stdout

    workspace.cli("learn", "--personal", "Use pnpm, not npm.")
    assert shared_rules(workspace.project) == []
