import datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support.workspace import candidate

from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page_reader import parse_page, read_page
from superlearn.pages.page_writer import render

CLEAN = """---
confidence: 0.7
evidence: 2
last_seen: 2026-03-19
tags:
  - tooling
  - café
---
## Trigger
Installing packages.

## Action
Use pnpm, not npm.

## Why
One lock file.

## Evidence
- 2026-03-02 correction 3fa9c1d27c01be55 "no, use pnpm here"
- 2026-03-19 correction 81b07e44d2a6f310 "pnpm again"
"""
BY_HAND = """---
# agreed in March
confidence: 0.7  # we are fairly sure
evidence: 2
last_seen: 2026-03-19
tags: [tooling]
owner: 'platform'
on: 0123
---
# Packages

## Action
Use pnpm, not npm. <!-- ask first -->

## Anti-patterns
Running `npm ci`.

## Evidence
- said in review
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.rstrip().encode(),
        CLEAN.replace("\n", "\n\n").encode(),
        CLEAN.replace("\n", "  \n").encode(),
        ("\n\n" + CLEAN).encode(),
        *(
            CLEAN.replace(*change).encode()
            for change in [
                ("## Action", "## ACTION:"),
                ("## ", "### "),
                ("## Action", "**Action**"),
                ("confidence", "Confidence"),
                ("last_seen", "Last seen"),
                ("0.7", "0,7"),
                ("0.7", "70%"),
                ("0.7", '"7/10"'),
                ("\n  - tooling\n  - café", " tooling, café"),
                ("\n  - ", "\n\t- "),
                ("seen: 2026-03-19", "seen: 2026/3/19"),
                ("seen: 2026-03-19", "seen: 19.03.2026"),
                ("seen: 2026-03-19", "seen: March 19th, 2026"),
                ("seen: 2026-03-19", "seen: 2026-03-19T08:00:00Z"),
                ("seen: 2026-03-19", "seen: 3/19/2026"),
                ("## Trigger", "# Packages\n\n## Trigger"),
                ("- 2026", "* 2026"),
            ]
        ),
    ],
)
def test_a_page_as_people_save_it_reads_like_a_clean_one(workspace, saved):
    path = workspace.write("page.md", saved)
    assert read_page(path, "project") == parse_page(CLEAN, path, "project")


def test_without_a_header_the_evidence_decides():
    page = parse_page(CLEAN.split("---\n")[2], Path("page.md"), "project")
    assert (page.confidence, page.evidence_count, page.last_seen) == (0.7, 2, datetime.date(2026, 3, 19))


@pytest.mark.parametrize("text", ["Use pnpm, not npm.", "# Packages\nUse pnpm, not npm.", "# Use pnpm, not npm."])
def test_a_bare_sentence_is_a_stated_rule(text):
    page = parse_page(text, Path("page.md"), "project")
    assert (page.action, page.confidence) == ("Use pnpm, not npm.", 0.9)


def test_words_that_yaml_would_misread_stay_words():
    text = CLEAN.replace("  - tooling\n  - café", "  - no\n  - 1.10\nguard: off\nfiles: [*.py, **/gen/*]")
    page = parse_page(text, Path("page.md"), "project")
    assert (page.tags, page.guard, page.files) == (["no", "1.10"], "off", ["*.py", "**/gen/*"])
    header = yaml.safe_load(render(page).split("---\n")[1])
    assert (header["tags"], header["guard"], header["files"]) == (page.tags, "off", page.files)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("0.7", "plenty"), "confidence 'plenty'"),
        (CLEAN.replace("tags:", "tags: [a"), "not valid YAML at line"),
        (CLEAN.replace("tags:", "status: asleep\ntags:"), "status"),
        (CLEAN.replace("seen: 2026-03-19", "seen: 03/04/2026"), "last_seen"),
        (CLEAN.replace("Use pnpm, not npm.", ""), "no Action"),
        (CLEAN.replace("\n---\n", "\n"), "never closed"),
        (CLEAN + "<<<<<<< HEAD\n", "git conflict"),
        ("---\na: " + "[" * 10_000 + "\n---\nx", "nest"),
        ("---\na: &a [x]\nb: [" + "*a, " * 50 + "]\n---\nx", "aliases"),
        ("x" * (2 << 20), "over the limit"),
    ],
    ids=range(10),
)
def test_a_broken_page_is_named_with_its_cause(workspace, text, cause):
    with pytest.raises(SuperlearnError, match=rf"page\.md: .*{cause}"):
        read_page(workspace.write("page.md", text), "project")


def test_a_merge_keeps_all_that_a_person_wrote(workspace):
    path = workspace.write(workspace.shelf / "packages.md", BY_HAND)
    workspace.admit(candidate("Use pnpm, not npm.", ref="ab" * 8))
    text, page = path.read_text(), workspace.pages()["packages"]
    kept = (
        "# agreed in March",
        "# we are fairly sure",
        "owner: 'platform'",
        "on: 0123",
        "# Packages",
        "- said in review",
    )
    assert all(part in text for part in (*kept, "npm. <!-- ask first -->", "## Anti-patterns\nRunning `npm ci`."))
    assert [item.kind for item in page.evidence] == ["note", "manual", "correction"]
    assert (page.confidence, page.evidence_count) == (0.85, 3)


def test_a_confidence_lowered_by_hand_stands(workspace):
    (verdict,) = workspace.admit(candidate("Use pnpm, not npm.", "rule"))
    path = workspace.pages()[verdict.topic].path
    path.write_text(path.read_text().replace("confidence: 0.9", "confidence: 0.5"))
    workspace.admit(candidate("Use pnpm, not npm."))
    assert workspace.pages()[verdict.topic].confidence == 0.7


STRUCTURE = [
    "## Evidence",
    "# x",
    "---",
    "```",
    "~~~",
    "<!--",
    "-->",
    "\\",
    "\\#",
    "<<<<<<< a",
    "**Why**",
    "é",
    ": ",
    "\n",
]
awkward = st.lists(st.sampled_from(STRUCTURE), min_size=1, max_size=8).map("".join).map(str.strip).filter(bool)


@given(awkward, awkward)
def test_text_stays_text(action, item):
    page = parse_page(CLEAN, Path("page.md"), "project").with_(
        action=action, why=action, errors=[item], commands=[item]
    )
    text = render(page)
    assert parse_page(text, page.path, "project") == page
    assert render(page, page, text) == text


def test_a_fence_that_is_never_closed_hides_no_section():
    assert len(parse_page(CLEAN.replace("One lock file.", "```sh"), Path("page.md"), "project").evidence) == 2


def test_a_code_block_among_the_evidence_hides_no_section_after_a_merge():
    text = CLEAN + "```\nnpm ci\n```\n\n## Anti-patterns\n```\nnpm i\n```\n"
    page = parse_page(text, Path("page.md"), "project")
    merged = render(page.with_(confidence=0.85), page, text)
    assert parse_page(merged, page.path, "project").extra_sections == page.extra_sections != {}
    assert "npm ci" in merged
