import datetime
import random
from pathlib import Path

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.odd_text import ANY_TEXT

from superlearn.compiler.cache_writer import cache_bytes
from superlearn.compiler.cards import card_fields
from superlearn.compiler.recall.entries import entries
from superlearn.compiler.recall.patterns import parse
from superlearn.compiler.recall.subjects import thesaurus
from superlearn.live.base.cache import Cache
from superlearn.live.base.terms import terms
from superlearn.live.recall import Query, recall
from superlearn.pages.page import Page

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


def compiled(project, pages):
    cards = {f"card:{number}": card_fields(each, TODAY, [each.topic]) for number, each in enumerate(pages)}
    project.make("local")
    header = {"token": project.token(), "worktree": project.store.worktree}
    Path(project.store.cache).write_bytes(cache_bytes(header, cards | entries(project, pages)))
    return Cache(project.store)


def wrong_answers(cache, topics):
    found = {case[1]: [match.card.topic for match in recall(cache, Query(*case[:2]), set())] for case in CASES}
    return {
        text: found[text] for _, text, wanted in CASES if found[text] != [each for each in wanted if each in topics]
    }


@pytest.mark.parametrize("others", [0, 3000])
def test_plain_sentences_are_enough_among_few_pages_and_thousands(workspace, others):
    cache = compiled(workspace.project, [*other_pages(others), *PAGES])
    assert wrong_answers(cache, [each.topic for each in PAGES]) == {}


@pytest.mark.parametrize("start", [0, 5, 9])
def test_five_pages_do_not_make_everyday_words_look_rare(workspace, start):
    pages = PAGES[start : start + 5]
    assert wrong_answers(compiled(workspace.project, pages), [each.topic for each in pages]) == {}


def test_no_entry_grows_with_the_number_of_pages(workspace):
    shared = {"commands": ["npm"], "files": ["src/**"], "errors": ["no such file"], "cues": ["the usual"]}
    pages = [each.with_(**shared) for each in other_pages(600)]
    found = entries(workspace.project, pages)
    assert all(name.startswith("recall:") for name in found)
    assert max(len(orjson.dumps(value)) for value in found.values()) < 2000


def test_of_two_equal_pages_the_one_from_this_branch_leads(workspace):
    cache = compiled(workspace.project, [page(name, "", "Ask first.", commands=["helm"]) for name in ("one", "two")])
    for branch in ("one", "two"):
        assert recall(cache, Query("command", "helm lint", branch=branch), set())[0].card.topic == branch


def test_the_projects_own_name_says_nothing(workspace):
    named = type(workspace).create(workspace.path.with_name("zephyr"))
    pages, query = [page("rule", "Packaging zephyr", "Sign it.")], Query("prompt", "zephyr feels odd")
    assert recall(compiled(workspace.project, pages), query, set())
    assert not recall(compiled(named.project, pages), query, set())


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
    assert all(parse(text) for subject in thesaurus().subjects.values() for text in subject.commands)


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(ANY_TEXT, ANY_TEXT, st.booleans())
def test_any_page_compiles(workspace, text, other, has_header):
    header = {name: [other] for name in ("commands", "files", "errors", "cues", "tags") if has_header}
    found = entries(workspace.project, [page("anchovy", text, other, **header)])
    assert "recall:word anchovy" in orjson.loads(orjson.dumps(found))
