import subprocess
import sys

import pytest

from superlearn.summarizer.explanation import explain
from superlearn.summarizer.offline.clause import clauses
from superlearn.summarizer.offline.features import features
from superlearn.summarizer.offline.grammar import load_language
from superlearn.summarizer.offline.scorer import score


def described(sentence):
    return features(next(clauses(sentence, load_language("english"))), recording=False)


def saved(prompt):
    return [(learning.action, learning.confidence) for learning in explain(prompt).learnings]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("don't edit src/a.py", "do not edit lib/deep/b.rs"),
        ("use pnpm with --frozen", "use poetry with -q"),
        ("avoid `zork()` in fooBar", "avoid `frob 1` in some_name"),
    ],
)
def test_names_and_contractions_make_no_difference(one, other):
    assert described(one) == described(other)


@pytest.mark.parametrize(
    ("rule", "task"),
    [
        ("don't leave stale comments in modules", "don't leave the dialog open after saving"),
        ("we should keep handlers free of business logic", "we should keep the sidebar open"),
        ("use fixtures for shared setup", "use the second screenshot for the banner"),
    ],
)
def test_the_same_shape_scores_higher_as_a_rule_than_as_a_task(rule, task):
    assert score(described(rule)) > 0 > score(described(task))


def test_the_scorer_vetoes_a_cue_that_describes_the_product():
    assert saved("always show the spinner on the checkout page") == []


def test_a_rule_with_no_shape_keeps_the_words_of_the_user():
    sentence = "our team writes all commit messages in lowercase, never with emojis"
    assert saved(f"btw {sentence}") == [(f"O{sentence[1:]}.", 0.5)]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("no console.log in src", "No console.log in src."),
        ("don't edit the files in gen/", "Don't edit the files in gen/."),
    ],
)
def test_a_plain_correction_is_saved(prompt, expected):
    assert saved(prompt) == [(expected, 0.5)]


def test_wording_an_instruction_compiles_no_shapes_and_loads_no_weights():
    script = (
        "from superlearn.summarizer.offline import grammar, instruction, scorer\n"
        "instruction('please remember that we deploy on Mondays')\n"
        "print(grammar.load_language.cache_info().currsize, scorer._weights.cache_info().currsize,"
        " 'shapes' in vars(grammar.load_language('english')))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1", "0", "False"]


@pytest.mark.parametrize("prompt", ["Use Result types instead of exceptions", "Tests must not depend on each other"])
def test_a_near_miss_stays_tentative(prompt):
    assert saved(prompt) == [(f"{prompt}.", 0.3)]


def test_an_order_that_follows_a_task_is_one_of_its_terms_unless_it_says_more():
    assert saved("Don't add new dependencies.") == [("Don't add new dependencies.", 0.5)]
    assert saved("Refactor the cache. Don't add new dependencies.") == [("Don't add new dependencies.", 0.3)]
    assert saved("Refactor the cache. Never add new dependencies.") == [("Never add new dependencies.", 0.9)]


def test_a_marker_covers_only_its_own_clause():
    assert saved("Fix the sorting, and from now on use tabs") == [("Use tabs.", 0.9)]
