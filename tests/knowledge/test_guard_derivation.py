from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.workspace import candidate

from superlearn.compiler.guards.derive import with_guard
from superlearn.pages.page import Avoid

_, *LINES = Path(__file__).with_name("guard_rules.txt").read_text(encoding="utf-8").splitlines()


def derived(action, kind="correction", quote="", **fields):
    proposed = candidate(action, kind, **fields)
    proposed.evidence = proposed.evidence.model_copy(update={"quote": quote or action})
    result = with_guard(proposed)
    return " | ".join(f"{key}: {', '.join(items)}" for key, items in (*result.avoid, *result.only) if items)


@pytest.mark.parametrize("line", LINES)
def test_the_words_of_a_rule_give_its_guard(line):
    rule, _, expected = line.partition(" =>")
    assert derived(rule) == expected.strip()


@pytest.mark.parametrize(
    ("said", "action", "ran", "expected"),
    [
        ("no, use uv", "Use uv.", "cd api && pip install requests", "commands: pip install"),
        ("no, use uv", "Use uv.", "python3 -m pip install requests | tail", "commands: pip install"),
        ("no, we use pnpm here", "Use pnpm.", "npm i left-pad", "commands: npm install"),
        ("use `uv run pytest`", "Use `uv run pytest`.", "pytest -x", "commands: pytest"),
        ("don't use frob", "Don't use frob.", "frob --all", "commands: frob"),
        ("never do that again", "Keep local changes.", "git reset --hard HEAD", "commands: git reset --hard"),
        ("don't ever read that file", "Never read that file.", "cat ./secrets.yaml", "read: secrets.yaml"),
        ("don't start the dev server", "Don't start the dev server.", "npm run dev &", "commands: npm run dev"),
        ("don't start the dev server", "Don't start the dev server.", "git switch dev", ""),
        ("don't ever read that file", "Never read that file.", "diff a.yaml b.yaml", ""),
        ("no, use uv", "Use uv.", "git status", ""),
        ("no, use uv", "Use uv.", "uv pip install requests", ""),
        ("no, use uv", "Use uv.", "python script.py", ""),
        ("no, use `pytest -x`", "Use `pytest -x`.", "pytest", ""),
        ("use yarn for the docs", "Use yarn for the docs.", "npm install", ""),
        ("use uv if it is installed", "Use uv.", "pip install requests", ""),
    ],
)
def test_the_corrected_call_names_what_the_words_leave_out(said, action, ran, expected):
    assert derived(action, quote=said, corrected_tool="Bash", corrected_target=ran) == expected


def test_that_file_is_the_one_that_was_being_edited():
    assert derived("Never edit that file.", corrected_tool="Edit", corrected_target="a/b.ts") == "files: /a/b.ts"


def test_a_quote_with_two_rules_guards_only_this_one():
    quote = "Use pnpm, never yarn. And write short commit messages."
    assert derived("Use pnpm.", quote=quote) == "commands: yarn"
    assert derived("Write short commit messages.", quote=quote) == ""


def test_only_the_users_words_give_a_guard():
    assert derived("Use pnpm, not npm.", "fix") == ""


def test_a_proposed_guard_stays():
    assert derived("Use pnpm, not npm.", avoid=Avoid(commands=["npm ci"])) == "commands: npm ci"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(sorted({word for line in LINES for word in line.split()} | {"``", "` `"})), max_size=9))
def test_any_words_can_be_read(words):
    result = with_guard(candidate(" ".join(words), corrected_tool="Bash", corrected_target=" ".join(words[::-1])))
    assert result.avoid or not (result.only.dir or result.only.branch)
