import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workspace import candidate

from superlearn.memory.describe import objection, sharpen
from superlearn.pages.page import DOMAINS, TYPES
from superlearn.wording.naming import topic_name


@pytest.mark.parametrize(
    ("said", "action", "trigger", "kind", "domain"),
    [
        (
            "no, use pnpm here",
            "Use pnpm here.",
            "Installing packages or running package scripts.",
            "preference",
            "tooling",
        ),
        ("run ruff before you commit", "Run ruff before you commit.", "Before you commit.", "workflow", "git"),
        ("When CI is red, stop.", "When CI is red, stop.", "When CI is red.", "preference", "workflow"),
        ("Test once, not after every edit.", None, "Writing or running tests.", "preference", "testing"),
        ("The billing repo is at ~/code/billing", None, "Any task.", "context", "domain"),
        ("We decided on postgres.", None, "Working with the database.", "decision", "architecture"),
        ("The runbook: https://example.com/run", None, "Any task.", "reference", "workflow"),
        ("I always use zod for forms in the shop.", None, "Any task.", "preference", "workflow"),
        ("Never edit gen/api.ts", None, "Working with gen/api.ts.", "preference", "workflow"),
        ("pytest hangs without -p no:cov", None, "Writing or running tests.", "pitfall", "testing"),
        ("提交前必须运行", None, "Any task.", "preference", "workflow"),
    ],
)
def test_sharpen_fills_in_from_the_words(said, action, trigger, kind, domain):
    sharp = sharpen(candidate(said))
    assert (sharp.action, sharp.trigger, sharp.type, sharp.domain) == (action or said, trigger, kind, domain)
    assert sharp.why == ""


def test_sharpen_keeps_what_is_given():
    given_fields = {"trigger": "On Fridays", "type": "ritual", "domain": "git", "tags": ["one"], "why": "Calm."}
    assert sharpen(candidate("Use pnpm.", **given_fields)).model_dump(include=set(given_fields)) == given_fields


def test_a_fix_is_triggered_by_its_error():
    sharp = sharpen(candidate("Run `make deps` first.", "fix", errors=["cannot find -lssl"]))
    assert (sharp.trigger, sharp.type) == ('An error says "cannot find -lssl".', "pitfall")


@given(st.text(max_size=80))
def test_any_text_is_described_in_full(text):
    sharp = sharpen(candidate(text))
    assert sharp.type in TYPES and sharp.domain in DOMAINS and 2 <= len(sharp.tags) <= 4
    assert sharp.trigger and "\n" not in sharp.trigger


@pytest.mark.parametrize(
    ("action", "name"),
    [
        ("Always use pnpm in this repo, never yarn.", "use-pnpm-never-yarn"),
        ("Don't edit src/schema.ts, because it is generated.", "never-edit-src-schema-ts"),
        ("Never use git add -A.", "never-use-git-add-a"),
        ("Index", "index-rule"),
        ("pending doc updates", "pending-doc-updates-rule"),
        ("NUL", "nul-rule"),
        ("../../etc/passwd", "etc-passwd"),
        ("提交前运行测试。", "提交前运行测试"),
        ("Всегда пиши тесты", "всегда-пиши-тесты"),
        ("हमेशा परीक्षण चलाएँ", "हमेशा-परीक्षण-चलाएँ"),
    ],
)
def test_topic_names(action, name):
    assert topic_name(action) == name


@given(st.text(max_size=300))
def test_a_topic_is_always_a_safe_file_name(text):
    name = topic_name(text)
    assert name and len(name.encode()) <= 200 and not re.search(r'[\s<>:"/\\|?*.\0]|^-|-$', name)


@pytest.mark.parametrize(
    ("action", "kind", "reason"),
    [
        ("Don't do that again.", "rule", "too vague to follow"),
        ("Be more careful.", "correction", "too vague to follow"),
        ("Use the other one.", "correction", "too vague to follow"),
        ("Skip the tests just this once.", "correction", "a one-off"),
        ("Use the stub for now.", "rule", "a one-off"),
        ("Write clean, readable code.", "signal", "generic programming knowledge"),
        ("This project uses TypeScript.", "observed", "obvious from the code"),
        ("Use meaningful variable names.", "rule", ""),
        ("This project uses pnpm.", "correction", ""),
        ("Never skip the tests, not even just this once.", "rule", ""),
        ("Never use any.", "correction", ""),
        ("Use make.", "correction", ""),
        ("Use Go.", "correction", ""),
        ("Don't commit.", "correction", ""),
        ("不要写注释", "correction", ""),
    ],
)
def test_objections(action, kind, reason):
    assert objection(candidate(action, kind)) == reason
