import pytest

from superlearn.live.shell import programs
from superlearn.live.shell.lines import commands


@pytest.mark.parametrize(
    ("line", "program"),
    [
        ("uv run --extra dev pytest -x", "pytest"),
        ("uv run --never-heard-of it pytest", "pytest"),
        ("uv run --with pytest python x.py", "python"),
        ("uv pip install rich", "uv"),
        ("hatch run pytest", "pytest"),
        ("mise exec node@20 -- pytest", "pytest"),
        ("python3.12 -m pip install rich", "pip"),
        ("npx -y frobnicate@2 all", "frobnicate"),
        ("pnpm --filter web exec frobnicate", "frobnicate"),
        ("pnpm prisma migrate reset", "prisma"),
        ("pnpm build", "pnpm"),
        ("pnpm add jest", "pnpm"),
        ("docker compose -f dev.yml exec -T -u root web bundle exec rspec", "rspec"),
        ("docker exec -it db sh -c 'cd /x && psql'", "psql"),
        ("kubectl exec -n prod api -- psql", "psql"),
        ("some-vault exec prod -- terraform apply", "terraform"),
        ("chronic pytest", "pytest"),
        ("git checkout -- pytest", "git"),
        ("cargo run -- pytest", "cargo"),
        ("brew install yarn", "brew"),
    ],
)
def test_what_a_command_really_starts(line, program):
    assert commands(line)[-1].invocation.program == program


def test_one_table_knows_the_rivals():
    pairs = [("npm", "pnpm"), ("eslint", "biome"), ("npm", "cargo"), ("npm", "npm")]
    assert [programs.relation(*pair) for pair in pairs] == ["exclusive", "alternative", None, None]
