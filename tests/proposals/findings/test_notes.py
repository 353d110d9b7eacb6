import pytest

from superlearn.proposals.findings.feedback import false_positives, priorities


@pytest.mark.parametrize(
    "warning",
    [
        "Still flag raw-sql there.",
        "It is safe here, but raw-sql is a real problem.",
        "This does not cover raw-sql.",
        "It is harmless, unlike raw-sql.",
        "`raw_sql` is not a false positive.",
        "- Keep reporting raw-sql",
    ],
)
def test_a_slug_that_a_note_calls_real_is_not_excused(warning):
    excused = false_positives("hooks", f"Don't flag csrf-exempt on webhooks.\n{warning}\n")
    assert "csrf-exempt" in excused and "raw-sql" not in excused


@pytest.mark.parametrize(
    "text",
    [
        "# Known\n\n- `raw-sql`: reports are\n  constant.\n- **float-money**: only shown.\n",
        "## raw-sql\nreports are constant.\n\n## float_money\n\nonly shown.\n",
    ],
)
def test_each_slug_of_a_list_gets_its_own_reason(text):
    excused = false_positives("known", text)
    assert (excused["raw-sql"], excused["float-money"]) == ("reports are constant.", "only shown.")


def test_a_long_name_that_opens_no_entry_is_read_past():
    assert false_positives("raw-sql", "a_" * 200 + "b is fine")["raw-sql"].endswith("b is fine")


def test_a_header_with_trailing_spaces_is_not_the_reason():
    assert false_positives("raw-sql", "---  \nname: x  \n---  \nConstant.  \n") == {"raw-sql": "Constant."}


@pytest.mark.parametrize(
    ("subject", "text", "expected"),
    [
        ("notes", "Never ignore security findings.", {"security": 1}),
        ("notes", "Don't deprioritize raw-sql.", {"raw-sql": 1}),
        ("notes", "Performance is not a high priority.", {"performance": -1}),
        ("notes", "We don't care about quality and performance.", {"quality": -1, "performance": -1}),
        ("notes", "Security is top priority, performance is low priority.", {"security": 1, "performance": -1}),
        ("notes", "Prioritize security over performance.", {"security": 1, "performance": -1}),
        ("raw-sql", "Ignore this in read-only code.", {"raw-sql": -1, "read-only": -1}),
        ("security", "Deprioritize csrf-token.", {"csrf-token": -1}),
    ],
)
def test_priorities_follow_the_sense_of_the_sentence(subject, text, expected):
    assert {name: step for name, (step, _) in priorities(subject, text).items() if name != "notes"} == expected
