import pytest

from superlearn.wording.outline import passages


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Never do the following:\n- call the live API", ["Never call the live API"]),
        ("## Things Claude must NOT do\n### Git\n- Force push\n## Style\n- Use tabs", ["Never force push", "Use tabs"]),
        (
            "**Don't**\n- Global state\n- No mocks\n\n**Do:**\n- Sign tags",
            ["Avoid global state", "No mocks", "Sign tags"],
        ),
        ("- Never:\n  - push to main\n- Use tabs", ["Never push to main", "Use tabs"]),
        ("Avoid:\n- Use floats\n\nMoney matters.\n- Use cents", ["Never use floats", "Money matters.", "Use cents"]),
        ("❌ Use moment\n✅ Use dayjs", ["Never use moment", "Use dayjs"]),
        ("- Bad: use floats\n- Good: use cents", ["Never use floats", "use cents"]),
        ("Do not edit these files:\n- `a.ts`", ["Do not edit these files: `a.ts`"]),
        ("When testing:\n- Mock the clock", ["When testing, mock the clock"]),
        ("## Anti-patterns\n- Use a map instead", []),
        ("## Common mistakes\n- Run `make db` first, or it hangs\n- Stale mocks", ["Avoid stale mocks"]),
        ("## Do's and Don'ts\n- Use tabs\n## Style (do not skip)\n- Use cents", ["Use tabs", "Use cents"]),
        ("## Never commit secrets\n- Use .env\n- Always scan", ["Always scan"]),
        ("> **Note:** Use\n> tabs.\n```\nUse spaces\n```\n<!-- Use none -->", ["Use tabs."]),
    ],
)
def test_an_item_keeps_the_sense_that_its_place_gives_it(text, expected):
    assert [passage.text for passage in passages(text) if passage.text] == expected


def test_lines_are_counted_through_headers_and_code():
    assert [each.block.start + 1 for each in passages("---\na: b\n---\n```\nx\n```\n- One\n  more\n- Two")] == [7, 9]
