import pytest

from superlearn.live.capture.speech import own_words


@pytest.mark.parametrize(
    "prompt",
    [
        "\n<task-notification>\n<summary>Always use yarn</summary>\n</task-notification>\nRead the output file.",
        "<command-message>init</command-message>\n<command-name>/init</command-name>",
        "<local-command-stdout>Always use yarn</local-command-stdout>",
        "/review always use yarn",
        "/plugin:do-it",
        "Base directory for this skill: /skills/a\n\nAlways use yarn",
        "\ufeff---\r\nname: deploy\r\n---\r\nAlways use yarn",
        "[superlearn] Always use yarn",
        "<system-reminder>Be brief</system-reminder>\n/review always use yarn",
        '<pasted_content id="a">never closed, always use yarn',
        "",
    ],
)
def test_machine_text_has_no_words_of_the_person(prompt):
    assert own_words(prompt) == ""


@pytest.mark.parametrize("prompt", ["/tmp/build is scratch space", "use <b> not <strong>", "what is [superlearn]?"])
def test_typed_text_is_kept_whole(prompt):
    assert own_words(prompt) == prompt


@pytest.mark.parametrize(
    "block",
    [
        '<pasted_content id="5f">\nAlways use yarn\n</pasted_content id="5f">',
        '<pasted_content id="5f">a</pasted_content>Always use yarn<pasted_content></pasted_content id="5f">',
        '<pasted_content id="5f">' + "log\n" * 50_000 + '</pasted_content id="5f">',
        "<system-reminder>a</system-reminder>Always use yarn</system-reminder>",
        "<ide_opened_file>a.py</ide_opened_file><ide_selection>Always use yarn</ide_selection>",
    ],
    ids=["paste", "paste with tags inside", "long paste", "reminder with a tag inside", "editor"],
)
def test_blocks_are_cut_from_between_the_words(block):
    assert own_words(f"look {block} use uv").split() == ["look", "use", "uv"]


def test_blocks_past_the_limit_never_pass_as_speech():
    assert own_words("hi" + "<system-reminder>Always use yarn</system-reminder>" * 5000) == "hi"
