"""The areas of work that a lesson's words point to."""

from typing import NamedTuple

from superlearn.wording.terms import terms


class Subject(NamedTuple):
    tag: str
    domain: str
    situation: str
    words: frozenset[str]


# The more specific come first, because the first of two equal matches wins.
_ROWS = """
secrets | security | Handling secrets or credentials | secret credential password .env apikey
packages | tooling | Installing packages or running package scripts | npm pnpm yarn bun npx pip uv poetry pipenv conda
commits | git | Making a commit | commit amend
pull-requests | git | Opening or merging a pull request | pr prs squash
git | git | Working with git | git push rebase branch merge stash worktree
testing | testing | Writing or running tests | test pytest jest vitest unittest mock fixture e2e playwright coverage
migrations | architecture | Changing the database schema | migration migrate alembic
database | architecture | Working with the database | database sql postgres mysql sqlite
deployment | workflow | Deploying or releasing | deploy deployment release production staging publish
linting | code-style | Linting or formatting code | lint linter format ruff eslint prettier biome mypy typecheck clippy
containers | tooling | Working with containers | docker podman container kubectl kubernetes
style | code-style | Writing code | comment indent tabs spaces semicolon camelcase snake_case docstring
imports | code-style | Writing imports or exports | import
docs | workflow | Writing documentation | documentation docs readme readme.md changelog changelog.md
auth | security | Working on authentication | auth authentication jwt oauth login
debugging | debugging | Debugging or logging | debug debugger logger console.log traceback
performance | performance | Working on performance | performance latency benchmark profiler
dependencies | tooling | Changing dependencies | dependency lockfile venv
build | tooling | Building the project | build compile webpack vite cmake gradle maven makefile
server | tooling | Starting or calling a server | port server localhost
api | architecture | Working on the API | api endpoint
replies | workflow | Replying to the user | reply explanation
"""
SUBJECTS = tuple(
    Subject(tag, domain, situation, terms(words))
    for tag, domain, situation, words in (row.split(" | ") for row in _ROWS.strip().splitlines())
)
ANY_TASK = "Any task."
STOCK_TRIGGERS = frozenset([ANY_TASK, *(f"{subject.situation}." for subject in SUBJECTS)])


def situation(text: str) -> str:
    """The one subject that `text` is about, as a trigger. Naming one of many would narrow the rule, so that is ""."""
    words = terms(text)
    support = [len(found.words & words) for found in subjects(text)]
    return f"{subjects(text)[0].situation}." if support and support.count(support[0]) <= 2 else ""


def subjects(text: str) -> list[Subject]:
    """Those that `text` mentions, the best supported first."""
    words = terms(text)
    return sorted((found for found in SUBJECTS if found.words & words), key=lambda found: -len(found.words & words))
