from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superlearn.pages.page import Lesson, Only
from superlearn.wording.neighbours import Neighbours
from superlearn.wording.relation import relate


def read_pairs():
    for line in Path(__file__).with_name("wording_pairs.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            expected = line.strip("[]")
        elif line and not line.startswith("#"):
            yield *line.split(" | "), expected


PAIRS = list(read_pairs())


@pytest.mark.parametrize(("old", "new", "expected"), PAIRS)
def test_pairs(old, new, expected):
    assert relate(Lesson(action=new), Lesson(action=old)) == expected


def test_no_pair_is_the_same_one_way_and_opposed_the_other():
    backwards = [(relate(Lesson(action=old), Lesson(action=new)), expected, old, new) for old, new, expected in PAIRS]
    assert [row for row in backwards if "same" in row[:2] and {"reverses", "conflicts"} & set(row[:2])] == []


@pytest.mark.parametrize(
    ("old_dir", "new_dir", "action", "expected"),
    [
        ("web", "api", "Use pnpm, not npm.", "unrelated"),
        ("web", "api", "Use npm.", "unrelated"),
        ("", "api", "Use pnpm, not npm.", "unrelated"),
        ("web", "", "Use npm.", "unrelated"),
        ("", "web", "Use npm.", "same"),
        ("web/", "./web", "Use pnpm, not npm.", "reverses"),
    ],
)
def test_rules_for_different_folders_do_not_meet(old_dir, new_dir, action, expected):
    old, new = Lesson(action="Use npm.", only=Only(dir=old_dir)), Lesson(action=action, only=Only(dir=new_dir))
    assert relate(new, old) == expected


def test_a_subject_outside_the_action_keeps_lessons_apart():
    snapshots = Lesson(action="Regenerate it.", trigger="A snapshot is out of date")
    assert relate(Lesson(action="Regenerate it.", trigger="The lock file has conflicts"), snapshots) == "unrelated"
    assert (
        relate(Lesson(action="Use tabs.", files=["*.go"]), Lesson(action="Use spaces.", files=["*.py"])) == "unrelated"
    )


def test_a_reversal_in_another_situation_is_not_plain():
    old = Lesson(action="Use tabs.", trigger="Editing a Makefile")
    assert relate(Lesson(action="Use spaces.", trigger="Writing YAML"), old) == "conflicts"


WORDS = [
    "use",
    "not",
    "never",
    "`",
    ",",
    ".",
    "or",
    "and",
    "npm",
    "pnpm",
    "if",
    "for",
    "without",
    "不要",
    "-",
    "3",
    "\n",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(*[st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)] * 2)
def test_any_text_is_the_same_as_itself_and_comparable(first, second):
    assert relate(Lesson(action=first), Lesson(action=first)) == "same"
    assert relate(Lesson(action=first), Lesson(action=second)) in ("same", "reverses", "conflicts", "unrelated")


def test_every_related_rule_is_among_the_neighbours():
    crowd = Neighbours()
    for number in range(500):
        crowd.add(f"other-{number}", Lesson(action=f"Run npm test-{number} before you commit to main."))
    missed = []
    for old, new, _ in (pair for pair in PAIRS if pair[2] != "unrelated"):
        crowd.add("old", Lesson(action=old))
        missed += [] if "old" in crowd.near(Lesson(action=new)) else [(old, new)]
    assert missed == []


def test_neighbours_are_few_best_first_and_replaced_by_key():
    neighbours = Neighbours()
    for key, action in {"a": "Pin the pnpm version in CI.", "b": "Use pnpm.", "c": "Sort imports."}.items():
        neighbours.add(key, Lesson(action=action))
    assert neighbours.near(Lesson(action="always pnpm")) == ["b", "a"]
    assert neighbours.near(Lesson(action="always pnpm"), limit=1) == ["b"]
    neighbours.add("b", Lesson(action="Sign commits."))
    assert neighbours.near(Lesson(action="always pnpm")) == ["a"]
