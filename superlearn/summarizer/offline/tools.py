"""Names of developer tools, which are the same in every language."""

import re

from superlearn.summarizer.offline.grammar import words

# Tools that do one job, so that naming one rules out the others.
RIVALS = tuple(
    frozenset(family.split())
    for family in (
        "npm pnpm yarn bun",
        "npx pnpx bunx",
        "pip pip3 uv poetry pipenv conda mamba pdm pipx pixi",
        "python python3 uv",
        "pytest unittest nose",
        "jest vitest mocha",
        "playwright cypress selenium puppeteer",
        "black ruff yapf autopep8",
        "flake8 pylint ruff",
        "mypy pyright",
        "eslint biome oxlint",
        "prettier biome",
        "webpack vite rollup esbuild parcel",
        "node deno bun tsx ts-node",
        "docker podman nerdctl",
        "grep rg ripgrep ag",
        "find fd",
        "curl wget",
        "make just",
        "mvn maven gradle gradlew mvnw",
        "terraform tofu opentofu",
        "git jj",
        "bash zsh fish powershell pwsh",
        "nvm fnm mise asdf volta",
    )
)
_EVERYDAY_WORDS = {"make", "just", "find", "black", "node", "nose", "fish", "parcel", "git"}
TOOL = words(
    *sorted(frozenset().union(*RIVALS) - _EVERYDAY_WORDS),
    "gh|glab|jq|sed|awk|sudo|brew|homebrew|apt|nix|cargo|clippy|rustfmt|nextest|gofmt|golangci-lint|dotnet|composer",
    "tsc|tox|nox|hatch|uvx|isort|rspec|rubocop|bundler|xunit|nunit|mstest|junit|cmake|bazel|kubectl|helm|wsl|tmux",
    "makefile|justfile|venv|virtualenv|pre-commit|husky|turbo|lodash|axios|jquery|moment|dayjs|date-fns|zod|pydantic",
    "httpx|pathlib|loguru|structlog|pandas|polars|prisma|drizzle|sqlalchemy|alembic|tailwind|shadcn|redux|zustand",
    "typescript|xcodebuild|psql|mcp|lsp|git (?:rm|mv|add|push|pull|switch|checkout|rese",
    "|restore|commit|merge|grep|lfs)|(?:make|just) (?:test|build|lint|check)",
)


def names(text: str) -> list[str]:
    """The words of a command or a sentence as tool names, in order: `./gradlew` gives `gradlew`."""
    return re.findall(r"(?<![a-z0-9_.-])[a-z][a-z0-9_-]*(?![a-z0-9_/-]|\.[a-z])", text.lower())


def rivals_of(name: str) -> frozenset[str]:
    return frozenset().union(*(family for family in RIVALS if name in family)) - {name}
