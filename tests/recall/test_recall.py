import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from support.odd_text import ANY_TEXT
from support.recalling import recalled


def teach(workspace, topic, action="Follow the rule.", trigger="", **header):
    workspace.write_page(topic, action, trigger, **header)
    workspace.index()


@pytest.mark.parametrize(
    ("pattern", "fitting", "others"),
    [
        (
            "npm",
            ["cd web && npm install left-pad", "sudo /usr/bin/npm ls"],
            ["pnpm i", "echo npm", "git commit -m npm"],
        ),
        ("git push", ["git -C web push", "make && git push -u origin x"], ["git stash push", "git log push"]),
        ("git push --force", ["git push origin -f"], ["git push origin"]),
        ("npm run build", ["npm run build:prod"], ["npm run lint"]),
        ("npm install", ["npm i -D vite"], ["npm test"]),
        ("pytest", ["uv run --frozen pytest", "python3 -m pytest -x", ".venv/bin/pytest"], ["pip install pytest"]),
        ("docker compose up", ["docker-compose -f a.yml up -d"], ["docker compose ps"]),
        ("rm -rf", ["rm -f -r out"], ["rm out"]),
        ("make deploy:*", ["make clean deploy"], ["make clean"]),
    ],
)
def test_a_listed_command_is_known_however_it_is_run(workspace, pattern, fitting, others):
    teach(workspace, "rule", commands=[pattern])
    assert [line for line in fitting + others if recalled(workspace, "command", line)] == fitting


def test_a_listed_glob_fits_a_read_and_an_edit_but_no_near_miss(workspace):
    paths = ["db/changes/001.sql", "web/a/b.vue", "deep/down/Justfile"]
    for path in paths:
        workspace.write(path, "")
    teach(workspace, "rule", trigger="Changing a migration", files=["db/changes/**", "*.{vue,svelte}", "Justfile"])
    for tool in ("Read", "Edit"):
        assert all(recalled(workspace, "file", path, tool=tool) for path in paths)
    assert not any(recalled(workspace, "file", path) for path in ("db/changes.md", "other/migrations/1.sql"))


def test_a_guessed_kind_of_file_fits_an_edit_but_no_read(workspace):
    teach(workspace, "rule", "Run as a plain user.", "Changing a Docker image")
    assert recalled(workspace, "file", "api/Dockerfile", tool="Edit") == ["rule"]
    assert recalled(workspace, "file", "api/Dockerfile", tool="Read") == []


@pytest.mark.parametrize(
    ("phrase", "fitting", "other"),
    [
        ("port 3000 is already in use", "Error: Port 5173 is already in use.", "port 3000 is closed"),
        ("No module named 'yaml'", "ModuleNotFoundError: No module named 'yaml'", "No module named 'toml'"),
        ("cannot open <path>: locked", "cannot open /srv/a.db: locked", "cannot open /srv/a.db: missing"),
        ("exit code 137", "failed with exit code 137", "failed with exit code 1"),
        ("找不到模块", "错误：找不到模块 foo", "错误：找不到文件"),
    ],
)
def test_a_listed_error_brings_the_fix_beside_it_or_pasted(workspace, phrase, fitting, other):
    teach(workspace, "fix", errors=[phrase])
    output = "".join(f"compiling unit{number}\n" for number in range(900))
    assert recalled(workspace, "error", output + fitting) == ["fix"]
    assert recalled(workspace, "prompt", f"I keep getting this: {fitting}") == ["fix"]
    assert recalled(workspace, "error", other) == []


@pytest.mark.parametrize(
    ("trigger", "output"),
    [
        ('The build fails with "heap limit was reached"', "FATAL: heap limit was reached"),
        ("Seeing ECONNREFUSED at start", "connect ECONNREFUSED 127.0.0.1:5432"),
        ("Linking fails with missing symbol table", "ld: missing symbol table in a.o"),
    ],
)
def test_an_error_is_derived_from_the_trigger(workspace, trigger, output):
    teach(workspace, "fix", trigger=trigger)
    assert recalled(workspace, "error", output) == ["fix"]
    assert recalled(workspace, "error", "the build failed at start: 3 errors") == []


def test_of_two_fixes_for_one_error_the_one_for_this_command_leads(workspace):
    for program in ("psql", "redis-cli"):
        teach(workspace, program, errors=["connection refused"], commands=[program])
    for program in ("psql", "redis-cli"):
        assert recalled(workspace, "error", "connection refused", command=f"{program} -h db")[0] == program


def test_a_cue_is_another_wording(workspace):
    teach(workspace, "rule", trigger="Rotating keys", cues=["locked out"])
    assert recalled(workspace, "prompt", "half of the team got locked out this morning") == ["rule"]
    assert recalled(workspace, "prompt", "the row is locked, find out by whom") == []


