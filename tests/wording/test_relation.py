from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superlearn.memory.relation import relate
from superlearn.pages.page import Lesson, Only
from superlearn.wording.neighbours import Neighbours


def read_pairs(name):
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            expected = line.strip("[]")
        elif line and not line.startswith("#"):
            yield *line.split(" | "), expected


def judged(old, new):
    return relate(Lesson(action=new), Lesson(action=old))


PAIRS = [*read_pairs("rule_pairs.txt"), *read_pairs("wording_pairs.txt")]


def test_no_error_merges_retires_or_lowers_a_page():
    """A miss leaves two pages, or asks about a conflict."""
    errors = [(judged(old, new), expected, old, new) for old, new, expected in PAIRS]
    misses = (("conflicts", "reverses"), *(("unrelated", label) for label in ("same", "reverses", "conflicts")))
    assert [row for row in errors if row[0] != row[1] and row[:2] not in misses] == []


@pytest.mark.parametrize(("name", "floor"), [("rule_pairs.txt", 85), ("wording_pairs.txt", 175)])
def test_the_plain_pairs_are_decided(name, floor):
    assert sum(judged(old, new) == expected for old, new, expected in read_pairs(name)) >= floor


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Use pnpm, not npm.", "Use npm, not pnpm.", "reverses"),
        ("Always use eslint.", "Always use biome.", "conflicts"),
        ("The importer is old and slow. Rewrite.", "The exporter is fine. NO rewrite.", "unrelated"),
        ("Importer: rewrite.", "Exporter: NO rewrite.", "unrelated"),
    ],
)
def test_pairs(old, new, expected):
    assert judged(old, new) == expected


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
    for old, new, _ in (pair for pair in PAIRS if judged(*pair[:2]) != "unrelated"):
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
