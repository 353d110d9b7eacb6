"""Choices that exclude each other, and numbers that are a setting's value."""

import re
from typing import NamedTuple

from superlearn.wording.terms import terms


class Family(NamedTuple):
    members: frozenset[str]
    implied: frozenset[str]  # what naming a member already says
    exclusive: bool  # False where a project may well use two


def _family(members: str, implied: str = "", *, exclusive: bool = True) -> Family:
    return Family(terms(members), terms(implied), exclusive)


_PACKAGES = "install dependency manager management manage"
FAMILIES = (
    _family("npm pnpm yarn bun", f"{_PACKAGES} javascript node"),
    _family("pip uv poetry pipenv conda pdm", f"{_PACKAGES} python"),
    _family("tabs spaces", "indent code"),
    _family("jest vitest mocha jasmine", "test runner framework"),
    _family("pytest unittest nose", "test runner framework python"),
    _family("playwright cypress selenium puppeteer", "e2e test browser"),
    _family("camelcase snakecase kebabcase pascalcase", "name"),
    _family("english chinese japanese portuguese spanish french german russian korean", "language"),
    _family("single double", "string"),
    _family("absolute relative"),
    _family("lowercase uppercase"),
    _family("enable disable"),
    _family("lf crlf", "line ending"),
    _family("maven gradle", "build"),
    _family("docker podman", "container"),
    _family("webpack vite rollup parcel", "bundle bundler", exclusive=False),
    _family("black ruff yapf autopep8 flake8 pylint", "python code", exclusive=False),
    _family("prettier biome dprint", "format code", exclusive=False),
    _family("mypy pyright", "typecheck", exclusive=False),
    _family("postgres mysql sqlite mariadb mongodb", "database", exclusive=False),
    _family("rebase merge squash", exclusive=False),
    _family("main master develop trunk", exclusive=False),
    _family("brief detailed verbose", exclusive=False),
)
FAMILY_OF = {member: family for family in FAMILIES for member in family.members}

_NUMBER = re.compile(r"v?\d[\d.]*(?:%|x|ms|s|m|h|px|[kmg]b)?")
_MEASURES = terms("""
    port version timeout limit length width space indent character column line coverage retry round worker thread second
    minute hour day max maximum minimum least most size approval reviewer node python java jdk ruby php rust postgres
""")


def are_values_of_one_setting(first: str, second: str, rest: frozenset[str]) -> bool:
    """Port 3000 and port 3001 exclude each other. Migration 41 and migration 42 are two things."""
    return bool(_NUMBER.fullmatch(first) and _NUMBER.fullmatch(second) and rest & _MEASURES)


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))
