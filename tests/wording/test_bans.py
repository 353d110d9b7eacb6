import pytest

from superlearn.wording.bans import named, plain_ban, recommended


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("Always use uv, never pip.", {"commands": ["pip"]}),
        ("Always use pnpm in this repo, never yarn.", {"commands": ["yarn"]}),
        ("Use pnpm, not npm.", {"commands": ["npm"]}),
        ("Instead of pip, use uv.", {"commands": ["pip"]}),
        ("Don't use npm, pnpm instead.", {"commands": ["npm"]}),
        ("Don't use npm, pnpm or yarn instead.", {"commands": ["npm"]}),
        ("No npm, pnpm please.", {"commands": ["npm"]}),
        ("Never use npm, yarn or bun.", {"commands": ["npm", "yarn", "bun"]}),
        ("Use ruff instead of black.", {"commands": ["black"]}),
        ("Never run prisma migrate reset.", {"commands": ["prisma migrate reset"]}),
        ("Never run `pytest`.", {"commands": ["pytest"]}),
        ("**Never** run `terraform apply`.", {"commands": ["terraform apply"]}),
        ("Never run `shipit release <version>`.", {"commands": ["shipit release"]}),
        ("Never run git checkout -- on my files.", {"commands": ["git checkout --"]}),
        ("Never use git add -A.", {"commands": ["git add -A"]}),
        ("Never run git add .", {"commands": ["git add ."]}),
        ("Never force push.", {"commands": ["git push --force"]}),
        ("Never push to master, open a PR.", {"commands": ["git push master"]}),
        ("Never commit to main.", {"commands": ["git commit"], "branches": ["main"]}),
        ("Use `uv run pytest`, not `pytest`.", {"commands": ["pytest"]}),
        ("Never edit `src/gen/`.", {"files": ["src/gen/"]}),
        ("Never edit files in src/generated.", {"files": ["src/generated/"]}),
        ("Don't touch anything under the `dist/` folder.", {"files": ["dist/"]}),
        ("Never modify the .env file.", {"files": [".env"]}),
        ("Never read .env", {"read": [".env"]}),
        ("Use the logger instead of console.log.", {"text": ["console.log"]}),
        ("以后都用pnpm，别用yarn。", {"commands": ["yarn"]}),
        ("npmではなくpnpmを使ってください。", {"commands": ["npm"]}),
        ("Use uv em vez de pip.", {"commands": ["pip"]}),
        ("Usa pnpm, no npm.", {"commands": ["npm"]}),
        ("Используй pnpm, а не npm.", {"commands": ["npm"]}),
    ],
)
def test_a_plain_ban_is_read(rule, expected):
    assert {key: items for key, items in plain_ban(rule)._asdict().items() if items} == expected


@pytest.mark.parametrize(
    "rule",
    [
        "Use pnpm.",
        "Never commit unless I ask.",
        "Never use git checkout to switch branches.",
        "Never use yarn. Except in the docs site.",
        "If the cache is warm, don't run `make clean`.",
        "For the docs site, use yarn, not pnpm.",
        "The build is still running, so don't run `make clean`.",
        "Don't push to main, we only allow that for releases.",
        "Never push without running the tests.",
        "Don't use yarn this time.",
        "Don't forget to run `pnpm lint`.",
        "Don't just run `pytest`, read its output.",
        "The hook does not run `eslint`.",
        "Why not use yarn?",
        "no use pnpm",
        "Don't make things up.",
        "Never use black as a background.",
        "Use `interface`, not `type`.",
        "Never commit secrets.",
        "Never edit migrations in db/.",
        "Never edit files in place.",
        "Never edit files in gen/ without asking.",
        "Don't change input/output formats.",
        "Use `git switch`, not git.",
        "Never use npm, but npm ci is fine.",
        "Never edit src/, src/app/ is fine.",
    ],
)
def test_in_doubt_there_is_no_ban(rule):
    assert plain_ban(rule) is None


def test_what_a_rule_recommends():
    assert recommended("Use `uv run pytest`, not `pytest`.") == ["uv run pytest"]
    assert recommended("No npm, pnpm please.") == ["pnpm"]
    assert recommended("Never use npm, yarn or bun.") == []


def test_what_a_text_names():
    found = named("Run `make test` before you go and edit docs/*.md, and never use git add -A on `src/gen`.")
    assert found.commands == [("make test", False), ("git add -A", True)]
    assert found.paths == [("docs/*.md", False), ("src/gen", True)]
