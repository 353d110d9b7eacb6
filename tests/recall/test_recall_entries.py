import datetime
import random
from pathlib import Path

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.odd_text import ANY_TEXT
from support.recalling import recalled
from support.workspace import candidate

from superlearn.compiler.cache_writer import whole_cache
from superlearn.compiler.rebuild import Build
from superlearn.compiler.vocabulary import subjects
from superlearn.live.base.terms import terms
from superlearn.live.guard.commands import parts_of
from superlearn.pages.page import Page
from superlearn.pages.state import open_state

TODAY = datetime.date(2026, 3, 9)
LINES = Path(__file__).with_name("recall_cases.txt").read_text(encoding="utf-8").splitlines()[1:]
CASES = [(*line.partition(" =>")[0].split(" ", 1), line.partition(" =>")[2].split()) for line in LINES if "=>" in line]


def page(topic, trigger, action, **fields):
    stored = {"shelf": "project", "path": Path(__file__), "confidence": 0.5, "evidence_count": 1, "last_seen": TODAY}
    return Page(topic=topic, trigger=trigger, action=action, **stored, **fields)


PAGES = [page(*line.split(" | ")) for line in LINES if " | " in line]


def other_pages(count):
    """Rules about made-up things, in the everyday words that real rules share."""
    dice = random.Random(1)
    verbs, nouns = ["Adding", "Changing", "Reading", "Testing"], ["file", "module", "request", "table", "job", "error"]
    for number in range(count):
        thing, other = ("".join(dice.choices("bdfgklmnprstv", k=6)) for _ in range(2))
        trigger = f"{dice.choice(verbs)} a {thing} {dice.choice(nouns)}"
        yield page(f"other-{number}", trigger, f"Update the {other} {dice.choice(nouns)} and run its tests first.")


def compiled(workspace, pages):
    project = workspace.project
    with open_state(project) as state:
        build = Build(project, state)
        for each in pages:
            build.add(each.with_(guard="off"))
    header = {"token": project.token(), "worktree": project.store.worktree, "cards": len(pages)}
    Path(project.store.cache).write_bytes(whole_cache(header, build.entries))
    return build.entries.merged()


def wrong_answers(workspace, topics):
    found = {text: recalled(workspace, kind, text) for kind, text, _ in CASES}
    return {
        text: found[text] for _, text, wanted in CASES if found[text] != [each for each in wanted if each in topics]
    }


@pytest.mark.parametrize("others", [0, 3000])
def test_plain_sentences_are_enough_among_few_pages_and_thousands(workspace, others):
    compiled(workspace, [*other_pages(others), *PAGES])
    assert wrong_answers(workspace, [each.topic for each in PAGES]) == {}


@pytest.mark.parametrize("start", [0, 5, 9])
def test_five_pages_do_not_make_everyday_words_look_rare(workspace, start):
    compiled(workspace, pages := PAGES[start : start + 5])
    assert wrong_answers(workspace, [each.topic for each in pages]) == {}


def test_no_recall_entry_grows_with_the_number_of_pages(workspace):
    workspace.write("src/a.py", "")
    shared = {"commands": ["npm"], "files": ["src/**"], "errors": ["no such file"], "cues": ["the usual"]}
    found = compiled(workspace, [each.with_(**shared) for each in other_pages(600)])
    assert max(len(value) for name, value in found.items() if name.startswith("recall:") and value is not True) <= 160


def test_of_two_equal_pages_the_one_from_this_branch_leads(workspace):
    for name in ("one", "two"):
        workspace.admit(candidate(f"Ask {name} first.", topic=name, branch=name, commands=["helm"]))
    assert [recalled(workspace, "command", "helm lint", branch=branch)[0] for branch in ("one", "two")] == [
        "one",
        "two",
    ]


def test_the_projects_own_name_says_nothing(workspace):
    named = type(workspace).create(workspace.path.with_name("zephyr"))
    for each in (workspace, named):
        compiled(each, [page("rule", "Packaging zephyr", "Sign zephyr.", tags=["zephyr"])])
    assert [recalled(each, "prompt", "zephyr feels odd") for each in (workspace, named)] == [["rule"], []]


@pytest.mark.parametrize(
    "forms",
    [
        "migrate migrations migrating",
        "commit committed commits",
        "query queries",
        "serialise serialization",
        "use used",
        "cache Ｃａｃｈｅ",
    ],
)
def test_forms_of_a_word_share_a_term(forms):
    assert len(set(terms(forms))) == 1


def test_every_command_in_the_thesaurus_is_a_pattern():
    assert all(parts_of(text) for subject in subjects() for text in subject.commands)


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(ANY_TEXT, ANY_TEXT, st.booleans())
def test_any_page_compiles(workspace, text, other, has_header):
    header = {name: [other] for name in ("commands", "files", "errors", "cues", "tags") if has_header}
    found = compiled(workspace, [page("anchovy", text, other, **header)])
    assert orjson.loads(orjson.dumps(found)) == found