def test_part_of_an_unspaced_title_finds_its_page(workspace):
    teach(workspace, "zh", "先备份再执行。", "修改订单结算流程的时候")
    teach(workspace, "ja", "必ず担当者に連絡する。", "在庫引当ロジックを変更するとき")
    assert recalled(workspace, "prompt", "订单结算") == ["zh"]
    assert recalled(workspace, "prompt", "帮我把订单结算改成异步的") == ["zh"]
    assert recalled(workspace, "prompt", "在庫引当のバグを直して") == ["ja"]
    assert recalled(workspace, "prompt", "帮我修改一下这个文件") == []
    assert recalled(workspace, "prompt", "このファイルを変更してください") == []


def test_a_command_is_found_in_an_unspaced_sentence(workspace):
    teach(workspace, "zh", "用pnpm，不要用yarn。")
    assert recalled(workspace, "command", "yarn build") == ["zh"]


def test_three_at_most_the_most_trusted_first_and_each_once(workspace):
    for number, confidence in enumerate([0.5, 0.9, 0.7, 0.85, 0.3]):
        workspace.write_page(f"p{number}", "Follow the rule.", commands=["helm"], confidence=confidence)
    workspace.index()
    assert recalled(workspace, "command", "helm lint") == ["p1", "p3", "p2"]
    assert recalled(workspace, "command", "helm lint", seen=["p1", "p2", "p3"]) == ["p0"]


def test_of_two_equal_pages_the_recent_one_leads(workspace):
    teach(workspace, "a-old", commands=["helm"], last_seen=str(datetime.date.today() - datetime.timedelta(60)))
    teach(workspace, "b-new", commands=["helm"])
    assert recalled(workspace, "command", "helm lint") == ["b-new", "a-old"]


def test_a_weak_rival_does_not_turn_up_once_the_best_page_is_seen(workspace):
    teach(workspace, "best", commands=["cargo bench"])
    teach(workspace, "weak", "Run cargo bench afterwards.", "Touching the allocator")
    assert recalled(workspace, "command", "cargo bench") == ["best"]
    assert recalled(workspace, "command", "cargo bench", seen=["best"]) == []


def test_a_page_holds_only_where_it_says(workspace):
    teach(workspace, "branch", commands=["helm"], only={"branch": ["release/*"]})
    teach(workspace, "main", commands=["kind"], only={"agent": "main"})
    assert recalled(workspace, "command", "helm lint", branch="release/2") == ["branch"]
    assert recalled(workspace, "command", "helm lint", branch="main") == []
    assert recalled(workspace, "command", "kind up") == ["main"]
    assert recalled(workspace, "command", "kind up", agent="a1") == []


def test_each_part_of_a_large_monorepo_gets_its_own_page(workspace):
    for number in range(40):
        workspace.write(f"apps/a{number}/x", "")
        workspace.write_page(
            f"a{number}", "Ask first.", "Deploying", commands=["npm"], only={"dir": [f"apps/a{number}"]}
        )
    workspace.index()
    assert recalled(workspace, "command", "npm ci", dir="apps/a39/src") == ["a39"]
    assert recalled(workspace, "command", "cd ../a7 && npm ci", dir="apps/a39") == ["a7"]
    assert recalled(workspace, "command", f"cd {workspace.path}/apps/a8 && npm ci") == ["a8"]
    assert recalled(workspace, "command", "npm --prefix apps/a9 ci") == ["a9"]
    assert recalled(workspace, "prompt", "deploy apps/a3 now") == ["a3"]
    assert recalled(workspace, "command", "npm ci") == []


def test_a_deleted_page_is_not_shown_again(workspace):
    teach(workspace, "rule", commands=["helm"])
    (workspace.shelf / "rule.md").unlink()
    assert recalled(workspace, "command", "helm lint") == []


def test_no_cache_means_silence(workspace):
    assert not any(recalled(workspace, kind, "npm") for kind in ("prompt", "command", "file", "error"))


def test_any_query_gets_an_answer(workspace):
    teach(workspace, "rule", "Use pnpm, not npm.", "Running tests", errors=["no such file"], only={"dir": ["src"]})

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(ANY_TEXT)
    def ask(text):
        for kind in ("prompt", "command", "file", "error"):
            assert recalled(workspace, kind, text, command=text, dir="src") in ([], ["rule"])

    ask()


def test_the_hooks_deliver_a_page_once(workspace):
    teach(workspace, "rule", "Pin the chart version.", commands=["helm"])
    teach(workspace, "fix", "Start the database first.", errors=["connection refused"], confidence=0.5)
    session = workspace.session()
    assert "Pin the chart version." in session.about_to_run("helm lint").context
    assert not session.about_to_run("helm lint").context
    assert "Start the database first." in session.ran("./check", 1, "psql: connection refused").context
